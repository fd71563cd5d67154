#pragma once

#include <melon/table/cells/cell.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

// Numbers as programs write them. Nearly all cells are such, so this is compiled into its callers.

namespace melon::table {

struct LeadingNumber {
    Cell cell;
    std::size_t length;
};

/// Whether the mark at `at` could as well group thousands, as in 1.234.
inline bool could_group(std::string_view text, std::size_t at) {
    if (at + 4 != text.size()) {
        return false;
    }
    const std::string_view whole = text.substr(0, at).substr(text.front() == '-' ? 1 : 0);
    return !whole.empty() && whole.size() <= 3 && whole.front() != '0' &&
           std::ranges::all_of(text.substr(at + 1), is_digit);
}

/// Appends the digits from `at` on to `number`, which may wrap round, and says where they end.
inline std::size_t append_digits(std::string_view text, std::size_t at, std::uint64_t& number) {
    for (; at < text.size() && is_digit(text[at]); ++at) {
        number = (10 * number) + static_cast<std::uint64_t>(text[at] - '0');
    }
    return at;
}

inline constexpr std::array powers_of_ten{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/// The number that the text starts with; or else a word of no length.
inline LeadingNumber leading_number(std::string_view text) {
    const std::size_t minus = text.starts_with('-') ? 1 : 0;
    std::uint64_t digits = 0;
    const std::size_t point = append_digits(text, minus, digits);
    const bool has_point = text.substr(point).starts_with('.');
    std::size_t end = has_point ? append_digits(text, point + 1, digits) : point;
    const std::size_t decimals = has_point ? end - point - 1 : 0;
    const std::size_t count = point - minus + decimals;
    const bool has_exponent = end < text.size() && (text[end] == 'e' || text[end] == 'E');

    double value = 0;
    if (count > 0 && count < powers_of_ten.size() && !has_exponent) {
        // Both are exact as doubles, so their quotient is correctly rounded (Clinger).
        static constexpr std::array signs{1.0, -1.0};
        value = signs[minus] * static_cast<double>(digits) / powers_of_ten[decimals];
    } else {
        const auto [stop, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (fault != std::errc()) {
            return {{Look::word}, 0};
        }
        end = static_cast<std::size_t>(stop - text.data());
        if (!std::isfinite(value)) {
            return {{Look::missing}, end};
        }
    }
    if (!has_point) {
        const bool is_padded = point > 1 && text.front() == '0';
        return {{.look = is_padded ? Look::padded : Look::whole, .value = value}, end};
    }
    const bool is_open = decimals == 3 && could_group(text.substr(0, end), point);
    return {{.look = is_open ? Look::point_or_group : Look::point, .value = value}, end};
}

} // namespace melon::table
