#include <melon/evaluation/significance.hpp>

#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <cmath>

namespace melon {
namespace {

// A weight over a standard error of zero, or a fraction of a degree of freedom, is no fault.
namespace policies = boost::math::policies;
using Lenient = policies::policy<policies::domain_error<policies::ignore_error>,
                                 policies::overflow_error<policies::ignore_error>>;
using StudentsT = boost::math::students_t_distribution<double, Lenient>;
using FisherF = boost::math::fisher_f_distribution<double, Lenient>;

} // namespace

/// ## Could a weight be zero? (系数的假设检验) {#tests}
///
/// Another data set, collected in the same way, would give another weight $w$. Its [standard
/// error](3.2.md#standard-errors) $s$ says by how much, as a rule. If the true weight is $w_0$, then the
/// **statistic**
///
/// $$t = \frac{w - w_0}{s}$$
///
/// has a known **distribution** (分布): we know how often it falls in each range. In least squares, suppose that
/// the noise has the bell-shaped **normal distribution** (正态分布). Then $t$ has Student's $t$ distribution, a
/// slightly wider bell. Its width depends on the number of rows minus the number of independent columns, the
/// $\nu = m - \operatorname{rank} \mathbf X$ **degrees of freedom** (自由度). In logistic regression
/// the statistic is nearly normal if there are many rows. It is then called $z$, which is not the score,
/// and the test is called the Wald test. The normal distribution is the $t$ distribution with $\nu = \infty$,
/// so one function serves both.
///
/// Put $w_0 = 0$. The **p-value** (p 值) is the chance of a $t$ as far from zero as ours, on either side. A
/// small one says that a true weight of zero would seldom give such data. It is not the chance that the
/// weight is zero, and among twenty useless features one will have $p < 0.05$ on average.
///
/// The 95% **confidence interval** (置信区间) holds every $w_0$ for which the p-value would be at least 0.05. Let
/// $c$ be the size that $|t|$ stays below in 95% of data sets. For the normal distribution it is 1.96.
///
/// @steps $-c \le \frac{w - w_0}{s} \le c$   true for 95% of data sets
/// $-cs \le w - w_0 \le cs$   multiply by $s$, which is positive
/// $cs \ge w_0 - w \ge -cs$   multiply by $-1$, which reverses the inequalities
/// $w + cs \ge w_0 \ge w - cs$   add $w$
CoefficientTests test_coefficients(const arma::vec& estimates, const arma::vec& standard_errors,
                                   std::optional<double> freedom) {
    const StudentsT distribution(freedom.value_or(arma::datum::inf));
    const arma::vec t = estimates / standard_errors;
    arma::vec p = arma::abs(t);
    p.transform([&](double size) { return 2 * cdf(complement(distribution, size)); });
    const double c = quantile(distribution, 0.975);
    return {t, p,
            arma::join_rows(estimates - c * standard_errors, estimates + c * standard_errors)};
}

/// A ridge pulls the weights towards zero on purpose, so these tests do not hold for it.
///
/// **Odds ratios** (几率比). In logistic regression, raise one feature by 1 and keep the others. The score
/// $z$ rises by that feature's weight $w$, and by (3.22) the odds are $e^z$.
///
/// @steps $\frac{\text{odds after}}{\text{odds before}}$
/// $= \frac{e^{z + w}}{e^z}$   by (3.22), twice
/// $= \frac{e^z e^w}{e^z}$   a sum in the exponent is a product
/// $= e^w$   cancel $e^z$
///
/// The exponential is a rising function, so the interval of $e^w$ runs from $e^{w - cs}$ to $e^{w + cs}$. For a
/// level of a text column, "before" is the column's **baseline** level, which has no weight of its own.
///
/// ## Could all the weights be zero? (回归方程的 F 检验) {#f-test}
///
/// In least squares, write $E$ for the sum of squared residuals and $T$ for $\sum_i (y_i - \bar y)^2$, so that
/// $R^2 = 1 - E/T$. Even a useless feature lowers $E$, because its weight fits a little of the noise. Each
/// weight thus uses one of the $m$ degrees of freedom. With $d$ features and an intercept, $E$ has
/// $\nu = m - d - 1$ of them, and $T$ has $\nu + d$. **Adjusted** $R^2$ (调整的决定系数) divides each sum by its own
/// number.
///
/// @steps $R^2_{\text{adj}} = 1 - \frac{E/\nu}{T/(\nu + d)}$   the definition
/// $= 1 - \frac{E}{T} \cdot \frac{\nu + d}{\nu}$   to divide by a fraction, multiply by its reciprocal
/// $= 1 - (1 - R^2)\,\frac{\nu + d}{\nu}$   $E/T = 1 - R^2$
double adjusted_r_squared(double r_squared, double features, double freedom) {
    return 1 - ((1 - r_squared) * (freedom + features) / freedom);
}

/// The features explain $T - E$ with their $d$ degrees of freedom. If all are useless, each of those holds
/// about as much as one of the $\nu$ that are left. So the ratio $F$ is then near 1.
///
/// @steps $F = \frac{(T - E)/d}{E/\nu}$   the definition
/// $= \frac{(1 - E/T)/d}{(E/T)/\nu}$   divide above and below by $T$
/// $= \frac{R^2/d}{(1 - R^2)/\nu}$   $E/T = 1 - R^2$
///
/// With normal noise it has Fisher's $F$ distribution, and its p-value is the chance of a larger one.
FTest f_test(double r_squared, double features, double freedom) {
    const double F = (std::fmax(r_squared, 0) / features) / ((1 - r_squared) / freedom);
    return {F, std::isinf(F) ? 0 : cdf(complement(FisherF(features, freedom), F))};
}

} // namespace melon
