#pragma once

#include <melon/logistic_regression/solver/problem.hpp>

#include <armadillo>

namespace melon::logistic_regression {

/// A sample has one row in so many.
inline constexpr arma::uword thinning = 12;

/// Whether a sample would have rows enough to tell something about each coefficient.
bool worth_sampling(const Design& X);

/// At most `count` of the rows, in short runs from all over.
arma::uvec evenly_spread(const arma::uvec& rows, arma::uword count);

/// As many rows of either class, as far as it has them.
Problem sample_of(const Problem& problem);

} // namespace melon::logistic_regression
