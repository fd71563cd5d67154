#pragma once

#include <armadillo>

#include <optional>

namespace melon {

/// Whether each coefficient could be zero. One whose standard error is NaN has NaN throughout.
struct CoefficientTests {
    arma::vec statistics; ///< t, or z
    arma::vec p_values;   ///< two-sided
    arma::mat intervals;  ///< a row each: the two ends of its 95% interval
};

/// By Student's t with so many degrees of freedom, or without them by the normal distribution.
CoefficientTests test_coefficients(const arma::vec& estimates, const arma::vec& standard_errors,
                                   std::optional<double> freedom = {});

/// `features` counts the independent ones, and `freedom` is the rows less all the coefficients.
double adjusted_r_squared(double r_squared, double features, double freedom);

/// Whether all the weights of least squares could be zero at once.
struct FTest {
    double statistic;
    double p_value;
};
FTest f_test(double r_squared, double features, double freedom);

} // namespace melon
