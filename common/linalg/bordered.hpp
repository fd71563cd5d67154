#pragma once

#include <armadillo>

namespace melon {

/// A symmetric matrix in which the rows and columns `inner` meet only on the diagonal, but for a term of
/// low rank. In a Gram matrix they are the levels of one attribute, no two of which share a row; that
/// term comes from centring. Without them, `corner` is the whole matrix.
///
///     [ diag(diagonal) − low_rank low_rankᵀ   borderᵀ ]  inner
///     [ border                                corner  ]  outer
struct Bordered {
    arma::uvec inner;
    arma::uvec outer;
    arma::vec diagonal;
    arma::mat low_rank;
    arma::mat border;
    arma::mat corner; ///< only its upper triangle is read

    Bordered() = default;
    Bordered(arma::mat whole);
    /// Zeros.
    Bordered(arma::uvec inner_places, arma::uvec outer_places);

    arma::uword size() const { return inner.n_elem + outer.n_elem; }
    bool is_empty() const { return size() == 0; }
    arma::vec diag() const;
    /// Column j, which must be one of the outer ones.
    arma::vec outer_col(arma::uword j) const;
    arma::mat dense() const;
    /// The rows and columns in this list, numbered by their places in it.
    Bordered only(const arma::uvec& which) const;

    /// Both have the same places, and neither has a term of low rank.
    Bordered& operator+=(const Bordered& other);
    void add_to_diagonal(const arma::vec& values);
    /// Multiplies row j and column j by factors(j).
    void scale(const arma::vec& factors);
    /// Subtracts Σ sums sumsᵀ / size over the groups, which are the columns of `sums`.
    void centre(const arma::mat& sums, const arma::vec& sizes);

private:
    void move_to_corner(const arma::uvec& which);
};

} // namespace melon
