#pragma once

#include <melon/optimise/descent.hpp>

#include <armadillo>

// As printed. X is the book's matrix, whose rows are x̂ = (x; 1), and β = (w; b).

namespace melon::logistic_regression {

/// (3.30)
arma::vec gradient(const arma::mat& X, const arma::vec& y, const arma::vec& beta);
/// (3.31)
arma::mat hessian(const arma::mat& X, const arma::vec& beta);
/// (3.27) with both derivatives.
Objective printed_loss(const arma::mat& X, const arma::vec& y);

/// (3.28), by following a direction downhill.
Descent argmin(const arma::mat& X, const arma::vec& y, const Direction& direction,
               const DescentOptions& options = {});

/// Gradient descent cannot settle at this minimiser with a larger learning rate.
double largest_stable_rate(const arma::mat& X, const arma::vec& beta);

/// (3.29)
arma::vec newton_update(const arma::mat& X, const arma::vec& y, const arma::vec& beta);
/// The step of (3.29) for any objective with a Hessian, to be shortened by a line search.
Direction newton_direction(const Objective& objective);

} // namespace melon::logistic_regression
