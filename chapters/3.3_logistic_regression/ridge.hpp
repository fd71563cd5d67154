#pragma once

#include <melon/evaluation/ridge_choice.hpp>
#include <melon/logistic_regression/fit.hpp>

#include <armadillo>

#include <cstdint>
#include <vector>

namespace melon::logistic_regression {

/// A column (w; b) for each of the falling `ridges`, each of which multiplies `unit`. They have the
/// digits that comparing their errors needs, and fewer than fit() gives. Both classes must occur.
arma::mat fit_path(const Design& design, const arma::vec& y, const arma::vec& ridges,
                   const arma::vec& unit);

/// The models of those columns, whose class 1 is the table's class `positive`.
std::vector<Predictor> predictors_of(const arma::mat& B, arma::uword positive);

/// The cross-validated log loss under each ridge.
RidgePath ridge_path(const Dataset& data, const arma::vec& ridges, bool standardised,
                     std::uint64_t seed);

} // namespace melon::logistic_regression
