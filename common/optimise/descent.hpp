#pragma once

#include <melon/optimise/objective.hpp>

#include <armadillo>

#include <cstddef>
#include <functional>
#include <optional>

namespace melon {

struct Iterate {
    std::size_t step = 0; ///< 0 for the start
    arma::vec point;
    double value = 0;
    arma::vec gradient;
};

enum class Stop {
    converged,
    step_limit,
    diverged, ///< a fixed learning rate led uphill for good, or out of the range of doubles
    stalled,  ///< no step lowers the objective, although the gradient has not vanished
};

struct DescentOptions {
    std::optional<arma::vec> start = {};       ///< zero if left out
    std::optional<std::size_t> max_steps = {}; ///< the method's own limit if left out
    std::optional<double> learning_rate = {};  ///< a fixed step instead of a line search
    std::function<void(const Iterate&)> on_step = {};
};

struct Descent {
    Iterate last; ///< always finite
    Stop stop = Stop::converged;
};

/// Where to go from an iterate. This is all that tells the methods apart; it may keep a memory.
using Direction = std::function<arma::vec(const Iterate&)>;

/// Follows `direction` downhill until rounding hides any further gain.
Descent descend(const Objective& objective, arma::uword dimension, const Direction& direction,
                const DescentOptions& options = {});

} // namespace melon
