#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

namespace melon {

/// R⁻¹ B and R⁻ᵀ B for an upper triangular R, of any size and however badly scaled.
arma::mat back_substitute(const arma::mat& R, arma::mat B);
arma::mat forward_substitute(const arma::mat& R, arma::mat B);

/// R⁻¹ for an upper triangular R with no zero on its diagonal.
arma::mat invert_triangle(arma::mat R);

/// Estimates of the largest singular value of an upper triangular R, and of R⁻¹.
double triangle_norm(const arma::mat& R);
double inverse_norm(const arma::mat& R);
/// An estimate of ‖R S⁻¹‖: how many times shorter S can make a vector than R does.
double growth_of_inverse(const arma::mat& R, const arma::mat& S);

/// The R of a QR decomposition of Z with diag(√ridge) below it, built block by block across the
/// threads. `ridge` may be empty. Each row is multiplied by the root of its weight.
arma::mat qr_triangle(const Design& Z, const arma::vec& ridge = {});

} // namespace melon
