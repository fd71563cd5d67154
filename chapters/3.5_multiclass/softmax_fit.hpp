#pragma once

#include <melon/design/design.hpp>
#include <melon/evaluation/prediction.hpp>

#include <armadillo>

#include <cstddef>
#include <optional>

namespace melon::multiclass::softmax {

struct Options {
    /// Adds ridge · ‖w‖²/2 for every class, in the features' own units; the intercepts are free. If
    /// left out, it is 1 on standardised features.
    std::optional<double> ridge = {};
    arma::uword classes = 0; ///< how many there are, if the last ones may have no rows
};

struct Fit {
    /// A column (w; b) per class, zeros if it has no rows. The columns add up to zero.
    arma::mat B;
    arma::uvec classes;     ///< those with rows: any other has probability zero
    double loss = 0;        ///< without the penalty
    std::size_t steps = 0;  ///< of Newton's method, on all the rows
    std::size_t passes = 0; ///< over all the rows, for a gradient or a product with the Hessian
    /// Without a ridge, this says that a finite minimiser is proved. Otherwise the classes are as a
    /// rule separable, and B is a boundary that classifies.
    bool converged = false;
    /// Without a ridge, the features that depend on each other; each ‖w‖ is the least possible.
    arma::uvec entangled = {};

    /// Labels and probabilities. Equal scores go to the first class.
    Prediction predict(const Design& design) const;
};

/// Labels count from zero. Several threads may fit at once.
Fit fit(const Design& design, const arma::uvec& labels, const Options& options = {});

} // namespace melon::multiclass::softmax
