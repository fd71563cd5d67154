#pragma once

#include <melon/figure/figure.hpp>
#include <melon/logistic_regression/comparison.hpp>

#include <armadillo>

#include <vector>

namespace melon::logistic_regression {

struct NamedPath {
    Text name;
    Path path;
};

Text method_name(Method method);

Figure learning_rate_figure(const std::vector<NamedPath>& paths);
Figure overshoot_figure(const Objective& loss, const Path& full, const Path& damped);
/// For a loss of two coefficients: the weight of sugar, and the intercept.
Figure paths_figure(const Objective& loss, const std::vector<NamedPath>& paths);
Figure convergence_figure(const std::vector<NamedPath>& paths, double best);
/// `work` has a row for each number of features and a column for each method.
Figure cost_figure(const arma::vec& d, const std::vector<Method>& methods, const arma::mat& work);

} // namespace melon::logistic_regression
