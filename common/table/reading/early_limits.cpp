#include <melon/base/limits.hpp>
#include <melon/base/text.hpp>
#include <melon/table/cells/spelling.hpp>
#include <melon/table/reading/early_limits.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::table {

EarlyLimits::EarlyLimits(const Source& source, std::span<const Column> columns)
    : source_(source), columns_(columns), counts_(columns.size()) {}

bool EarlyLimits::stays(std::size_t row) const {
    return std::ranges::all_of(columns_, [row](const Column& column) {
        const double value = column.values[row];
        const std::vector<std::string>& kept = column.wanted.kept_levels;
        if (std::isnan(value)) {
            return !column.wanted.gaps_drop_rows && kept.empty();
        }
        return kept.empty() ||
               std::ranges::find(kept, column.levels[static_cast<std::size_t>(value)]) !=
                   kept.end();
    });
}

std::size_t EarlyLimits::levels(std::size_t k, std::size_t rows) {
    const Column& column = columns_[k];
    Count& count = counts_[k];
    count.is_met.resize(column.levels.size());
    while (stays_.size() < rows) {
        stays_.push_back(stays(stays_.size()));
    }
    for (std::size_t& row = count.next_row; row < rows; ++row) {
        if (std::isnan(column.values[row]) || !stays_[row]) {
            continue;
        }
        ++count.rows;
        const auto code = static_cast<std::size_t>(column.values[row]);
        if (count.is_met[code]) {
            continue;
        }
        count.is_met[code] = true;
        count.levels.insert(spelling_key(column.levels[code]));
    }
    return count.levels.size();
}

void EarlyLimits::require(std::size_t rows) {
    require_few_features(rows);
    const std::size_t last = columns_.size() - 1;
    if (!columns_.empty() && columns_[last].wanted.limit == LevelLimit::classes &&
        columns_[last].levels.size() > limits::classes && levels(last, rows) > limits::classes) {
        refuse(
            place_of(last),
            fmt::format(
                "its classes are past the limit of {}. Name the class column with `target`, keep "
                "some with `classes`, or predict a number with `regression`",
                grouped(limits::classes)));
    }
}

/// Until its levels have come three times each, a text feature may be names, which are left out.
void EarlyLimits::require_few_features(std::size_t rows) {
    std::vector<std::size_t> recurring;
    std::size_t at_most = 0;
    for (std::size_t k = 0; k < columns_.size(); ++k) {
        const Column& column = columns_[k];
        if (column.wanted.limit == LevelLimit::features && column.needs_text() &&
            !column.tally.holds_dates() && rows >= 3 * column.levels.size()) {
            recurring.push_back(k);
            at_most += column.levels.size();
        }
    }
    if (at_most <= limits::features) {
        return;
    }
    std::size_t total = 0;
    std::vector<std::size_t> found(columns_.size());
    for (const std::size_t k : recurring) {
        if (const std::size_t count = levels(k, rows);
            count > 0 && counts_[k].rows >= 3 * columns_[k].levels.size()) {
            found[k] = count;
            total += count - 1;
        }
    }
    if (total > limits::features) {
        const auto most = std::ranges::max_element(found);
        refuse(place_of(static_cast<std::size_t>(most - found.begin())),
               fmt::format(
                   "its first {} rows have {} levels, which takes the table past the limit of {} "
                   "columns after encoding. Leave it out with `ignore`",
                   grouped(rows), grouped(*most), grouped(limits::features)));
    }
}

std::string EarlyLimits::place_of(std::size_t k) const {
    return fmt::format("column {} of {}", cited(columns_[k].name), source_.name());
}

} // namespace melon::table
