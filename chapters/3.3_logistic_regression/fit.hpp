#pragma once

#include <melon/design/design.hpp>
#include <melon/evaluation/prediction.hpp>
#include <melon/logistic_regression/solver/coordinates.hpp>
#include <melon/logistic_regression/solver/separation.hpp>

#include <armadillo>

#include <cstddef>
#include <optional>

namespace melon::logistic_regression {

struct FitOptions {
    /// Adds Σ ridge(j) w(j)² / 2 to (3.27); the intercept is free. Empty for none, one value for
    /// all features, or a value for each.
    arma::vec ridge = {};
    /// How many times each row counts, zero or more. It multiplies the design's own weights.
    arma::vec row_weights = {};
    /// A guess at (w; b), such as the fit to similar rows. It changes only the time taken.
    arma::vec start = {};
    bool standard_errors = true;
};

/// The model in the solver's own coordinates, for the features in this order.
struct Unrounded {
    arma::uvec features;
    Coordinates coordinates;
    arma::vec gamma;
    arma::vec weights; ///< of all features, as reported
    /// With dependent features, what the least ‖w‖ adds to the weights, and the point where that adds nothing.
    arma::vec slide;
    arma::vec mean;

    arma::vec scores(const Design& design) const;
};

struct Fit {
    arma::vec weights;
    double intercept = 0;
    /// Intercept last. There are none with a ridge, dependent columns or separated classes.
    std::optional<arma::vec> standard_errors = {};
    double loss = 0; ///< (3.27), without the penalty
    std::size_t iterations = 0;
    bool converged = false;
    /// Unless `none`, there is no minimiser, and the weights are a boundary that classifies.
    Separation separation = Separation::none;
    /// The features that depend on each other. If there are any, ‖w‖ is the least possible.
    arma::uvec entangled = {};
    /// There if the weights cancel so far that rounding them would spoil the scores.
    std::optional<Unrounded> unrounded = {};

    /// β = (w; b)
    arma::vec beta() const;
    void set_beta(const arma::vec& beta);
    /// wᵀx + b for each row: the log odds of class 1.
    arma::vec scores(const Design& design) const;
    /// p(y = 0 | x) and p(y = 1 | x) in two columns, each accurate however small it is.
    arma::mat probabilities(const Design& design) const;
};

/// Class 1 for the scores above the threshold, and the probabilities of both classes.
Prediction decide(const arma::vec& scores, double threshold);

/// Minimises (3.27) for targets `y` of 0 and 1. Any number of threads may call it at once.
/// Rows of a single class count as completely separated, with or without a ridge.
Fit fit(const Design& design, const arma::vec& y, const FitOptions& options = {});

/// The ridge per feature that equals `ridge` on columns standardised to unit variance.
arma::vec standardised_ridge(const Design& design, double ridge = 1);

} // namespace melon::logistic_regression
