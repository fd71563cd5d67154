#pragma once

#include <melon/figure/figure.hpp>
#include <melon/optimise/objective.hpp>

#include <armadillo>

#include <optional>
#include <string>

namespace melon {

inline constexpr double derivative_tolerance = 1e-8;
inline constexpr double slope_tolerance = 0.1;

/// What is left of f(x + tv) after its Taylor expansion, at worst over a few directions v. A right
/// gradient leaves a multiple of t², and a right Hessian one of t³: slopes 2 and 3 on log axes.
struct TaylorRemainder {
    arma::vec remainders; ///< at each of DerivativeCheck::steps
    arma::vec rounding;   ///< a remainder below this may be rounding alone
    double expected_slope = 0;
    /// Over the shortest steps that rounding spares. There is none if the remainder is zero, as it
    /// is for a quadratic with its Hessian.
    std::optional<double> slope;
};

/// The evidence on a gradient or a Hessian.
struct DerivativeOrder {
    arma::mat analytic;
    arma::mat numerical;
    double error = 0; ///< relative, in the worst entry
    arma::uword worst_entry = 0;
    /// Whether the differences are themselves too uncertain to tell.
    bool within_uncertainty = false;
    arma::vec central_errors; ///< at each step, before and after extrapolation
    arma::vec extrapolated_errors;
    TaylorRemainder taylor;
};

enum class Verdict {
    right,
    wrong_gradient,
    wrong_hessian,
    undecided, ///< rounding hides the derivative at this point, as it does at a minimum
};

struct DerivativeCheck {
    Verdict verdict = Verdict::undecided;
    std::string explanation; ///< the verdict in a sentence, with the worst entry
    arma::vec steps;
    DerivativeOrder gradient;
    std::optional<DerivativeOrder> hessian;

    bool passed() const { return verdict == Verdict::right; }
};

/// Checks the objective's gradient, and its Hessian if it has one, at this point. Throws InputError
/// if one is missing or has the wrong shape, or if the value at the point is not finite.
DerivativeCheck check_derivatives(const Objective& objective, const arma::vec& point);

/// The error against the step size, beside the Taylor remainders. render() draws it.
Figure derivative_figure(const DerivativeCheck& check);

} // namespace melon
