#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

namespace melon {

/// Adds XᵀX to the upper triangle of `sum`. Finish with arma::symmatu.
void add_gram(arma::mat& sum, const arma::mat& X);

/// Adds Xᵀ diag(weights) X likewise, for weights ≥ 0. It overwrites X.
void add_gram(arma::mat& sum, arma::mat& X, const arma::vec& weights);

/// XᵀX of the design as it stands, centred or not. Here and below, rows count by the design's weights.
arma::mat gram(const Design& design);

/// The mean of the rows, and the sum of the outer products of their deviations from it.
struct Scatter {
    double weight = 0; ///< of all rows together
    arma::vec mean;
    arma::mat matrix;
};

/// The centred Gram matrix of a plain design, as a rule in one pass. A large offset costs no
/// digits, and a constant column has exactly zero scatter.
Scatter scatter(const Design& design);

/// The mean and the standard deviation (over m, not m - 1) of each feature of a plain design.
struct Spread {
    arma::vec mean;
    arma::vec sd;
};
Spread spread(const Design& design);

} // namespace melon
