#include <melon/linear_regression/generalised.hpp>
#include <melon/linear_regression/gradient_descent.hpp>
#include <melon/linear_regression/normal_equations.hpp>

namespace melon::linear_regression {

/// ## Beyond a straight line (广义线性模型)
///
/// In this part `X` holds the attributes alone, without the column of ones. Up to now the linear
/// function has aimed at the target itself:
///
/// $$y = \boldsymbol w^\top\boldsymbol x + b. \tag{3.13}$$
arma::vec linear_model(const arma::mat& X, const arma::vec& w, double b) {
    return X * w + b;
}

/// One more unit of $x_j$ then *adds* $w_j$ to $y$. Populations and prices tend to be *multiplied*
/// instead. The logarithm turns a product into a sum, so we let the linear function aim at $\ln y$:
///
/// $$\ln y = \boldsymbol w^\top\boldsymbol x + b. \tag{3.14}$$
///
/// This is **log-linear regression** (对数线性回归). Fitting it needs nothing new: it is (3.11) with
/// $\ln y_i$ for $y_i$, which must be positive.
arma::vec log_linear_fit(const arma::mat& X, const arma::vec& y) {
    return closed_form(augmented(X), arma::log(y));
}

/// To predict, [undo the logarithm](primer.md#logarithms): $y = e^{\boldsymbol w^\top \boldsymbol x + b}$.
/// That is not linear in $\boldsymbol x$. One more unit of $x_j$ adds $w_j$ to the exponent, and so
/// multiplies $y$ by $e^{w_j}$.
///
/// @figure log-linear
///
/// Any smooth function $g$ that only rises, or only falls, can take the logarithm's place. It has an inverse
/// $g^{-1}$, the function that undoes it (反函数), which is not $1/g$. Applying that to both sides of
/// $g(y) = \boldsymbol w^\top \boldsymbol x + b$ gives the **generalised linear model** with the **link
/// function** (联系函数) $g$:
///
/// $$y = g^{-1}(\boldsymbol w^\top\boldsymbol x + b). \tag{3.15}$$
arma::vec generalised_model(const arma::mat& X, const arma::vec& w, double b,
                            const std::function<double(double)>& g_inverse) {
    return linear_model(X, w, b).transform(g_inverse);
}

/// The link $g(y) = y$ gives (3.13), and $g(y) = \ln y$ gives (3.14). Next, [section 3.3](3.3.md) chooses a
/// $g^{-1}$ whose values lie between 0 and 1.
///
/// ### Optional: two ways to use a logarithm (选读：两种对数模型) {#two-logarithms}
///
/// (3.15) gives the shape of the curve, and not how misses are counted. Least squares on $\ln y$ counts
/// *ratios*: to predict 1 when the target is 2 is as bad as to predict 100 when it is 200. What statistics
/// packages call a Gaussian model with a log link counts differences in $y$ itself. With
/// $\mu_i = e^{\hat{\boldsymbol w}^\top \hat{\boldsymbol x}_i}$, it minimises $\sum_i (y_i - \mu_i)^2$. The
/// gradient is
///
/// @steps $\frac{\partial}{\partial \hat{\boldsymbol w}} \sum_i (y_i - \mu_i)^2$
/// $= \sum_i 2\,(\mu_i - y_i)\,\frac{\partial \mu_i}{\partial \hat{\boldsymbol w}}$
///     the [chain rule](primer.md#chain-rule)
/// $= 2\sum_i (\mu_i - y_i)\,\mu_i\,\hat{\boldsymbol x}_i$
///     the [chain rule again](primer.md#vector-chain-rule): the exponential is its own derivative
///
/// No formula says where that vanishes, so we walk downhill from the first fit, by the method that comes next.
arma::vec log_link_fit(const arma::mat& X, const arma::vec& y) {
    const arma::mat X_hat = augmented(X);
    const auto mu = [&](const arma::vec& w_hat) -> arma::vec { return arma::exp(X_hat * w_hat); };
    const Objective error{
        [&](const arma::vec& w_hat) { return arma::accu(arma::square(y - mu(w_hat))); },
        [&](const arma::vec& w_hat) -> arma::vec {
            return 2 * X_hat.t() * ((mu(w_hat) - y) % mu(w_hat));
        }};
    return descend(error, X_hat.n_cols, steepest_descent, {.start = log_linear_fit(X, y)})
        .last.point;
}

/// For the melons' sugar against their density, the slope is 0.6718 by the first way and 0.7378 by the
/// second. `--link log` is the first, as in the book.
///
/// @output log-linear-regression

} // namespace melon::linear_regression
