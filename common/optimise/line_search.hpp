#pragma once

#include <melon/optimise/descent.hpp>

#include <armadillo>

#include <optional>

namespace melon {

/// Values that differ by less than this share may differ by rounding alone.
inline constexpr double value_resolution = 1e-12;

/// Out of the range of doubles, the value is infinite and there is no gradient.
Iterate iterate_at(const Objective& objective, arma::vec point, std::size_t step);
bool in_range(const Iterate& at);

struct LineSearch {
    std::optional<Iterate> found; ///< the last point at which the objective was evaluated
    double length = 0;            ///< of the step to it, or else of the longest that led downhill
    double ideal_length = 1;      ///< in hindsight
    bool turned = false;          ///< whether the slope was seen to flatten
};

/// Looks along `direction` for a point worth moving to, and tries `length` first.
LineSearch search_line(const Objective& objective, const Iterate& from, const arma::vec& direction,
                       double length);

} // namespace melon
