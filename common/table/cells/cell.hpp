#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

// The second stage: a cell becomes a number, a date, a word or a gap.

namespace melon::table {

/// What a cell shows. The numbers come first, told apart by what they reveal of the decimal mark.
enum class Look : std::uint8_t {
    whole,          ///< 12
    padded,         ///< 012, as a code is written and a quantity is not
    point,          ///< 1.5 or 1,234.5 or 1,234,567
    comma,          ///< 1,5 or 1.234,5 or 1.234.567
    point_or_group, ///< 1.234
    comma_or_group, ///< 1,234
    missing,        ///< or not finite
    out_of_range,   ///< 1e999, or 1e-999
    word,
    code, ///< a word such as PC 17599, with a letter first and a digit in it
    date,
};

/// The sign that a number carries.
enum class Unit : std::uint8_t {
    none,
    percent,
    dollar,
    euro,
    pound,
    yuan,
    rupee,
    won,
    real,
    rouble,
    franc,
    crown,
    zloty
};

struct Cell {
    Look look;
    Unit unit = Unit::none;
    double value = std::numeric_limits<double>::quiet_NaN(); ///< unless it is a number

    bool is_number() const { return look < Look::missing; }
    bool is_word() const { return look >= Look::word; }
};

/// Reads a number as a program writes it or a spreadsheet shows it, correctly rounded. The decimal
/// mark matters only for the two looks that leave it open.
Cell read_cell(std::string_view text, char decimal_mark = '.');

inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

} // namespace melon::table
