#pragma once

#include <melon/linalg/root.hpp>

#include <armadillo>

#include <cstddef>
#include <functional>
#include <vector>

namespace melon {

/// What one pass over the rows tells about a convex loss near a point.
struct Expansion {
    double value = 0;
    arma::vec gradient = {};
    Bordered hessian = {}; ///< empty unless asked for

    /// For sum_over_blocks.
    Expansion& operator+=(const Expansion& other);
};

using Expand = std::function<Expansion(const arma::vec& point, bool with_hessian)>;
using LinearMap = std::function<arma::vec(const arma::vec&)>;
/// Gives a cheap approximation to the inverse of the Hessian at a point. It may add the share `damping`
/// of the usual curvature in every direction, which fades with the error (Levenberg and Marquardt).
using Preconditioner = std::function<LinearMap(const arma::vec& point, double damping)>;

struct IterationPlan {
    /// How many passes without the Hessian cost as much as one with it, factoring included.
    /// If it is infinite, no Hessian is ever asked for.
    double hessian_cost = 1;
    /// An estimate to begin with, from a sample of the rows or a similar fit; or empty.
    Bordered hessian = {};
    /// Without such an estimate, this serves until the first Hessian is due. It may be empty.
    Preconditioner preconditioner = {};
    /// Whether to end on a Hessian computed at the minimiser.
    bool final_hessian = false;
    /// Stop when the next step is this share of the point, both measured by the Hessian.
    double tolerance = 1e-14;
    /// Stop as soon as the value is below this.
    double low_enough = -arma::datum::inf;
    /// A start whose value is above this is given up for zero.
    double too_high = arma::datum::inf;
    std::size_t max_steps = 200;
};

struct Minimum {
    arma::vec point;
    Expansion at;   ///< at the point, but with the latest Hessian, if any was computed
    Root root;      ///< of that Hessian
    arma::vec step; ///< the step that would come next
    std::size_t steps = 0;
    std::size_t passes = 0; ///< evaluations of the loss
    bool converged = false;
};

/// Newton's method for a smooth convex loss, safe from any start and sparing with Hessians.
Minimum minimise(const Expand& expand, arma::vec start, const IterationPlan& plan = {});

/// A root of H. If H is singular to rounding, its diagonal is raised first.
Root nudged_cholesky(Bordered H);

/// A step, and the change that it made to the gradient.
struct Secant {
    arma::vec s;
    arma::vec v;
};

/// Newton's step for the gradient g, from an old inverse Hessian and the steps taken since (L-BFGS).
arma::vec estimated_step(const LinearMap& inverse, const std::vector<Secant>& secants,
                         const arma::vec& g);

/// Whether the next pass should compute a Hessian, given the errors since the last one.
bool hessian_is_due(const std::vector<double>& errors, const IterationPlan& plan);

} // namespace melon
