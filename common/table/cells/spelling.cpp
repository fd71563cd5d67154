#include <melon/base/text.hpp>
#include <melon/data/builtin.hpp>
#include <melon/table/cells/cell.hpp>
#include <melon/table/cells/spelling.hpp>
#include <melon/table/cells/words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::table {

std::string spelling_key(std::string_view level) {
    // Past this, different codes could round to one double.
    constexpr double exact = 1e15;
    std::string key = is_ascii(level) ? std::string(level) : look_of(level);
    std::erase_if(key, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
    if (std::string_view bare = key; take_back(bare, words(".", "。")) && !bare.empty()) {
        key.resize(bare.size());
    }
    if (const Cell cell = read_cell(key);
        std::abs(cell.value) < exact && cell.look != Look::padded && cell.unit == Unit::none) {
        return fmt::to_string(cell.value + 0.0);
    }
    const std::string folded = case_folded(key);
    return folded.find_first_not_of(folded[0]) == std::string::npos ? key : folded;
}

std::optional<std::size_t> match(const std::vector<std::string>& names, std::string_view typed,
                                 std::string_view source) {
    typed = trimmed(typed);
    auto found = std::ranges::find(names, composed(typed));
    if (found == names.end() && !typed.empty()) {
        const std::string folded = case_folded(typed);
        const std::string key = spelling_key(typed);
        const double number = read_cell(typed).value;
        const auto resembles = [&](const std::string& name) {
            return case_folded(name) == folded || spelling_key(name) == key ||
                   read_cell(name).value == number || chinese_name(source, name) == typed ||
                   english_name(source, name) == folded;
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

std::optional<std::size_t> find_name_or_number(const std::vector<std::string>& names,
                                               std::string_view typed, std::string_view source) {
    if (const auto found = match(names, typed, source)) {
        return found;
    }
    const Cell number = read_cell(typed);
    const bool is_place = std::ranges::all_of(typed, is_digit) && number.value >= 1 &&
                          number.value <= static_cast<double>(names.size());
    return is_place ? std::optional(static_cast<std::size_t>(number.value) - 1) : std::nullopt;
}

} // namespace melon::table
