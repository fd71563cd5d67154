#pragma once

#include <armadillo>

namespace melon {

/// Touching a large matrix for the first time is several times quicker in huge pages. Call this on
/// one that has been allocated and not yet filled.
void prefer_huge_pages(arma::mat& matrix);

} // namespace melon
