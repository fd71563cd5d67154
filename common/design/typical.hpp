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

/// That of each row's most unusual feature, without its sign.
arma::vec remoteness(const Design& design);

/// Where a wild row starts to do harm, in typical distances.
namespace remote {
inline constexpr double in_squares = 1e8;      ///< its square leaves the other rows no digit
inline constexpr double in_dependences = 1e10; ///< it may hide a difference between columns
} // namespace remote

/// The rows in which no feature is further from its typical value than so many typical distances.
arma::uvec rows_within(const Design& design, double distances);

arma::uvec rows_with_wild_pair(const Design& design, double distances);
[[noreturn]] void refuse_wild_row(const Design& design, arma::uword row);

} // namespace melon
