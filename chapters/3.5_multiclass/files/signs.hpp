#pragma once

#include <armadillo>

#include <string>
#include <string_view>
#include <vector>

// Tables of +, - and 0, as people type a code matrix. Both functions throw InputError.

namespace melon::multiclass {

struct SignTable {
    arma::mat signs;
    std::vector<std::string> names; ///< of the rows; empty if the lines have none
    std::vector<std::size_t> lines; ///< of the rows, counted from 1
};

/// Reads a line per class: its name, if the lines have names, and then its signs. `classes` are
/// those to expect, if they are known.
SignTable read_signs(std::string_view text, const std::vector<std::string>& classes,
                     std::string_view source);

/// One line such as "+,-,0", "1 -1 0" or "+-0".
arma::vec read_word(std::string_view text);

} // namespace melon::multiclass
