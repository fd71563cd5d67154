
#include <melon/base/text.hpp>
#include <melon/data/builtin.hpp>
#include <melon/table/levels.hpp>
#include <melon/table/refusal.hpp>
#include <melon/table/words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace melon::table {
std::vector<std::size_t> level_counts(const Column& column) {
    std::vector<std::size_t> counts(column.levels.size());
    for (const double code : column.values) {
        if (!std::isnan(code)) {
            ++counts[static_cast<std::size_t>(code)];
        }
    }
    return counts;
}

std::size_t count_levels(const Column& column) {
    return column.levels.size() -
           static_cast<std::size_t>(std::ranges::count(level_counts(column), 0U));
}

std::vector<std::string> present_levels(const Column& column) {
    const std::vector<std::size_t> counts = level_counts(column);
    std::vector<std::string> levels;
    for (std::size_t code = 0; code < counts.size(); ++code) {
        if (counts[code] > 0) {
            levels.emplace_back(column.levels[code]);
        }
    }
    std::ranges::sort(levels);
    return levels;
}

void recode(const Table& table, Column& column, const std::vector<std::string>& levels,
            std::string_view what, std::string_view source) {
    std::unordered_map<std::string, double> index_of;
    for (std::size_t k = 0; k < levels.size(); ++k) {
        index_of[levels[k]] = static_cast<double>(k);
        index_of.try_emplace(english_name(source, levels[k]), static_cast<double>(k));
    }
    index_of.erase("");
    std::vector<double> indices(column.levels.size(), -1);
    for (std::size_t code = 0; code < indices.size(); ++code) {
        const std::string level(column.levels[code]);
        auto found = index_of.find(level);
        found = found == index_of.end() ? index_of.find(english_name(source, level)) : found;
        indices[code] = found == index_of.end() ? -1 : found->second;
    }
    for (arma::uword row = 0; row < column.values.size(); ++row) {
        const auto code = static_cast<std::size_t>(column.values[row]);
        if (indices[code] < 0) {
            refuse(table.place_of(column, row),
                   fmt::format("{} is not among {}: {}. Correct it, or remove the row",
                               cited(column.levels[code]), what, cited(levels)));
        }
        column.values[row] = indices[code];
    }
}

void apply_order(const Table& table, Column& column, std::string_view source) {
    const std::vector<std::string>& order = column.wanted.order;
    recode(table, column, order, "the levels given to --ordinal", source);
    for (double& value : column.values) {
        value /= static_cast<double>(order.size() - 1);
    }
}

void warn_of_lookalikes(const Table& table, const Column& column,
                        const std::vector<std::string>& levels, Dataset& data) {
    std::map<std::string, std::vector<std::string>> spellings;
    for (const std::string& level : levels) {
        std::string_view bare = level;
        take_back(bare, words(".", "。"));
        std::string look = look_of(bare);
        std::erase(look, ' ');
        spellings[look].push_back(level);
    }
    std::vector<std::string> alike;
    for (const auto& [folded, group] : spellings) {
        if (group.size() > 1) {
            alike.insert(alike.end(), group.begin(), group.end());
        }
    }
    if (!alike.empty()) {
        data.warnings.push_back(
            fmt::format("{} has levels that differ only in letter case, width, spaces, a full stop "
                        "or invisible characters, and they are kept apart: {}. If they mean the "
                        "same, spell them alike",
                        table.place_of(column), cited(alike)));
    }
}

void warn_of_quantities(const Table& table, const Column& column,
                        const std::vector<std::string>& levels, Dataset& data) {
    std::map<std::string, std::vector<std::string>> by_unit;
    for (const std::string& level : levels) {
        const std::size_t end = level.find_last_of("0123456789") + 1;
        if (read_cell(std::string_view(level).substr(0, end)).is_number()) {
            by_unit[level.substr(end)].push_back(level);
        }
    }
    const auto alike =
        std::ranges::find_if(by_unit, [](const auto& unit) { return unit.second.size() > 2; });
    if (alike != by_unit.end()) {
        data.warnings.push_back(
            fmt::format("{} is read as text, so {} are unordered levels. If they are "
                        "quantities, save the whole column as plain numbers",
                        table.place_of(column), cited(alike->second)));
    }
}

} // namespace melon::table
