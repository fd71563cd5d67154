#pragma once

#include <melon/evaluation/prediction.hpp>

#include <armadillo>

#include <concepts>

namespace melon {

/// What every fit is made of: K scores, each a weighted sum of the d features plus an intercept.
struct LinearModel {
    arma::mat weights;    ///< d × K
    arma::vec intercepts; ///< K

    /// A column (w; b) for each score.
    arma::mat coefficients() const { return arma::join_cols(weights, intercepts.t()); }
    void set_coefficients(const arma::mat& B) {
        weights = B.head_rows(B.n_rows - 1);
        intercepts = B.tail_rows(1).t();
    }
};

/// The face that the Fit of every section shows. `scores` has a row per sample and K columns.
template <class Fit>
concept Fitted = std::derived_from<Fit, LinearModel> && requires(const Fit fit, const Design X) {
    { fit.scores(X) } -> std::same_as<arma::mat>;
    { fit.predict(X) } -> std::same_as<Prediction>;
};

} // namespace melon
