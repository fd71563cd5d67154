#pragma once

#include <melon/figure/figure.hpp>
#include <melon/logistic_regression/comparison.hpp>
#include <melon/logistic_regression/fit.hpp>

#include <armadillo>

#include <vector>

namespace melon::logistic_regression {

struct NamedPath {
    Text name;
    Method method;
    Path path;
};

Text method_name(Method method);

Figure learning_rate_figure(const arma::mat& X, const arma::vec& y, const Fit& best);
Figure overshoot_figure(const Objective& loss, const Path& full, const Path& damped);
/// For a loss of two coefficients: the weight of sugar, and the intercept.
Figure paths_figure(const Objective& loss, const std::vector<NamedPath>& paths);
/// One of those paths, a step at a time. The rows of X are (sugar, 1).
Figure steps_figure(const arma::mat& X, const arma::vec& y, const std::vector<NamedPath>& paths,
                    Method method);
Figure convergence_figure(const std::vector<NamedPath>& paths, double best);
/// `work` has a row for each number of features and a column for each method.
Figure cost_figure(const arma::vec& d, const std::vector<Method>& methods, const arma::mat& work);

} // namespace melon::logistic_regression
