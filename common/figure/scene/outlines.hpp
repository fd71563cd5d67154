#pragma once

#include <armadillo>

#include <vector>

namespace melon::drawing {

/// The level curves of Z(i, j) at (xs(j), ys(i)): rows of (x, y), and a row of NaN between curves.
arma::mat contour_lines(const arma::vec& xs, const arma::vec& ys, const arma::mat& Z,
                        const arma::vec& levels);

struct Region {
    int series;
    arma::mat outline; ///< closed
};

/// The connected regions of a grid, largest first: filled in that order, each covers its own cells.
std::vector<Region> region_outlines(const arma::vec& xs, const arma::vec& ys,
                                    const arma::mat& series);

} // namespace melon::drawing
