#pragma once

#include <melon/figure/figure.hpp>
#include <melon/table/dataset.hpp>

namespace melon::basic_form {

Figure shares_figure(const Dataset& data, const arma::vec& w, double b);

/// The weights before and after feature j is multiplied by c(j).
Figure units_figure(const Dataset& data, const arma::vec& w, const arma::vec& c);

Figure exclusive_or_figure();

} // namespace melon::basic_form
