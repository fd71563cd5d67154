#pragma once

#include <armadillo>

namespace melon {

/// How far the solution below may break a constraint.
inline constexpr double programme_tolerance = 1e-12;

/// Maximises Σ (A v)ᵢ subject to A v ≥ 0 and -1 ≤ vⱼ ≤ 1. The rows of A should have length one.
arma::vec best_direction_in_cone(const arma::mat& A);

} // namespace melon
