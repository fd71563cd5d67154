#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

#include <functional>

namespace melon {

/// R⁻¹ B and R⁻ᵀ B for an upper triangular R, of any size and however badly scaled.
arma::mat back_substitute(const arma::mat& R, arma::mat B);
arma::mat forward_substitute(const arma::mat& R, arma::mat B);

/// R⁻¹ for an upper triangular R with no zero on its diagonal.
arma::mat invert_triangle(arma::mat R);

/// An estimate for a matrix A with n columns, given the map from v to AᵀA v.
double largest_singular_value(arma::uword n,
                              const std::function<arma::vec(const arma::vec&)>& times_square);
/// An estimate of ‖R S⁻¹‖: how many times shorter S can make a vector than R does.
double growth_of_inverse(const arma::mat& R, const arma::mat& S);

/// The R of a QR decomposition of Z with diag(√ridge) below it, built block by block across the
/// threads. `ridge` may be empty. Each row is multiplied by the root of its weight.
arma::mat qr_triangle(const Design& Z, const arma::vec& ridge = {});

} // namespace melon
