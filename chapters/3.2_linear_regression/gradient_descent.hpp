#pragma once

#include <melon/optimise/descent.hpp>

#include <armadillo>

namespace melon::linear_regression {

/// Minus the gradient: the Direction that makes descend() gradient descent.
arma::vec steepest_descent(const Iterate& at);

/// Minimises (3.9) on the book's matrix.
Descent gradient_descent(const arma::mat& X, const arma::vec& y,
                         const DescentOptions& options = {});

/// What a fixed learning rate can do on a matrix of full rank.
struct Rates {
    double limit;       ///< any larger rate diverges
    double best;        ///< the quickest in the long run
    double contraction; ///< the share of the error that is left after each step at the best rate
};
Rates learning_rates(const arma::mat& X);

} // namespace melon::linear_regression
