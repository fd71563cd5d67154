#pragma once

#include <armadillo>

#include <cstddef>
#include <functional>

namespace melon::logistic_regression {

/// What one pass over the rows tells about a convex loss near a point.
struct Expansion {
    double value = 0;
    arma::vec gradient = {};
    arma::mat hessian = {}; ///< empty unless asked for; only its upper triangle is read

    /// For sum_over_blocks.
    Expansion& operator+=(const Expansion& other);
};

using Expand = std::function<Expansion(const arma::vec& beta, bool with_hessian)>;

struct IterationPlan {
    /// How many passes without the Hessian cost as much as one with it, factoring included.
    double hessian_cost = 1;
    /// An estimate to begin with, from a sample of the rows or a similar fit; or empty.
    arma::mat hessian = {};
    /// Whether to end on a Hessian computed at the minimiser.
    bool final_hessian = false;
    /// Stop when the next step is this share of β, both measured by the Hessian.
    double tolerance = 1e-14;
    /// Stop as soon as the value is below this.
    double low_enough = -arma::datum::inf;
    /// A start whose value is above this is given up for zero.
    double too_high = arma::datum::inf;
    std::size_t max_steps = 200;
};

struct Minimum {
    arma::vec beta;
    Expansion at;   ///< at `beta`, but with the latest Hessian that was computed
    arma::mat root; ///< of that Hessian
    arma::vec step; ///< the step that would come next
    std::size_t steps = 0;
    bool converged = false;
};

/// Newton's method for a smooth convex loss, safe from any start and sparing with Hessians.
Minimum minimise(const Expand& expand, arma::vec start, const IterationPlan& plan = {});

} // namespace melon::logistic_regression
