#pragma once

#include <melon/design/design.hpp>
#include <melon/evaluation/linear_model.hpp>

#include <armadillo>

#include <cstddef>
#include <optional>

namespace melon::multiclass::softmax {

struct FitOptions {
    /// Adds ridge · ‖w‖²/2 for every class, in the features' own units; the intercepts are free. If
    /// left out, it is 1 on standardised features.
    std::optional<double> ridge = {};
    arma::uword classes = 0; ///< how many there are, if the last ones may have no rows
};

/// A score per class, with zeros for one that has no rows. The scores add up to zero.
struct Fit : LinearModel {
    arma::uvec classes;     ///< those with rows: any other has probability zero
    double loss = 0;        ///< without the penalty
    std::size_t steps = 0;  ///< of the iteration, on all the rows
    std::size_t passes = 0; ///< over all the rows, for a gradient
    /// Without a ridge, this says that a finite minimiser is proved. Otherwise the classes are as a
    /// rule separable, and the weights give boundaries that classify.
    bool converged = false;
    /// Without a ridge, the features that depend on each other; each ‖w‖ is the least possible.
    arma::uvec entangled = {};

    arma::mat scores(const Design& design) const;
    /// Labels and probabilities. Equal scores go to the first class.
    Prediction predict(const Design& design) const;
};
static_assert(Fitted<Fit>);

/// Labels count from zero. Several threads may fit at once.
/// Throws InputError if a row has two wild values.
Fit fit(const Design& design, const arma::uvec& labels, const FitOptions& options = {});

} // namespace melon::multiclass::softmax
