#include <melon/table/cells/date.hpp>
#include <melon/table/columns/dates.hpp>
#include <melon/table/columns/identifiers.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::table {
namespace {

bool is_date_in_digits(double value) {
    return std::isnan(value) ||
           (value >= 1900'01'01 && value < 2100'01'01 && read_date(fmt::to_string(value)));
}

/// A spreadsheet's date that has lost its format: days since 1900, here from 1954 to 2119.
bool is_serial_day(double value) {
    return value >= 20'000 && value < 80'000;
}

void spell_out(Column& column) {
    for (double& value : column.values) {
        if (!std::isnan(value)) {
            value = static_cast<double>(column.levels.code_of(fmt::to_string(value)));
        }
    }
}

std::vector<DateReadings> readings_of(const Table& table, Column& column) {
    std::vector<DateReadings> dates(column.levels.size());
    for (std::size_t code = 0; code < dates.size(); ++code) {
        const std::string_view text = column.levels[code];
        if (const std::optional<DateReadings> date = read_date(text)) {
            dates[code] = *date;
        } else if (const double serial = read_cell(text).value; is_serial_day(serial)) {
            constexpr double start_of_1970 = 25'569;
            dates[code].fill(serial - start_of_1970);
        } else if (table.layout().missing.are_usual() && is_missing_number(text)) {
            dates[code].fill(arma::datum::nan);
            column.has_gaps = true;
        } else {
            refuse(table.place_of_level(column, code),
                   fmt::format("{} is not a date, in a column of dates. Write it as 2024-12-31, or "
                               "empty the cell",
                               cited(text)));
        }
    }
    return dates;
}

/// The ways of reading 01/02/03 that suit every date of the column. They all give the same days.
std::vector<std::size_t> possible_readings(const Table& table, const Column& column,
                                           const std::vector<DateReadings>& dates) {
    std::vector<std::size_t> ways{0, 1, 2};
    for (std::size_t code = 0; code < dates.size(); ++code) {
        const auto fails = [&](std::size_t way) { return std::isnan(dates[code][way]); };
        if (!fails(0) || !fails(1) || !fails(2)) {
            std::erase_if(ways, fails);
        }
        if (ways.empty()) {
            refuse(table.place_of_level(column, code),
                   fmt::format("{} has its day and month in another order than the dates above "
                               "it. Write all the dates as 2024-12-31",
                               cited(column.levels[code])));
        }
    }
    if (const auto usual = column.wanted.date_reading;
        usual && std::ranges::count(ways, *usual) > 0) {
        return {*usual};
    }
    for (std::size_t code = 0; code < dates.size(); ++code) {
        const auto differs = [&](std::size_t way) {
            return std::abs(dates[code][way] - dates[code][ways.front()]) > 0;
        };
        if (std::ranges::any_of(ways, differs)) {
            refuse(table.place_of_level(column, code),
                   fmt::format("{} is ambiguous, as no date of the column shows which number is "
                               "the day. Write the dates as 2024-12-31",
                               cited(column.levels[code])));
        }
    }
    return ways;
}

} // namespace

bool holds_dates(const Column& column) {
    if (column.is_text || column.wanted.kind == Kind::number) {
        return column.tally.holds_dates() ||
               (column.is_text && claim_of(column.name) == Claim::date && column.levels.size() > 2);
    }
    const auto may_be_serial = [](double value) {
        return std::isnan(value) || is_serial_day(value);
    };
    return column.tally.numbers() > 0 && (std::ranges::all_of(column.values, is_date_in_digits) ||
                                          (claim_of(column.name) == Claim::date &&
                                           std::ranges::all_of(column.values, may_be_serial)));
}

void count_days(const Table& table, Column& column) {
    if (!column.is_text) {
        spell_out(column);
    }
    const std::vector<DateReadings> dates = readings_of(table, column);
    const std::vector<std::size_t> ways = possible_readings(table, column, dates);
    for (double& value : column.values) {
        value = std::isnan(value) ? value : dates[static_cast<std::size_t>(value)][ways.front()];
    }
    column.wanted.role = Role::date;
    column.wanted.date_reading = ways.size() == 1 ? std::optional(ways.front()) : std::nullopt;
    column.is_text = false;
}

} // namespace melon::table
