#pragma once

#include <armadillo>

namespace melon {

/// exp and log(1 + x) of every element, on the processor's vector unit where it has one.
/// They are within four units in the last place.
arma::mat vector_exp(arma::mat x);
arma::mat vector_log1p(arma::mat x);

} // namespace melon
