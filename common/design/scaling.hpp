#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

namespace melon {

/// Other units for the features, z = (x - centre) × scale, and the way back. Each column of a matrix
/// of coefficients is (w; b), or just w for a model without an intercept, whose centre is zero.
struct Scaling {
    arma::vec centre;
    arma::vec scale;

    Design applied_to(const Design& design) const { return design.centred(centre).scaled(scale); }
    /// The coefficients that give the same scores in the table's units, and the reverse.
    arma::mat to_table(arma::mat V) const;
    arma::mat from_table(arma::mat B) const;
    /// The gradient by the table's coefficients, from that by the scaled ones.
    arma::vec gradient_to_table(arma::vec g) const;
};

} // namespace melon
