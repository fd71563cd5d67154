#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

namespace melon::basic_form {

/// (3.1): one sample's prediction, term by term.
double f_by_terms(const arma::vec& x, const arma::vec& w, double b);

/// (3.2): the same as an inner product.
double f(const arma::vec& x, const arma::vec& w, double b);

/// (3.2) for every row of a table.
arma::vec predict(const Design& X, const arma::vec& w, double b);

/// Entry (i, j) is what feature j adds to the prediction of row i.
arma::mat shares(const Design& X, const arma::vec& w);

} // namespace melon::basic_form
