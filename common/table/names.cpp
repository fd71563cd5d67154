#include <melon/base/text.hpp>
#include <melon/data/builtin.hpp>
#include <melon/table/cell.hpp>
#include <melon/table/load.hpp>
#include <melon/table/names.hpp>
#include <melon/table/recipe.hpp>
#include <melon/table/refusal.hpp>
#include <melon/table/words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <memory>

namespace melon::table {

std::vector<std::string> attribute_names(const Design& design) {
    std::vector<std::string> names(design.attributes().size());
    std::ranges::transform(design.attributes(), names.begin(), &Attribute::name);
    return names;
}

std::optional<std::size_t> match(const std::vector<std::string>& names, std::string_view typed,
                                 std::string_view source) {
    typed = trimmed(typed);
    auto found = std::ranges::find(names, composed(typed));
    if (found == names.end() && !typed.empty()) {
        const std::string folded = case_folded(typed);
        const double number = read_cell(typed).value;
        const auto resembles = [&](const std::string& name) {
            return case_folded(name) == folded || read_cell(name).value == number ||
                   chinese_name(source, name) == typed || english_name(source, name) == folded;
        };
        if (std::ranges::count_if(names, resembles) == 1) {
            found = std::ranges::find_if(names, resembles);
        }
    }
    if (found == names.end()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::size_t find_column(const std::vector<std::string>& names, std::string_view typed,
                        std::string_view source, std::string_view option) {
    if (const auto found = match(names, typed, source)) {
        return *found;
    }
    std::size_t number = 0;
    const char* const end = std::to_address(typed.end());
    if (std::from_chars(std::to_address(typed.begin()), end, number).ptr != end || number < 1 ||
        number > names.size()) {
        refuse(option, fmt::format("{} has no column {}. Its columns are {}; give a name exactly, "
                                   "or a number from 1 to {}",
                                   source, cited(typed), cited(names), names.size()));
    }
    return number - 1;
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
    std::ranges::sort(classes, {}, [as_numbers](const std::string& name) {
        return std::pair(as_numbers ? table::read_cell(name).value : 0, std::string_view(name));
    });
}

} // namespace melon
