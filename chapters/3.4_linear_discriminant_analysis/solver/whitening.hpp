#pragma once

#include <melon/linalg/factor.hpp>
#include <melon/linalg/least_norm.hpp>
#include <melon/linear_discriminant_analysis/solver/summary.hpp>

#include <armadillo>

namespace melon::lda {

/// A table's classes in standard units, u = (x - origin) ∘ scale, where S_w = RᵀR.
struct Whitening {
    arma::vec sizes;
    arma::vec origin; ///< the mean of all rows, rounded
    arma::vec scale;
    arma::vec mean;  ///< of all rows: what that rounding left over
    arma::mat gaps;  ///< μ_i - μ, a column per class; zero if it has no rows
    arma::vec blur;  ///< how far rounding may have moved a mean, in each feature
    Design residual; ///< each row less the mean of its class
    Factor factor;
    LeastNorm
        shorten; ///< in the table's units, where a weak ridge could fit a dependence's rounding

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
Whitening whitening(Summary summary, const Design& design, const arma::uvec& labels, double ridge);

/// Whether to form S_w. With more columns than rows, the rows themselves are the smaller matrix.
bool scatter_pays(arma::uword rows, arma::uword features, double ridge);

} // namespace melon::lda
