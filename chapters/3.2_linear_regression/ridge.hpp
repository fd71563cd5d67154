#pragma once

#include <melon/evaluation/ridge_choice.hpp>
#include <melon/linear_regression/fit.hpp>

#include <armadillo>

namespace melon::linear_regression {

/// fit(), with the ridge acting on standardised features. The weights are in the table's units.
Fit fit_standardised(const Design& design, const arma::vec& y, const FitOptions& options);

struct PathOptions {
    bool intercept = true;
    bool standardised = false; ///< once, over all the rows
};

/// The mean squared error of leave-one-out under each ridge, from one decomposition.
RidgePath ridge_path(const Design& design, const arma::vec& y, const arma::vec& ridges,
                     const PathOptions& options = {});

} // namespace melon::linear_regression
