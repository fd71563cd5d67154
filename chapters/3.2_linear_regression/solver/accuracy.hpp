#pragma once

#include <melon/design/random.hpp>

#include <armadillo>

namespace melon::linear_regression {

/// The correct digits, from 0 to 16, of the worst entry. An entry smaller than its `floor` is measured
/// against that.
double correct_digits(const arma::vec& answer, const arma::vec& exact, const arma::vec& floor);

/// A table of two attributes whose least-squares answer is known exactly.
struct Planted {
    arma::mat attributes;
    arma::vec y;
    arma::vec w_hat;
};

/// The attributes differ by at most 2^-`gap`, for a gap of up to 44. Every residual is ±`residual`.
Planted near_copies(int gap, double residual, Random& random);

struct DigitsByCondition {
    arma::vec kappa;
    arma::mat digits; ///< a row per κ; a column each for (3.11), QR, SVD and the default
};
DigitsByCondition digits_by_condition(double residual, Random random);

} // namespace melon::linear_regression
