#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/basis.hpp>
#include <melon/linalg/factor.hpp>

#include <vector>

namespace melon {

/// Joins the runs of a design that have to be rotated together: those that a dependence links, and
/// without an intercept those that make a constant, or nearly. `factor` is that of the centred
/// polynomials. A group that would cost too much is taken apart, its smallest runs first.
/// Throws InputError if that would leave fewer than six digits.
std::vector<Run> linked_runs(const Design& design, const std::vector<Run>& runs,
                             const Factor& factor, bool intercept);

} // namespace melon
