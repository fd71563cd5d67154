#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/dependences.hpp>

#include <armadillo>

namespace melon::logistic_regression {

/// The features that are fitted, and how the others depend on them.
/// If a ridge on every feature left nothing to decide, the factor has no R.
struct Basis : Dependences {
    /// The β on the independent features that gives the same scores as this one on all of them.
    arma::vec reduced(const arma::vec& beta) const;
    /// And back, with the least ‖w‖.
    arma::vec completed(const arma::vec& beta) const;
};

/// `ridge` has an entry per feature.
Basis find_basis(const Design& X, const arma::vec& ridge);

} // namespace melon::logistic_regression
