#pragma once

#include <melon/design/design.hpp>
#include <melon/evaluation/linear_model.hpp>
#include <melon/linalg/precise_scores.hpp>

#include <armadillo>

#include <memory>
#include <optional>

namespace melon::linear_regression {

struct FitOptions {
    bool intercept = true;
    double ridge = 0;       ///< adds ridge × ‖w‖² to the error; the intercept is free
    bool statistics = true; ///< false saves their time, where only predictions are needed
};

struct Statistics {
    arma::uword rank = 0; ///< counting the constant column, and not the ridge
    /// None without more rows than the rank, each counted by its weight.
    std::optional<double> residual_sd = {};
    /// About the mean of y, or without an intercept about zero. None if y does not vary.
    std::optional<double> r_squared = {};
    /// The intercept's last. None without residual_sd, below full rank, or with a ridge.
    std::optional<arma::vec> standard_errors = {};
};

struct Unrounded;

/// One column of weights w, and its intercept b.
struct Fit : LinearModel {
    /// The features that depend on each other. Of all the minimisers, w is the shortest.
    arma::uvec entangled = {};
    Statistics statistics = {};
    unsigned refinements = 0; ///< passes over the data after the first
    /// The model as the solver holds it: w and b are rounded, and predictions need not be.
    std::shared_ptr<const Unrounded> unrounded = {};
    /// Where the solver fitted other columns than the features: its model, multiplied out.
    PreciseScores precise_scores = {};

    arma::mat scores(const Design& design) const;
    Prediction predict(const Design& design) const { return {.values = scores(design)}; }
};
static_assert(Fitted<Fit>);

/// Least squares on any table, to all the digits that its values allow. Throws InputError unless
/// there is a row, a target for each, all values are finite, and no row is wild.
Fit fit(const Design& design, const arma::vec& y, const FitOptions& options = {});

} // namespace melon::linear_regression
