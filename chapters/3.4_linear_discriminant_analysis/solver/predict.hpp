#pragma once

#include <melon/evaluation/prediction.hpp>

#include <armadillo>

namespace melon::lda {

/// Fills in the labels and probabilities of these rows from their scores, which are the logarithms
/// of the probabilities up to a constant in each row.
void decide(arma::mat scores, arma::span rows, Prediction& prediction);

} // namespace melon::lda
