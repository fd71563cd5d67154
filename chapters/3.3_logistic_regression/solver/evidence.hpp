#pragma once

#include <melon/logistic_regression/solver/iteration.hpp>
#include <melon/logistic_regression/solver/problem.hpp>

#include <armadillo>

namespace melon::logistic_regression {

/// A loss below this shows that every margin is positive.
double separating_loss(const Rows& rows);

/// What Newton's next step δ tells about the point that it starts from.
struct Evidence {
    bool overlap = false; ///< proved: there is a finite minimiser
    /// The largest change that δ makes to the score of a row that still matters.
    double movement = arma::datum::inf;
    /// ‖H⁻¹‖ or a little more, for H scaled to a unit diagonal.
    double condition = arma::datum::inf;
    arma::mat root_inverse = {}; ///< R⁻¹, where H = RᵀR
};

/// `minimum` must hold Newton's exact step, from the Hessian at that very point.
Evidence examine(const Problem& problem, const Minimum& minimum);

} // namespace melon::logistic_regression
