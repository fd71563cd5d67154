#pragma once

#include <melon/optimise/descent.hpp>

#include <armadillo>

namespace melon::logistic_regression {

/// The estimate B of the inverse Hessian, after a step s that changed the gradient by v.
arma::mat bfgs_update(arma::mat B, const arma::vec& s, const arma::vec& v);

/// It remembers the iterates that it is shown, so each descent needs its own.
Direction bfgs_direction();

} // namespace melon::logistic_regression
