#include <melon/linear_regression/normal_equations.hpp>

namespace melon::linear_regression {

/// ## How far to trust the weights (标准误差) {#standard-errors}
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

/// ## Choosing the degree (选择多项式的次数) {#degree}
///
/// With $x, x^2, \dots, x^n$ as its attributes, least squares fits a polynomial. One of higher degree always
/// fits the training rows at least as well, so only rows that were left out can say when to stop.
/// **Cross-validation** (交叉验证) splits the rows into groups, called folds, and predicts each fold by a fit
/// to the others. With one row in each fold it is called **leave-one-out** (留一法).
///
/// @output choosing-degree
///
/// @figure degree

} // namespace melon::linear_regression
