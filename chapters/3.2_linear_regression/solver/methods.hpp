#pragma once

#include <melon/linear_regression/solver/centred_system.hpp>
#include <melon/optimise/descent.hpp>

#include <armadillo>

#include <optional>

namespace melon::linear_regression {

enum class Method { automatic, normal, qr, svd, gd };

/// What one of the simpler methods made of a problem.
struct Attempt {
    arma::vec w_hat; ///< with the intercept last, if there is one
    std::optional<Descent> descent = {};
};

/// Solves the problem of fit() by this method. Nothing vouches for its digits. The formula as printed
/// throws InputError where the columns are dependent.
Attempt attempt(Method method, const Design& design, const arma::vec& y,
                const FitOptions& options = {}, DescentOptions descent = {});

/// The same, with the system that was factored for the design with these options.
Attempt attempt(Method method, const CentredSystem& system, const Design& design,
                const arma::vec& y, const FitOptions& options, DescentOptions descent = {});

/// E + ridge × ‖w‖², at a cost per call that does not grow with the rows.
Objective penalised_error(const Design& design, const arma::vec& y, const FitOptions& options);

/// (w; b), or w alone without an intercept.
arma::vec w_hat_of(const Fit& model, const FitOptions& options);

} // namespace melon::linear_regression
