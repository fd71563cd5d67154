#include <melon/base/text.hpp>
#include <melon/data/builtin.hpp>
#include <melon/table/columns/copies.hpp>
#include <melon/table/load.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace melon::table {
namespace {

using NamedColumns = std::vector<std::pair<std::string, arma::vec>>;

NamedColumns numbers_of(const Dataset& data) {
    NamedColumns columns;
    for (arma::uword a = 0; a < data.design.attributes().size(); ++a) {
        if (const Attribute& column = data.design.attributes()[a]; column.levels.empty()) {
            columns.emplace_back(column.name, data.design.values(a));
        }
    }
    if (!data.y.is_empty()) {
        columns.emplace_back(data.target, data.y);
    }
    return columns;
}

/// Names and order of columns vary between copies, so each is matched by its values. Nothing is
/// found unless two or more match, and they are most of the table's.
std::vector<std::string> differing_cells(const Dataset& data, const Dataset& original) {
    const arma::uword few = std::max<arma::uword>(data.design.n_rows() / 50, 2);
    const NamedColumns columns = numbers_of(data);
    const NamedColumns originals = numbers_of(original);
    std::vector<std::string> cells;
    std::size_t matched = 0;
    for (const auto& [name, values] : columns) {
        const auto differences = [&values](const auto& other) {
            return arma::accu(values != other.second);
        };
        const auto nearest = std::ranges::min_element(originals, {}, differences);
        if (differences(*nearest) > few) {
            continue;
        }
        ++matched;
        for (const arma::uword i : arma::uvec(arma::find(values != nearest->second))) {
            cells.push_back(fmt::format("{} is {} and not {} in {}", name, values(i),
                                        nearest->second(i), data.place_of(i)));
        }
    }
    return matched >= 2 && 2 * matched > columns.size() ? cells : std::vector<std::string>();
}

} // namespace

void note_misprints(Dataset& data) {
    constexpr std::size_t most_columns = 100;
    constexpr std::size_t most_named = 5;
    if (builtin_table(data.source) || data.unfilled ||
        data.design.attributes().size() > most_columns) {
        return;
    }
    // Backwards, so that watermelon-3.0a is tried before the table that holds it.
    const std::vector<std::string> names = builtin_names();
    for (const std::string& name : std::views::reverse(names)) {
        const auto lines = std::ranges::count(builtin_table(name).value_or(""), '\n');
        if (static_cast<arma::uword>(lines) != data.design.n_rows() + 1) {
            continue;
        }
        std::vector<std::string> cells = differing_cells(data, load({.source = name}));
        if (const std::size_t count = cells.size(); count > 0) {
            cells.resize(std::min(count, most_named));
            data.notes.push_back(fmt::format(
                "This table looks like the built-in {}, but differs in {}: {}{}.", name,
                counted(count, "number"), fmt::join(cells, "; "), count > most_named ? "; …" : ""));
            return;
        }
    }
}

} // namespace melon::table
