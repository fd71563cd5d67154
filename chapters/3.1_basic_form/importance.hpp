#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

namespace melon::basic_form {

/// The weights that give the same predictions once feature j is multiplied by c(j).
arma::vec weights_in_new_units(const arma::vec& w, const arma::vec& c);

/// Each weight times its feature's standard deviation, which no change of units alters.
arma::vec standardised_weights(const Design& X, const arma::vec& w);

} // namespace melon::basic_form
