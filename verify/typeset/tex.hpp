#pragma once

#include <string>
#include <vector>

namespace melon::verify {

/// A formula as a tree.
struct Tex {
    enum class Kind {
        number,     ///< text: its digits
        symbol,     ///< text: the letter, with its accents and marks; parts: its subscripts
        call,       ///< parts: a symbol and a group
        function,   ///< text: its name; parts: its argument
        fraction,   ///< parts: the numerator and the denominator
        power,      ///< parts: the base and the exponent
        transpose,  ///< parts: the matrix
        big,        ///< text: \sum, \min, ...; parts: what is below, perhaps above, and after it
        derivative, ///< text: "^2" or nothing; parts: the function, then the variables
        joined,     ///< text: the sign, relation or separator that stands before its one part
        product,    ///< this and the rest are lists of joined parts
        sum,
        chain, ///< a = b < c
        group, ///< (a, b; c, d)
        statements,
    };

    Kind kind = Kind::statements;
    std::string text = {};
    std::vector<Tex> parts = {};

    /// What is inside lists of one item.
    const Tex& sole() const;
};

/// The chains of a formula, which commas or words part. It knows only the notation of the pages, and
/// throws on any other. A bracket that touches a symbol makes a call. # is short for \boldsymbol.
std::vector<Tex> parse_tex(std::string tex);

} // namespace melon::verify
