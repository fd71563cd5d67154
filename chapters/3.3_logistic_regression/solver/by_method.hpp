#pragma once

#include <melon/design/design.hpp>
#include <melon/logistic_regression/comparison.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/optimise/descent.hpp>

#include <armadillo>

namespace melon::logistic_regression {

/// (3.27) + ridge ‖w‖² / 2 as a function of β, without overflow.
/// It remembers its last pass over the rows, so it serves one thread at a time.
Objective stable_loss(const Design& design, const arma::vec& y, double ridge = 0);

/// Runs a plain method as `fit_by` describes, but does not judge where it stopped.
Descent descend_by(Method method, const Design& design, const arma::vec& y, double ridge,
                   const DescentOptions& options);
/// Likewise without a ridge, on independent features. Its iterates have the least ‖w‖.
Descent descend_on_basis(Method method, const Design& design, const arma::vec& y,
                         const DescentOptions& options);

struct MethodFit {
    Fit fit;
    Stop stop = Stop::converged;
};

/// Runs a plain method from `options.start`. `best` is what fit() gave for the same rows and ridge.
/// With a learning rate it works in the table's own units, and otherwise on standardised features;
/// `options.on_step` always sees the table's units.
MethodFit fit_by(Method method, const Design& design, const arma::vec& y, double ridge,
                 const Fit& best, DescentOptions options = {});

} // namespace melon::logistic_regression
