#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/centred_system.hpp>

#include <armadillo>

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

struct Fit {
    arma::vec w;
    double b = 0;
    /// The features that depend on each other. Of all the minimisers, w is the shortest.
    arma::uvec entangled = {};
    Statistics statistics = {};
    unsigned refinements = 0; ///< passes over the data after the first

    /// The model as the solver holds it: w and b are rounded, and predictions need not be.
    Basis basis = {};
    PreciseVector coefficients = {};

    arma::vec predict(const Design& design) const;
};

/// Least squares on any table, to all the digits that its values allow. Throws InputError unless
/// there is a row, a target for each, and all values are finite.
Fit fit(const Design& design, const arma::vec& y, const FitOptions& options = {});

/// The same, from a system that was factored with these options.
Fit fit(const CentredSystem& system, const Design& design, const arma::vec& y,
        const FitOptions& options);

} // namespace melon::linear_regression
