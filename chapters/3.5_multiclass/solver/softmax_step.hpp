#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

#include <cstddef>
#include <functional>

namespace melon::multiclass::softmax {

using LinearMap = std::function<arma::mat(const arma::mat&)>;

/// An approximate solution of H step = g, and what is left: g - H step.
struct Solution {
    arma::mat step;
    arma::mat residual;
    std::size_t products = 0; ///< with H
};

/// Improves `solution` until its residual r has <r, guess(r)> ≤ share · <g, guess(g)>, or `budget`
/// products are spent. `guess` approximates H⁻¹. Returns whether the aim was reached.
bool conjugate_gradients(const LinearMap& H, const LinearMap& guess, const arma::mat& g,
                         double share, std::size_t budget, Solution& solution);

/// Approximations to H⁻¹ at B, from cheap to exact. `ridge` has an entry per row of B, and
/// `curvature` is that of slope().
LinearMap diagonal_guess(const arma::rowvec& curvature, const arma::vec& ridge);
LinearMap pooled_guess(const Design& X, const arma::mat& B, const arma::rowvec& curvature,
                       const arma::vec& ridge);
LinearMap classwise_guess(const Design& X, const arma::mat& B, const arma::vec& ridge);
LinearMap whole_guess(const Design& X, const arma::mat& B, const arma::vec& ridge);

/// The whole Hessian with its ridge, made regular without changing any Newton step.
arma::mat regular_hessian(const Design& X, const arma::mat& B, const arma::vec& ridge);

} // namespace melon::multiclass::softmax
