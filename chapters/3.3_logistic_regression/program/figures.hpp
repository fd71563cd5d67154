#pragma once

#include <melon/figure/figure.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

namespace melon::logistic_regression {

Figure sigmoid_figure();
Figure weight_figure();
Figure odds_figure();
Figure posterior_figure();
/// The likelihood of β as copies of the table are stacked up.
Figure underflow_figure(const arma::mat& X, const arma::vec& y, const arma::vec& beta);
Figure loss_figure();
/// For a table of two features.
Figure boundary_figure(const Dataset& data, const arma::vec& beta);
Figure separation_figure();
Figure scores_figure(const Dataset& data, const arma::vec& scores, double threshold);

} // namespace melon::logistic_regression
