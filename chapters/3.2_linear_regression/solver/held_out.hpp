#pragma once

#include <melon/evaluation/cross_validation.hpp>
#include <melon/linear_regression/fit.hpp>

#include <armadillo>

namespace melon::linear_regression {

struct HeldOut {
    arma::vec predictions;
    arma::uword refits = 0; ///< folds whose shortcut would have lost digits
};

/// Each row's prediction by the fit to the other folds, as a rule without making those fits. `unit` is as
/// in CentredSystem. A shortcut is taken only where a bound on its relative error is below `tolerated`.
HeldOut held_out(const Design& design, const arma::vec& y, const Folds& folds,
                 FitOptions options = {}, const arma::vec& unit = {}, double tolerated = 1e-9);

} // namespace melon::linear_regression
