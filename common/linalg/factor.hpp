#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/root.hpp>

#include <armadillo>

namespace melon {

/// G = ZᵀZ + diag(ridge) for a design Z, as a root on a largest set of independent columns. In
/// ZᵀZ, and in the norms below, rows count by the design's weights.
struct Factor {
    arma::uvec independent; ///< in the order of the root's columns
    arma::uvec dependent;   ///< in ascending order
    /// Those of them that are not zero. A fold may lack thousands of levels.
    arma::uvec followers;
    Root root;
    /// Z.cols(followers) = Z.cols(independent) * dependence, with exact zeros for the columns that
    /// take no part.
    arma::mat dependence;
    double condition = 1; ///< an estimate for the root, with its columns scaled to length one

    arma::uword rank() const { return independent.n_elem; }
    /// Every column that takes part in a dependence, in ascending order.
    arma::uvec entangled() const;
    /// The dependent columns that are no followers.
    arma::uvec constants() const;
    /// The independent columns that a dependent one is made of.
    arma::uvec leaders_of(arma::uword column) const;
    /// For each column of v and each dependent row, what the independent rows would make it if
    /// v were a row of Z. The other rows are zero.
    arma::mat implied(const arma::mat& v) const;
    /// Likewise with every term made positive, which bounds its rounding.
    arma::vec implied_size(const arma::vec& v) const;
    /// A solution of G w = g for each column of g, with zeros in the dependent rows.
    arma::mat solve(const arma::mat& g) const;
    /// For each column of w, the shortest vector that Z maps to the same values.
    arma::mat least_norm(const arma::mat& w) const;
    /// A basis of the vectors that Z maps to zero, one for each dependent column.
    arma::mat null_space() const;
};

/// Factors a design, centred or not, whose Gram matrix is known: by Cholesky where that is well
/// conditioned, and otherwise by QR of the rows themselves.
///
/// A column is dependent if the others explain it to within the rounding of the typed values to
/// doubles, whatever its units or offset. `size` is each column's norm before centring, which
/// that rounding is relative to. `ridge` is empty, or has an entry per column.
/// `gram` may be left empty to go straight to QR, as is best with more columns than rows.
Factor factor(const Design& Z, const Bordered& gram, const arma::vec& size,
              const arma::vec& ridge = {});

/// An order of the rows of A in which the first A.n_cols span them all.
arma::uvec spanning_rows_first(arma::mat A);

} // namespace melon
