#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

/// The formulas of softmax.hpp in floating point, each as one pass over the rows of a design that
/// ends in the constant. None holds more than a block of scores.
namespace melon::multiclass::softmax {

/// Each row of scores, less its largest.
arma::mat shifted(arma::mat Z);
/// The softmax of each row of scores, without overflow.
arma::mat normalised(arma::mat Z);

struct Slope {
    double loss = 0;
    arma::mat gradient;
    arma::rowvec curvature; ///< Σ p(1 - p) for each class

    Slope& operator+=(const Slope& other);
};
Slope slope(const Design& X, const arma::uvec& labels, const arma::mat& B);

/// The Hessian at B times the direction V, both of the shape of B.
arma::mat hessian_times(const Design& X, const arma::mat& B, const arma::mat& V);
arma::mat whole_hessian(const Design& X, const arma::mat& B);
/// The Hessian's diagonal blocks, a slice for each class; and their sum.
arma::cube diagonal_blocks(const Design& X, const arma::mat& B);
arma::mat pooled_hessian(const Design& X, const arma::mat& B);

} // namespace melon::multiclass::softmax
