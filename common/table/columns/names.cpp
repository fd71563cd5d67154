#include <melon/base/text.hpp>
#include <melon/table/cells/cell.hpp>
#include <melon/table/cells/spelling.hpp>
#include <melon/table/columns/names.hpp>
#include <melon/table/load.hpp>
#include <melon/table/reading/recipe.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon::table {

std::vector<std::string> attribute_names(const Design& design) {
    std::vector<std::string> names(design.attributes().size());
    std::ranges::transform(design.attributes(), names.begin(), &Attribute::name);
    return names;
}

std::size_t find_column(const std::vector<std::string>& names, std::string_view typed,
                        std::string_view source, std::string_view option) {
    const std::optional<std::size_t> found = find_name_or_number(names, typed, source);
    if (!found) {
        refuse(option, fmt::format("{} has no column {}. Its columns are {}; give a name exactly, "
                                   "or a number from 1 to {}",
                                   source, cited(typed), cited(names), names.size()));
    }
    return *found;
}

std::size_t find_label(const std::vector<std::string>& classes, std::string_view typed,
                       std::string_view source, std::string_view option) {
    const auto found = match(classes, typed, source);
    if (!found) {
        refuse(option, fmt::format("{} has no class {}. Choose among {}", source, cited(typed),
                                   cited(classes)));
    }
    return *found;
}

} // namespace melon::table

namespace melon {

arma::uword find_attribute(const Dataset& data, std::string_view name, std::string_view option) {
    const std::vector<std::string> attributes = table::attribute_names(data.design);
    const std::vector<std::string>& columns = data.recipe ? data.recipe->names : attributes;
    const std::string& column = columns[table::find_column(columns, name, data.source, option)];
    const auto found = std::ranges::find(attributes, column);
    if (found == attributes.end()) {
        table::refuse(option, fmt::format("column {} is not a feature. Choose among {}",
                                          table::cited(column), table::cited(attributes)));
    }
    return static_cast<arma::uword>(found - attributes.begin());
}

arma::uword find_class(const Dataset& data, std::string_view name, std::string_view option) {
    return table::find_label(data.classes, name, data.source, option);
}

void sort_classes(std::vector<std::string>& classes) {
    const bool as_numbers = std::ranges::all_of(
        classes, [](const std::string& name) { return table::read_cell(name).is_number(); });
    std::ranges::sort(classes);
    if (as_numbers) {
        std::ranges::stable_sort(
            classes, {}, [](const std::string& name) { return table::read_cell(name).value; });
    }
}

} // namespace melon
