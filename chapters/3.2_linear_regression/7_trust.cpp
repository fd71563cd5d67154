#include <melon/linear_regression/normal_equations.hpp>

namespace melon::linear_regression {

/// ## Optional: how far to trust the weights (选读：标准误差) {#standard-errors}
///
/// Suppose that $\boldsymbol y = \mathbf X\hat{\boldsymbol w}_{\mathrm{true}} + \boldsymbol\varepsilon$,
/// where the noises $\varepsilon_i$ are independent, with mean 0 and variance $\sigma^2$. Write
/// $\mathbf A = (\mathbf X^\top \mathbf X)^{-1} \mathbf X^\top$.
///
/// @steps $\hat{\boldsymbol w}^* = \mathbf A \boldsymbol y$
///     by (3.11)
/// $= \mathbf A \mathbf X \hat{\boldsymbol w}_{\mathrm{true}} + \mathbf A \boldsymbol\varepsilon$
///     put in $\boldsymbol y$, and multiply out
/// $= \hat{\boldsymbol w}_{\mathrm{true}} + \mathbf A \boldsymbol\varepsilon$
///     $\mathbf A \mathbf X = \mathbf I$
///
/// So the weights are right on average. Their covariance matrix is the [expected
/// value](primer.md#probability) of the error times its own transpose,
/// $\mathbf A \boldsymbol\varepsilon \boldsymbol\varepsilon^\top \mathbf A^\top$. The noises are independent,
/// so $\boldsymbol\varepsilon \boldsymbol\varepsilon^\top$ has the expected value $\sigma^2 \mathbf I$. That
/// leaves
///
/// @steps $\sigma^2 \mathbf A \mathbf A^\top$
/// $= \sigma^2 (\mathbf X^\top \mathbf X)^{-1} \mathbf X^\top \mathbf X (\mathbf X^\top \mathbf X)^{-1}$
///     [transposing](primer.md#transposes) reverses a product, and the inverse is symmetric
/// $= \sigma^2 (\mathbf X^\top \mathbf X)^{-1}$
///     $\mathbf X^\top \mathbf X$ and its inverse cancel
///
/// The square roots of its diagonal are the **standard errors** (标准误差): how much each weight would
/// vary if the targets were measured afresh.
///
/// We do not know $\sigma$, but the residual is the noise projected on to the
/// $m - \operatorname{rank}\mathbf X$ directions orthogonal to the columns, each of which carries a
/// variance of $\sigma^2$. So $E/(m - \operatorname{rank}\mathbf X)$ estimates $\sigma^2$. And
/// $R^2 = 1 - E/\sum_i(y_i - \bar y)^2$ is the share of the target's variation that the model
/// explains.
arma::vec standard_errors(const arma::mat& X, const arma::vec& y) {
    const double sigma_squared =
        E(X, y, closed_form(X, y)) / static_cast<double>(X.n_rows - X.n_cols);
    return arma::sqrt(sigma_squared * arma::diagvec(inverse(X.t() * X)));
}

/// ## Optional: choosing the degree (选读：选择多项式的次数) {#degree}
///
/// With $x, x^2, \dots, x^n$ as its attributes, least squares fits a polynomial. One of higher degree always
/// fits the training rows at least as well, so only rows that were left out can say when to stop.
/// **Cross-validation** (交叉验证) splits the rows into groups, called folds, and predicts each fold by a fit
/// to the others. With one row in each fold it is called **leave-one-out** (留一法).
///
/// @output choosing-degree
///
/// @figure degree
///
/// A ridge is another way to stop: it keeps all the powers, and makes their weights small.
///
/// @figure shrinkage

} // namespace melon::linear_regression
