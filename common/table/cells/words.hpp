#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

// A cell as text.

namespace melon::table {

using Words = std::span<const std::string_view>;

template <class... Text>
constexpr std::array<std::string_view, sizeof...(Text)> words(Text... text) {
    return {text...};
}

/// Removes the first of the choices that stands at that end of the text, and says whether one did.
/// Comparing one byte first spares most calls of memcmp.
inline bool take_front(std::string_view& text, Words choices) {
    for (const std::string_view choice : choices) {
        if (text.starts_with(choice.front()) && text.starts_with(choice)) {
            text.remove_prefix(choice.size());
            return true;
        }
    }
    return false;
}

inline bool take_back(std::string_view& text, Words choices) {
    for (const std::string_view choice : choices) {
        if (text.ends_with(choice.back()) && text.ends_with(choice)) {
            text.remove_suffix(choice.size());
            return true;
        }
    }
    return false;
}

/// Without the spaces around it, the no-break and full-width ones included.
std::string_view trimmed(std::string_view text);

std::string_view take_digits(std::string_view& text);

/// Whether the text is one of these, which are in lower case, in any letter case.
bool is_among(std::string_view text, Words choices);

/// Whether a spreadsheet would run the text, so that it is written behind an apostrophe.
bool looks_like_formula(std::string_view text);

/// A level or a heading as it is meant: without that apostrophe, with ordinary spaces, and with
/// accents joined to their letters.
std::string as_name(std::string_view text);

} // namespace melon::table
