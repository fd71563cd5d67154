#pragma once

#include <melon/design/packed.hpp>
#include <melon/linalg/bordered.hpp>

#include <armadillo>

namespace melon {

/// Adds XᵀX to the upper triangle of `sum`. Finish with arma::symmatu.
void add_gram(arma::mat& sum, const arma::mat& X);

/// Adds Xᵀ diag(weights) X likewise, for weights ≥ 0. It overwrites X.
void add_gram(arma::mat& sum, arma::mat& X, const arma::vec& weights);

/// Zeros in the shape of XᵀX, and how many rows are worth a sum of that size.
Bordered zero_gram(const Packed& X);
arma::uword rows_worth_a_gram(const Packed& X);
/// Adds Xᵀ diag(weights) X for a block of X.numbers(), which it overwrites. No weights stand for ones.
void add_gram(Bordered& sum, const Packed& X, const Block& block, const arma::vec& weights);

/// XᵀX of the design as it stands, centred or not. Here and below, rows count by the design's weights.
Bordered bordered_gram(const Design& design);
arma::mat gram(const Design& design);

/// The means of groups of rows, and the rows' scatter about the mean of their own group. A mean is
/// an anchor plus a shift: kept apart, they lose no digits to a large offset.
struct GroupScatter {
    arma::vec sizes;
    arma::mat anchors; ///< a column per group
    arma::mat shifts;
    Bordered matrix;   ///< empty if it was not asked for
    arma::vec squares; ///< its diagonal, in either case
};

/// Of a plain design whose row i is in group(i); a single group needs no such list. It takes one pass
/// if each anchor lies within its group, and otherwise two. A column that always equals its anchors
/// has exactly zero scatter.
GroupScatter group_scatter(const Design& design, const arma::uvec& group, const arma::mat& anchors,
                           bool with_matrix);
/// Anchored at the typical values. scatter() and spread() give this in simpler forms.
GroupScatter scatter_as_one_group(const Design& design, bool with_matrix);

/// The mean of the rows, and the sum of the outer products of their deviations from it.
struct Scatter {
    double weight = 0; ///< of all rows together
    arma::vec mean;
    arma::mat matrix;
};
Scatter scatter(const Design& design);

/// The mean and the standard deviation (over m, not m - 1) of each feature of a plain design.
struct Spread {
    arma::vec mean;
    arma::vec sd;
};
Spread spread(const Design& design);

} // namespace melon
