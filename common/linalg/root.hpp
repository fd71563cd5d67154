#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/bordered.hpp>

#include <armadillo>

#include <utility>

namespace melon {

/// G⁻¹ = diag(own) + shared sharedᵀ, where `own` is zero but for the inner rows of G.
struct Inverse {
    arma::vec own;
    arma::mat shared;

    arma::vec diag() const { return own + arma::sum(arma::square(shared), 1); }
    /// xᵀ G⁻¹ x for each row x of the design whose Gram matrix was G.
    arma::vec leverages(const Design& design) const;
};

/// A square root F of a bordered matrix, FᵀF = G, in as little room. It stands in for the Cholesky
/// factor, and is that triangle if G has no inner rows. Let AᵀA be the inner block, and C the
/// coefficients that best explain the outer columns by the inner ones. What they leave unexplained has the
/// Gram matrix corner − (AC)ᵀ(AC), the Schur complement. With RᵀR for that,
///
///     F = [ A  AC ]
///         [ 0  R  ]
///
/// So only the few outer columns need a triangle, however many levels the largest attribute has.
class Root {
public:
    Root() = default;
    /// An upper triangle, with nothing eliminated.
    Root(arma::mat R);

    /// Eliminates the inner rows of G, whose block must be positive definite, and leaves the Schur
    /// complement in G's corner. It takes G's border. The root is whole once with_triangle() has given it R.
    static Root eliminating(Bordered& G);
    /// R is a root of the Schur complement on these of the outer rows. The others are dropped, and
    /// the inner rows are numbered first.
    Root with_triangle(arma::mat R, const arma::uvec& kept) const;
    /// Likewise for all of them, and each row keeps its number.
    void set_triangle(arma::mat R) { R_ = std::move(R); }
    /// C, transposed.
    const arma::mat& coefficients() const { return C_; }
    /// The solution w of (inner block) w = g.
    arma::mat solve_inner(const arma::mat& g) const;

    arma::uword size() const { return s_.n_elem + C_.n_rows; }
    bool is_empty() const { return size() == 0; }
    /// F diag(factors)
    Root scaled(const arma::vec& factors) const;
    /// An upper triangular root, written out.
    arma::mat triangle() const;

    /// F x, F⁻¹ z, F⁻ᵀ g and G⁻¹ g.
    arma::mat times(const arma::mat& x) const;
    arma::mat back(const arma::mat& z) const;
    arma::mat forward(const arma::mat& g) const;
    arma::mat solve(const arma::mat& g) const { return back(forward(g)); }
    Inverse inverse() const;

    /// Estimates of the largest singular values of F and of F⁻¹, once F's columns are divided by
    /// these lengths.
    double norm(const arma::vec& lengths) const;
    double inverse_norm(const arma::vec& lengths) const;

private:
    /// M x and M⁻¹ x, where A = M diag(s).
    arma::mat shrunk(arma::mat x) const;
    arma::mat stretched(arma::mat x) const;
    /// From G's order of rows to the inner and the outer ones, and back.
    std::pair<arma::mat, arma::mat> parted(const arma::mat& x) const;
    arma::mat in_place(arma::mat inner_first) const;

    arma::uvec order_; ///< the inner rows and then the outer ones; empty if they stand so in G
    // The inner block is diag(s) (I − VVᵀ) diag(s). The columns of V are orthogonal, of length √(1 − c²).
    arma::vec s_;
    arma::mat V_;
    arma::vec c_;
    arma::mat C_; ///< a row for each outer column
    arma::mat R_;
};

} // namespace melon
