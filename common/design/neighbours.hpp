#pragma once

#include <armadillo>

#include <vector>

namespace melon {

/// Column i lists the k other points nearest to point i, nearest first. The points are the columns
/// of `points`, and k is less than their number.
///
/// The answer is that of sorting all pairs by their sum of squared differences, added up in order
/// in doubles, with ties going to the earlier point. So it is the same with any BLAS and on any
/// number of threads.
arma::umat nearest_neighbours(const arma::mat& points, arma::uword k);

/// The numbers of the points (columns), grouped so that equal points are together, each group in
/// ascending order.
std::vector<std::vector<arma::uword>> identical_points(const arma::mat& points);

} // namespace melon
