#include <melon/table/cells/cell.hpp>
#include <melon/table/cells/plain.hpp>
#include <melon/table/cells/shown.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace melon::table {
namespace {

/// A shortcut for the commonest cells of a table with decimal commas.
Cell read_with_comma(std::string_view text) {
    std::array<char, 32> plain{};
    const std::size_t comma = text.find(',');
    double value = 0;
    if (comma < text.size() && text.size() <= plain.size() && !could_group(text, comma)) {
        std::ranges::copy(text, plain.begin());
        plain[comma] = '.';
        const char* const end = plain.data() + text.size();
        if (const auto [stop, fault] = std::from_chars(plain.data(), end, value);
            stop == end && fault == std::errc()) {
            return {.look = Look::comma, .value = value};
        }
    }
    return {Look::word};
}

} // namespace

Cell read_cell(std::string_view text, char decimal_mark) {
    if (const Cell cell = decimal_mark == ',' ? read_with_comma(text) : Cell{Look::word};
        cell.is_number()) {
        return cell;
    }
    const auto [cell, length] = leading_number(text);
    const bool is_plain = length > 0 && length == text.size() &&
                          (decimal_mark == '.' || cell.look != Look::point_or_group);
    return is_plain ? cell : read_shown(text, decimal_mark);
}

} // namespace melon::table
