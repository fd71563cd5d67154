#pragma once

#include <melon/logistic_regression/solver/iteration.hpp>

#include <armadillo>

#include <vector>

namespace melon::logistic_regression {

/// An upper triangular R with RᵀR = H. If H is singular to rounding, its diagonal is raised first.
arma::mat hessian_root(const arma::mat& H);

/// A step, and the change that it made to the gradient.
struct Secant {
    arma::vec s;
    arma::vec v;
};

/// Newton's step for the gradient g, from an old Hessian RᵀR and the steps taken since.
arma::vec estimated_step(const arma::mat& R, const std::vector<Secant>& secants,
                         const arma::vec& g);

/// Whether the next pass should compute a Hessian, given the errors since the last one.
bool hessian_is_due(const std::vector<double>& errors, const IterationPlan& plan);

} // namespace melon::logistic_regression
