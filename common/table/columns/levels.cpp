#include <melon/base/text.hpp>
#include <melon/data/builtin.hpp>
#include <melon/table/cells/spelling.hpp>
#include <melon/table/columns/levels.hpp>
#include <melon/table/load.hpp>
#include <melon/table/refusal.hpp>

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

std::vector<std::string> find_levels(const Column& column) {
    const std::vector<std::size_t> counts = level_counts(column);
    const auto rank = [&](std::size_t code) {
        const std::string_view text = column.levels[code];
        const std::size_t rarity = read_cell(text).is_number() ? 0 : SIZE_MAX - counts[code];
        return std::tuple(rarity, text.size(), text);
    };
    std::unordered_map<std::string, std::size_t> best;
    for (std::size_t code = 0; code < counts.size(); ++code) {
        if (counts[code] > 0) {
            std::size_t& held =
                best.try_emplace(spelling_key(column.levels[code]), code).first->second;
            held = held != code && rank(code) < rank(held) ? code : held;
        }
    }
    std::vector<std::string> levels;
    for (const auto& [key, code] : best) {
        levels.emplace_back(column.levels[code]);
    }
    sort_classes(levels);
    return levels;
}

std::vector<double> places_among(const Column& column, const std::vector<std::string>& levels,
                                 std::string_view source) {
    std::unordered_map<std::string, double> exact;
    std::unordered_map<std::string, double> alike;
    for (std::size_t k = 0; k < levels.size(); ++k) {
        exact.try_emplace(levels[k], static_cast<double>(k));
        alike.try_emplace(spelling_key(levels[k]), static_cast<double>(k));
        alike.try_emplace(spelling_key(english_name(source, levels[k])), static_cast<double>(k));
    }
    alike.erase("");
    std::vector<double> places(column.levels.size(), arma::datum::nan);
    for (std::size_t code = 0; code < places.size(); ++code) {
        const std::string level(column.levels[code]);
        if (const auto found = exact.find(level); found != exact.end()) {
            places[code] = found->second;
            continue;
        }
        for (const std::string& spelling : {english_name(source, level), level}) {
            const auto found = alike.find(spelling_key(spelling));
            places[code] = found == alike.end() ? places[code] : found->second;
        }
    }
    return places;
}

void recode(const Table& table, Column& column, const std::vector<std::string>& levels,
            const Unknown& unknown, Dataset& data) {
    const std::vector<double> places = places_among(column, levels, unknown.source);
    const std::vector<std::size_t> counts = level_counts(column);
    std::vector<std::string> joined;
    std::vector<std::string> unseen;
    for (std::size_t code = 0; code < places.size(); ++code) {
        const std::string_view text = column.levels[code];
        if (counts[code] == 0) {
            continue;
        }
        if (std::isnan(places[code]) && !unknown.remedy.empty()) {
            refuse(table.place_of_level(column, code),
                   fmt::format("{} is not among {}: {}. {}", cited(text), unknown.known,
                               cited(levels), unknown.remedy));
        }
        if (std::isnan(places[code])) {
            unseen.emplace_back(text);
        } else if (const std::string& level = levels[static_cast<std::size_t>(places[code])];
                   level != text && spelling_key(level) == spelling_key(text)) {
            joined.push_back(fmt::format("{} as {}", cited(text), cited(level)));
        }
    }
    for (double& code : column.values) {
        code = std::isnan(code) ? code : places[static_cast<std::size_t>(code)];
    }
    if (!joined.empty()) {
        data.notes.push_back(fmt::format("In {}, other spellings are read as the same level: {}.",
                                         table.place_of(column), listed(joined)));
    }
    if (!unseen.empty()) {
        data.notes.push_back(fmt::format("In {}, what is not among {} counts as a gap: {}.",
                                         table.place_of(column), unknown.known, cited(unseen)));
    }
}

void apply_order(const Table& table, Column& column, std::string_view source, bool refuses_others,
                 Dataset& data) {
    const std::vector<std::string>& order = column.wanted.order;
    recode(table, column, order,
           {"the levels given to `ordinals`", refuses_others ? "Add it to them, or correct it" : "",
            source},
           data);
    for (double& value : column.values) {
        value /= static_cast<double>(order.size() - 1);
    }
}

void warn_of_case(const Table& table, const Column& column, const std::vector<std::string>& levels,
                  Dataset& data) {
    std::unordered_map<std::string, std::size_t> spellings;
    for (const std::string& level : levels) {
        ++spellings[case_folded(level)];
    }
    std::vector<std::string> alike = levels;
    std::erase_if(alike,
                  [&](const std::string& level) { return spellings[case_folded(level)] < 2; });
    if (!alike.empty()) {
        data.warnings.push_back(
            fmt::format("{} has levels of one letter that differ only in letter case, and they are "
                        "kept apart: {}. If they mean the same, spell them alike",
                        table.place_of(column), cited(alike)));
    }
}

std::vector<std::string> quantities_among(const Column& column) {
    constexpr std::size_t enough = 1000;
    std::map<std::string_view, std::vector<std::string>> by_unit;
    for (std::size_t code = 0; code < std::min(column.levels.size(), enough); ++code) {
        const std::string_view text = column.levels[code];
        const std::size_t end = text.find_last_of("0123456789") + 1;
        if (read_cell(text.substr(0, end)).is_number()) {
            by_unit[text.substr(end)].emplace_back(text);
        }
    }
    const auto alike =
        std::ranges::find_if(by_unit, [](const auto& unit) { return unit.second.size() > 2; });
    return alike == by_unit.end() ? std::vector<std::string>()
                                  : std::vector(alike->second.begin(), alike->second.begin() + 3);
}

void warn_of_quantities(const Table& table, const Column& column, Dataset& data) {
    if (const std::vector<std::string> examples = quantities_among(column); !examples.empty()) {
        data.warnings.push_back(
            fmt::format("{} is read as text, so values such as {} are no quantities. If they "
                        "should be, save the whole column as plain numbers",
                        table.place_of(column), cited(examples)));
    }
}

} // namespace melon::table
