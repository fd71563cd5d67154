#include <melon/base/limits.hpp>
#include <melon/design/parallel.hpp>
#include <melon/table/columns/numbers.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace melon::table {
namespace {

/// The words that stand among numbers.
struct Strays {
    /// More than these are no marks for a missing value.
    static constexpr std::size_t few = 5;

    std::size_t line = 0; ///< of the first
    const Column* column = nullptr;
    std::string word;
    std::set<std::string> words;
    std::set<std::string> usual_marks; ///< which `missing_marks` would otherwise put out of use
};

Strays find_strays(const Table& table, std::span<Column* const> columns) {
    Strays found;
    const bool marks_are_usual = table.layout().missing.are_usual();
    table.scan(0, [&](const Records& records) {
        for (const Column* column : columns) {
            const std::string_view text = records.cells()[column->wanted.index];
            const Cell cell = table.layout().missing.among_numbers(text, read_cell(text));
            if (cell.is_word() && column->holds_numbers()) {
                if (found.words.empty()) {
                    found = {records.line(), column, std::string(text), {}, found.usual_marks};
                }
                found.words.emplace(text);
            } else if (marks_are_usual && column->is_text && !text.empty() &&
                       is_missing_text(text)) {
                found.usual_marks.emplace(text);
            }
        }
        return found.words.size() <= Strays::few;
    });
    return found;
}

[[noreturn]] void refuse_words(const Table& table, std::span<Column* const> columns) {
    std::vector<std::string> features;
    std::vector<std::string> others;
    bool are_all_features = true;
    Strays strays = find_strays(table, columns);
    for (const Column* column : columns) {
        if (column->holds_numbers() && column->tally.words() > 0) {
            features.push_back(column->name);
            are_all_features = are_all_features && table.is_feature(*column);
            if (column != strays.column) {
                others.push_back(column->name);
            }
        }
    }
    std::string message =
        fmt::format("{} is not a number, in a column of numbers", cited(strays.word));
    if (!others.empty()) {
        message += fmt::format(", and there are words in {} too", cited(others));
    }
    message += ". Correct it, or remove a row of units, totals or notes";
    if (are_all_features && !strays.column->wanted.is_to_predict) {
        message += ". If it is a level, give `categorical` " + option_value(features);
    }
    if (!table.layout().has_header && strays.line == table.lines().of(0)) {
        message += ". If this row names the columns, give `header` yes";
    } else if (strays.words.size() <= Strays::few) {
        strays.words.merge(strays.usual_marks);
        message +=
            fmt::format(". If it marks a missing value, give `missing_marks` {} `fill_missing`",
                        option_value({strays.words.begin(), strays.words.end()}));
    }
    if (are_all_features && !strays.column->wanted.is_kept) {
        message += ". To do without, give `ignore` " + option_value(features);
    }
    refuse(place(table.source(), strays.line, strays.column->name), message);
}

/// The look of the cells that spoil a column without words, if any do.
std::optional<Look> faulty_look(const Tally& tally, bool has_mark) {
    if (tally[Look::out_of_range] > 0) {
        return Look::out_of_range;
    }
    if (has_mark) {
        return std::nullopt;
    }
    if (tally[Look::point] > 0) {
        return tally[Look::point] < tally[Look::comma] ? Look::point : Look::comma;
    }
    return tally[Look::comma_or_group] > 0 ? Look::comma_or_group : Look::point_or_group;
}

std::string complaint(std::optional<Look> look) {
    if (!look) {
        return "differs from cells above it in its percent or currency sign, so the column's unit "
               "is ambiguous. Write every cell in one unit, with the same sign";
    }
    if (look == Look::out_of_range) {
        return "is beyond the range of floating-point numbers. Change the column's units";
    }
    if (look == Look::point || look == Look::comma) {
        return "has another decimal mark than the rest of its column. Use one mark throughout";
    }
    const bool has_point = look == Look::point_or_group;
    return fmt::format("is ambiguous. If its mark groups thousands, give `decimal_mark` {}; if it "
                       "starts decimals, give `decimal_mark` {}",
                       has_point ? "comma" : "point", has_point ? "point" : "comma");
}

void require_one_reading(const Table& table, const Column& column) {
    const std::optional<Look> fault = faulty_look(column.tally, table.mark_of(column).has_value());
    if (!fault && !column.tally.mixes_units()) {
        return;
    }
    Tally so_far;
    table.scan(0, [&](const Records& records) {
        const std::string_view text = records.cells()[column.wanted.index];
        const Cell cell =
            table.layout().missing.among_numbers(text, read_cell(text, column.decimal_mark));
        so_far.add(cell);
        if (fault ? cell.look == fault : so_far.mixes_units()) {
            refuse(place(table.source(), records.line(), column.name),
                   fmt::format("{} {}", cited(text), complaint(fault)));
        }
        return true;
    });
    refuse(table.place_of(column), complaint(fault));
}

double largest_magnitude_of(std::span<const double> values) {
    double largest = 0;
    for (const double value : values) {
        if (std::abs(value) > largest) [[unlikely]] {
            largest = std::abs(value);
        }
    }
    return largest;
}

} // namespace

void require_numbers(const Table& table, std::span<Column* const> columns) {
    for (const Column* column : columns) {
        if (column->holds_numbers() && column->tally.words() > 0) {
            refuse_words(table, columns);
        }
    }
    for (const Column* column : columns) {
        if (column->holds_numbers()) {
            require_one_reading(table, *column);
        }
    }
}

arma::vec require_magnitudes(const Table& table, std::span<Column* const> columns) {
    arma::vec magnitudes(columns.size());
    const auto check = [&](std::size_t k) {
        const Column& column = *columns[k];
        const double largest = column.is_text ? 0 : largest_magnitude_of(column.values);
        magnitudes(k) = largest;
        const bool is_to_predict = column.wanted.is_to_predict;
        const bool is_tiny = largest > 0 && largest < limits::smallest_magnitude && !is_to_predict;
        if (largest > limits::largest_magnitude || is_tiny) {
            const auto at =
                std::ranges::find(column.values, largest, [](double v) { return std::abs(v); });
            refuse(
                table.place_of(column, static_cast<arma::uword>(at - column.values.begin())),
                fmt::format("the column's largest value, {}, is past the limit: its size must lie "
                            "between {} and {}. Change the column's units",
                            *at, limits::smallest_magnitude, limits::largest_magnitude));
        }
    };
    constexpr std::size_t cells_per_task = 1 << 18;
    const std::size_t step = cells_per_task / table.n_rows() + 1;
    parallel_for((columns.size() + step - 1) / step, [&](std::size_t task) {
        for (std::size_t k = task * step; k < std::min((task + 1) * step, columns.size()); ++k) {
            check(k);
        }
    });
    return magnitudes;
}

} // namespace melon::table
