#pragma once

#include <melon/design/design.hpp>
#include <melon/design/random.hpp>

#include <armadillo>

#include <string>
#include <vector>

namespace melon::verify {

/// A table with text columns, whose results are compared with those of its matrix, written out.
struct TextTable {
    std::string name;
    Design design;

    Design written_out() const { return Design(design.matrix()).weighted(design.row_weights()); }
    /// Targets with some signal, the same for every call.
    arma::vec numbers() const;
    arma::uvec labels(arma::uword classes) const;
};

/// Two numbers, and then text columns with so many levels, of which some are rare.
TextTable text_table(arma::uword m, const std::vector<arma::uword>& levels);

/// What real tables do with their levels: weights, gaps, nesting, and numbers that follow them.
std::vector<TextTable> text_tables();

} // namespace melon::verify
