#include <melon/linalg/triangle.hpp>
#include <melon/linear_regression/solver/statistics.hpp>

#include <cmath>

namespace melon::linear_regression {
namespace {

/// ## How far to trust the weights (标准误差)
///
/// Suppose that $\boldsymbol y = \mathbf X\hat{\boldsymbol w}_{\text{true}} + \boldsymbol\varepsilon$,
/// where the noises $\varepsilon_i$ are independent, with mean 0 and variance $\sigma^2$. Putting this
/// into (3.11) gives $\hat{\boldsymbol w}^* - \hat{\boldsymbol w}_{\text{true}} = \mathbf
/// A\boldsymbol\varepsilon$ with $\mathbf A = (\mathbf X^\top\mathbf X)^{-1}\mathbf X^\top$. So the
/// weights are right on average. Their covariance matrix is the expected product of this error with its
/// own transpose. Independence makes $\mathbb E[\boldsymbol\varepsilon\boldsymbol\varepsilon^\top] =
/// \sigma^2\mathbf I$, so
///
/// $$\mathbb E[\mathbf A\boldsymbol\varepsilon\boldsymbol\varepsilon^\top\mathbf A^\top] = \sigma^2\mathbf A\mathbf A^\top = \sigma^2(\mathbf X^\top\mathbf X)^{-1}.$$
///
/// The square roots of its diagonal are the **standard errors** (标准误差): how much each weight would
/// vary if the targets were measured afresh.
///
/// @fold Standard errors from the solver's triangle
///
/// With the centred columns $\mathbf Z$ for $\mathbf X$, the covariance of $\boldsymbol w$ is
/// $\sigma^2\mathbf R^{-1}\mathbf R^{-\top}$, so its standard errors are $\sigma$ times the lengths of
/// the rows of $\mathbf R^{-1}$. The intercept $\bar y - \bar{\boldsymbol x}^\top\boldsymbol w$ gets the
/// row $-\bar{\boldsymbol x}^\top\mathbf R^{-1}$, and a variance of $\sigma^2/m$ from $\bar y$, which is
/// uncorrelated with $\boldsymbol w$ because the centred columns sum to zero.
arma::vec errors_per_sigma(const CentredSystem& system, bool intercept) {
    const arma::uword d = system.centre().n_elem;
    const Factor& factor = system.factor();
    arma::mat rows(d + 1, d);
    rows.rows(factor.independent) = invert_triangle(factor.R);
    rows.row(d) = -forward_substitute(factor.R, system.centre()(factor.independent)).t();
    arma::vec variance =
        arma::sum(arma::square(system.basis().rounded_weights(std::move(rows))), 1);
    variance(d) += 1 / system.total_weight();
    return arma::sqrt(variance.head(intercept ? d + 1 : d));
}

/// @unfold

} // namespace

/// We do not know $\sigma$, but the residual is the noise projected on to the
/// $m - \operatorname{rank}\mathbf X$ directions orthogonal to the columns, each of which carries a
/// variance of $\sigma^2$. So $E/(m - \operatorname{rank}\mathbf X)$ estimates $\sigma^2$. And
/// $R^2 = 1 - E/\sum_i(y_i - \bar y)^2$ is the share of the target's variation that the model
/// explains.
///
/// @fold Collecting the statistics
Statistics statistics(const CentredSystem& system, double error, const FitOptions& options) {
    Statistics result{.rank = system.rank() + (options.intercept ? 1 : 0)};
    if (system.squares_of_y() > 0) {
        result.r_squared = 1 - (error / system.squares_of_y());
    }
    const double freedom = system.total_weight() - static_cast<double>(result.rank);
    if (freedom > 0) {
        const double sigma = std::sqrt(error / freedom);
        result.residual_sd = sigma;
        if (options.ridge == 0 && system.entangled().is_empty()) {
            result.standard_errors = sigma * errors_per_sigma(system, options.intercept);
        }
    }
    return result;
}
/// @unfold

} // namespace melon::linear_regression
