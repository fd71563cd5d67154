#pragma once

#include <melon/linalg/basis.hpp>
#include <melon/linalg/factor.hpp>

#include <memory>

// The only way into this folder.

namespace melon {

/// A basis that keeps ‖w‖ and needs no constant, as a ridge, the shortest weights or a fit without an
/// intercept require of powers and of columns that differ hugely in size. `factor` is that of the
/// centred columns of `plain`. Throws InputError where too many columns are linked to keep six digits.
std::shared_ptr<const Basis> rotated_basis(const Design& design, const Basis& plain,
                                           const Factor& factor, bool intercept, bool ridge);

} // namespace melon
