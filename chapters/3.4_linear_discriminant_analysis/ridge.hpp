#pragma once

#include <melon/evaluation/ridge_choice.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>

#include <armadillo>

#include <cstdint>

namespace melon::lda {

/// The cross-validated log loss under each ridge, from one scatter matrix for each fold.
RidgePath ridge_path(const Dataset& data, const arma::vec& ridges, Priors priors, bool standardised,
                     std::uint64_t seed);

} // namespace melon::lda
