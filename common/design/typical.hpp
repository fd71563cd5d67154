#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

// A centre and a scale that outliers cannot move.

namespace melon {

/// Each feature's median, judged by a few rows. Being one of the values, it centres a constant
/// column to exact zeros. There must be a row.
arma::vec typical_values(const Design& design);

/// A row that is near those values. Unlike them, it keeps every relation among the features.
arma::vec typical_row(const Design& design);

/// The median magnitude of the entries that are not zero, for each column; 1 if there are none.
arma::vec typical_sizes(const arma::mat& A);

/// Each feature's distance from its typical value, in units of the typical such distance.
Design in_typical_distances(const Design& design);

} // namespace melon
