#pragma once

#include <melon/design/design.hpp>
#include <melon/evaluation/linear_model.hpp>
#include <melon/linalg/precise_scores.hpp>

#include <armadillo>

#include <cstddef>
#include <optional>
#include <vector>

namespace melon::logistic_regression {

struct FitOptions {
    /// Adds Σ ridge(j) w(j)² / 2 to (3.27); the intercept is free. Empty for none, one value for
    /// all features, or a value for each.
    arma::vec ridge = {};
    /// How many times each row counts, zero or more. It multiplies the design's own weights.
    arma::vec row_weights = {};
    /// An estimate of (w; b), such as the fit to similar rows. It changes only the time taken.
    arma::vec start = {};
    bool standard_errors = true;
};

enum class Separation {
    none,     ///< the loss has a finite minimiser
    quasi,    ///< a plane has no row on its wrong side, but some rows on it
    complete, ///< a plane has every row strictly on its right side
};

/// An attribute that separates rows by itself, or one of its levels that has only one class.
struct Cause {
    arma::uword attribute = 0;
    std::optional<arma::uword> level = {};
    arma::uword label = 0; ///< the level's class
    double rows = 0;       ///< how many it separates, by their weights
    arma::uword round = 0; ///< it holds once the rows of earlier rounds are set aside
};

/// It has one score: the log odds of class 1.
struct Fit : LinearModel {
    /// Intercept last. NaN for what is `arbitrary`, and none if everything is, or with a ridge or
    /// dependent columns.
    std::optional<arma::vec> standard_errors = {};
    double loss = 0; ///< (3.27), without the penalty
    std::size_t iterations = 0;
    bool converged = false;
    /// Unless `none`, there is no minimiser, and the weights are a boundary that classifies.
    Separation separation = Separation::none;
    /// The rows whose probabilities tend to 0 and 1.
    arma::uvec separated = {};
    /// The entries of β that the other rows leave open. The rest are those of the fit to them.
    arma::uvec arbitrary = {};
    std::vector<Cause> causes = {};
    /// Whether some rows are separated by none of the causes, but by a combination of attributes.
    bool by_combination = false;
    /// The features that depend on each other. If there are any, ‖w‖ is the least possible.
    arma::uvec entangled = {};
    /// There if the weights cancel so far that rounding them would spoil the scores.
    PreciseScores precise_scores = {};

    /// β = (w; b)
    arma::vec beta() const;
    void set_beta(const arma::vec& beta);
    /// wᵀx + b for each row.
    arma::mat scores(const Design& design) const;
    /// The likelier class, and the probabilities of both, each accurate however small it is.
    Prediction predict(const Design& design) const;
};
static_assert(Fitted<Fit>);

/// Class 1 for the scores above the threshold, and the probabilities of both classes.
Prediction decide(const arma::vec& scores, double threshold);

/// Minimises (3.27) for targets `y` of 0 and 1. Any number of threads may call it at once.
/// Rows of a single class count as completely separated, with or without a ridge.
/// Throws InputError if a row has two wild values.
Fit fit(const Design& design, const arma::vec& y, const FitOptions& options = {});

/// The ridge per feature that equals `ridge` on columns standardised to unit variance.
arma::vec standardised_ridge(const Design& design, double ridge = 1);

} // namespace melon::logistic_regression
