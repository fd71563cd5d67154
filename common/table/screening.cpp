#include <melon/base/text.hpp>
#include <melon/table/levels.hpp>
#include <melon/table/refusal.hpp>
#include <melon/table/screening.hpp>
#include <melon/table/selection.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::table {
namespace {

/// A text column with more levels than this needs two rows for each.
constexpr std::size_t few_levels = 20;

bool holds_distinct_integers(const Column& column) {
    if (!std::ranges::all_of(column.values, [](double v) { return v == std::floor(v); })) {
        return false;
    }
    std::vector<double> sorted(column.values.begin(), column.values.end());
    if (!std::ranges::is_sorted(sorted)) {
        std::ranges::sort(sorted);
    }
    return std::ranges::adjacent_find(sorted) == sorted.end();
}

bool numbers_the_rows(const Table& table, const Column& column) {
    return !column.wanted.named_by_option &&
           has_row_number_name(table.layout(), column.wanted.index) &&
           (column.is_text ? count_levels(column) == table.n_rows()
                           : holds_distinct_integers(column));
}

bool is_spacer(const Table& table, const Column& column) {
    const Layout& layout = table.layout();
    return column.is_text && column.levels.size() == 0 &&
           (!layout.has_header || layout.unnamed[column.wanted.index]);
}

/// Without a header nothing proves that 1, 2, 3, ... are row numbers, and not the reader's x.
bool may_number_the_rows(const Table& table, const Column& column) {
    const auto breaks_off = [](double a, double b) { return b != a + 1; };
    return !table.layout().has_header && column.wanted.index == 0 &&
           !column.wanted.named_by_option && !column.is_text && table.n_rows() > 4 &&
           column.values.front() <= 1 &&
           std::ranges::adjacent_find(column.values, breaks_off) == column.values.end();
}

bool holds_names(const Column& column) {
    if (!column.is_text || !column.wanted.order.empty() || column.levels.size() <= few_levels) {
        return false;
    }
    const auto filled =
        std::ranges::count_if(column.values, [](double v) { return !std::isnan(v); });
    const std::size_t levels = count_levels(column);
    return levels > few_levels && static_cast<std::size_t>(filled) < 2 * levels;
}

} // namespace

void require_clean_numbers(Table& table) {
    for (const Column& column : table.columns()) {
        if (!column.is_text) {
            table.require_numbers(column);
        }
    }
}

std::vector<Column*> screen_features(Table& table, Dataset& data) {
    std::vector<Column*> kept;
    for (Column& column : table.features()) {
        if (is_spacer(table, column)) {
            data.notes.push_back(
                fmt::format("Column {} is empty, and is left out.", cited(column.name)));
        } else if (numbers_the_rows(table, column)) {
            data.notes.push_back(
                fmt::format("Column {} only numbers the rows, and is left out. To use "
                            "it, name it in --features.",
                            cited(column.name)));
        } else if (holds_names(column)) {
            data.warnings.push_back(
                fmt::format("{} has {} different texts, such as {}, in {} rows, so it is taken for "
                            "names or dates and left out. If it is a quantity, save it as plain "
                            "numbers",
                            table.place_of(column), count_levels(column), cited(column.levels[0]),
                            table.n_rows()));
        } else {
            if (table.features().size() > 1 && may_number_the_rows(table, column)) {
                data.notes.emplace_back("The first column counts up by one. If it only numbers the "
                                        "rows, give --ignore 1.");
            }
            if (column.wanted.index == 0 && table.layout().unnamed[0] &&
                !column.wanted.named_by_option) {
                data.warnings.push_back(
                    fmt::format("the first column of {} has no name, as row labels have none, but "
                                "it is used as a feature. Name it, or give --ignore 1",
                                table.source()));
            }
            kept.push_back(&column);
            continue;
        }
        data.left_out.push_back(column.name);
    }
    return kept;
}

} // namespace melon::table
