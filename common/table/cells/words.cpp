#include <melon/base/text.hpp>
#include <melon/table/cells/cell.hpp>
#include <melon/table/cells/words.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>

namespace melon::table {

std::string_view trimmed(std::string_view text) {
    static constexpr auto spaces =
        words(" ", "\t", "\u00A0", "\u202F", "\u2009", "\u3000", "\u200B", "\uFEFF");
    while (take_front(text, spaces) || take_back(text, spaces)) {
    }
    return text;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    return digits;
}

bool is_among(std::string_view text, Words choices) {
    const auto lowered = [](char c) { return is_letter(c) ? static_cast<char>(c | 0x20) : c; };
    return std::ranges::any_of(choices, [&](std::string_view choice) {
        return std::ranges::equal(text, choice, {}, lowered);
    });
}

bool looks_like_formula(std::string_view text) {
    return text.find_first_of("=+-@\t\r") == 0 && !read_cell(text).is_number();
}

std::string as_name(std::string_view text) {
    const bool is_guarded = text.starts_with('\'') && looks_like_formula(text.substr(1));
    text.remove_prefix(is_guarded ? 1 : 0);
    return is_ascii(text) ? std::string(text)
                          : boost::replace_all_copy(composed(text), "\u00A0", " ");
}

} // namespace melon::table
