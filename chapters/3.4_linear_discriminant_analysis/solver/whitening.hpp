#pragma once

#include <melon/design/scaling.hpp>
#include <melon/linalg/factor.hpp>
#include <melon/linalg/least_norm.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/linear_discriminant_analysis/solver/summary.hpp>

#include <armadillo>

namespace melon::lda {

/// A table's classes in standard units, where S_w = RᵀR.
struct Whitening {
    arma::vec sizes;
    Scaling units;   ///< centred on the mean of all rows, rounded
    arma::vec mean;  ///< of all rows: what that rounding left over
    arma::mat gaps;  ///< μ_i - μ, a column per class; zero if it has no rows
    arma::vec blur;  ///< how far rounding may have moved a mean, in each feature
    Design residual; ///< each row less the mean of its class
    Factor factor;
    /// In the table's units, where a weak ridge could fit a dependence's rounding.
    LeastNorm shorten;

    /// R⁻ᵀ v, for columns v in the range of S_w.
    arma::mat whiten(const arma::mat& v) const;
    /// The shortest w for which wᵀv = zᵀ whiten(v) for all those v.
    arma::mat axes(const arma::mat& z) const;
    /// The orthogonal projection of the gaps on the null space of S_w.
    arma::mat null_part() const;
    /// The divisor that makes S_w a covariance.
    double degrees_of_freedom() const;
};

/// It reads the rows only if S_w is nearly singular, or missing from the summary.
Whitening whitening(Summary summary, const Design& design, const arma::uvec& labels,
                    const FitOptions& options);
Whitening whitening(const Design& design, const arma::uvec& labels, const FitOptions& options);

/// Coordinates z = axesᵀ(x - origin), in which classes are told apart by plain distance.
struct Space {
    arma::mat axes;    ///< a column per coordinate
    arma::mat centres; ///< z of the class means, a column per class
    arma::vec blur;    ///< how far rounding may have moved a point along each
};

struct Solution {
    Space exact; ///< where no class has any scatter. As a rule there is no such axis
    Space noisy; ///< where the pooled covariance is I. It decides what `exact` leaves open
    arma::vec scores_at_origin = {};
};

/// Unlike the public fit, it does not look for wild rows.
Fit fit(const Whitening& whitening, Priors priors);

/// Fills in the labels and probabilities of these rows from their scores, which are the logarithms
/// of the probabilities up to a constant in each row.
void decide(arma::mat scores, arma::span rows, Prediction& prediction);

} // namespace melon::lda
