#include <melon/base/input_error.hpp>
#include <melon/linear_regression/normal_equations.hpp>

#include <memory>

namespace melon::linear_regression {

arma::mat inverse(const arma::mat& A) {
    arma::mat result;
    if (!arma::inv(result, A) || !result.is_finite()) {
        throw InputError("XᵀX is singular once it is rounded to doubles, so (3.11) as printed has "
                         "no answer. Use `default_solver`");
    }
    return result;
}

/// ## Many attributes (多元线性回归)
///
/// With $d$ attributes, $f(\boldsymbol x_i) = \boldsymbol w^\top\boldsymbol x_i + b$ is a hyperplane
/// (超平面). The bias is just the weight of an attribute that is always 1. So we append it to the
/// weights, $\hat{\boldsymbol w} = (\boldsymbol w; b)$, append a 1 to each sample, $\hat{\boldsymbol
/// x}_i = (\boldsymbol x_i; 1)$, and stack the samples as the rows of the **design matrix** (设计矩阵):
///
/// $$\mathbf X = \begin{pmatrix} x_{11} & \cdots & x_{1d} & 1
/// \\ \vdots & & \vdots & \vdots
/// \\ x_{m1} & \cdots & x_{md} & 1 \end{pmatrix}, \qquad
/// \boldsymbol y = \begin{pmatrix} y_1 \\ \vdots \\ y_m \end{pmatrix}.$$
arma::mat augmented(const arma::mat& attributes) {
    return arma::join_rows(attributes, arma::ones(attributes.n_rows));
}

/// Entry $i$ of $\mathbf X\hat{\boldsymbol w}$ is $f(\boldsymbol x_i)$, so $\boldsymbol y - \mathbf
/// X\hat{\boldsymbol w}$ holds all the residuals. A vector's product with itself is the sum of its
/// squares, and (3.4) becomes
///
/// $$\begin{aligned} \hat{\boldsymbol w}^* &= \mathop{\arg\min}\limits_{\hat{\boldsymbol w}} E,
/// \\ E &= (\boldsymbol y - \mathbf X\hat{\boldsymbol w})^\top(\boldsymbol y - \mathbf X\hat{\boldsymbol w}). \end{aligned} \tag{3.9}$$
double E(const arma::mat& X, const arma::vec& y, const arma::vec& w_hat) {
    const arma::vec r = y - X * w_hat;
    return arma::dot(r, r);
}

/// ### The gradient, term by term (逐项求导)
///
/// Multiply out, using $(\mathbf X\hat{\boldsymbol w})^\top = \hat{\boldsymbol w}^\top\mathbf X^\top$.
/// The two middle terms are transposes of each other. Each is a single number, and a number is its own
/// transpose, so they are equal:
///
/// $$\begin{aligned} E &= \boldsymbol y^\top\boldsymbol y - \boldsymbol y^\top\mathbf X\hat{\boldsymbol w} - \hat{\boldsymbol w}^\top\mathbf X^\top\boldsymbol y + \hat{\boldsymbol w}^\top\mathbf X^\top\mathbf X\hat{\boldsymbol w}
/// \\ &= \boldsymbol y^\top\boldsymbol y - 2\,\hat{\boldsymbol w}^\top\mathbf X^\top\boldsymbol y + \hat{\boldsymbol w}^\top\mathbf X^\top\mathbf X\hat{\boldsymbol w}. \end{aligned}$$
double E_by_terms(const arma::mat& X, const arma::vec& y, const arma::vec& w_hat) {
    const arma::mat XtX = X.t() * X;
    return arma::dot(y, y) - 2 * arma::dot(w_hat, X.t() * y) + arma::dot(w_hat, XtX * w_hat);
}

/// The [derivative by a vector](primer.md#matrix-derivatives) is the list of the derivatives by its
/// entries. We write it as a column, the same shape as $\hat{\boldsymbol w}$. Texts that write it as a
/// row get the transpose of every formula below. Take the terms in turn.
///
/// 1. $\boldsymbol y^\top\boldsymbol y$ does not contain $\hat{\boldsymbol w}$, so its derivative is zero.
/// 2. With $\boldsymbol a = \mathbf X^\top\boldsymbol y$, the second is $-2\sum_j \hat w_j a_j$. Its
///    derivative by $\hat w_k$ is $-2a_k$, so its gradient is $-2\mathbf X^\top\boldsymbol y$.
/// 3. With $\mathbf A = \mathbf X^\top\mathbf X$, the third is $\sum_i\sum_j a_{ij}\hat w_i\hat w_j$.
///    Here $\hat w_k$ occurs where $i = k$ and where $j = k$, so by the product rule the derivative is
///    $\sum_j a_{kj}\hat w_j + \sum_i a_{ik}\hat w_i$. Since $\mathbf A^\top = \mathbf X^\top(\mathbf
///    X^\top)^\top = \mathbf A$, the two sums are equal, and the gradient is $2\mathbf A\hat{\boldsymbol w}$.
///
/// Adding them and taking out $2\mathbf X^\top$,
///
/// $$\frac{\partial E}{\partial\hat{\boldsymbol w}} = 2\,\mathbf X^\top(\mathbf X\hat{\boldsymbol w} - \boldsymbol y). \tag{3.10}$$
arma::vec gradient(const arma::mat& X, const arma::vec& y, const arma::vec& w_hat) {
    return 2 * X.t() * (X * w_hat - y);
}

/// Why is a point of zero gradient a minimum, and not a maximum or a saddle? Step away from it by any
/// $\boldsymbol v$. The residuals $\boldsymbol r = \boldsymbol y - \mathbf X\hat{\boldsymbol w}$ become
/// $\boldsymbol r - \mathbf X\boldsymbol v$, and we multiply out as before:
///
/// $$\begin{aligned} E(\hat{\boldsymbol w} + \boldsymbol v) &= \boldsymbol r^\top\boldsymbol r - 2\,\boldsymbol v^\top\mathbf X^\top\boldsymbol r + \|\mathbf X\boldsymbol v\|^2
/// \\ &= E(\hat{\boldsymbol w}) + \boldsymbol v^\top\frac{\partial E}{\partial\hat{\boldsymbol w}} + \|\mathbf X\boldsymbol v\|^2. \end{aligned}$$
///
/// The middle term is zero, and the last is never negative. So no step lowers $E$. The last term is
/// $\frac12\boldsymbol v^\top\mathbf H\boldsymbol v$ for the Hessian (海森矩阵) $\mathbf H = 2\mathbf X^\top\mathbf X$.
arma::mat hessian(const arma::mat& X) {
    return 2 * X.t() * X;
}

/// An optimiser takes the three together.
Objective squared_error(arma::mat X, arma::vec y) {
    const auto data =
        std::make_shared<const std::pair<arma::mat, arma::vec>>(std::move(X), std::move(y));
    return {[data](const arma::vec& w_hat) { return E(data->first, data->second, w_hat); },
            [data](const arma::vec& w_hat) { return gradient(data->first, data->second, w_hat); },
            [data](const arma::vec&) { return hessian(data->first); }};
}

/// ### The normal equations (正规方程)
///
/// Setting (3.10) to zero gives $\mathbf X^\top\mathbf X\hat{\boldsymbol w} = \mathbf X^\top\boldsymbol
/// y$. If $\mathbf X^\top\mathbf X$ has full rank (满秩), we multiply by its inverse on the left:
///
/// $$\hat{\boldsymbol w}^* = (\mathbf X^\top\mathbf X)^{-1}\mathbf X^\top\boldsymbol y. \tag{3.11}$$
arma::vec normal_solution(const arma::mat& XtX, const arma::vec& Xty) {
    return inverse(XtX) * Xty;
}

/// It sees the table only through these two products.
arma::vec closed_form(const arma::mat& X, const arma::vec& y) {
    return normal_solution(X.t() * X, X.t() * y);
}

/// The prediction for a sample is then $\hat{\boldsymbol x}_i^\top\hat{\boldsymbol w}^*$:
///
/// $$f(\hat{\boldsymbol x}_i) = \hat{\boldsymbol x}_i^\top(\mathbf X^\top\mathbf X)^{-1}\mathbf X^\top\boldsymbol y. \tag{3.12}$$
double prediction(const arma::vec& x_hat, const arma::mat& X, const arma::vec& y) {
    return arma::as_scalar(x_hat.t() * inverse(X.t() * X) * X.t() * y);
}

/// @output normal-equations
///
/// ### The fit as a projection (正交投影)
///
/// So far each sample was a point, and the model a plane among the points. There is a second picture,
/// with one axis for each *sample*. In it $\boldsymbol y$ is one point of $\mathbb R^m$, and so is each
/// column of $\mathbf X$. The predictions $\mathbf X\hat{\boldsymbol w}$ are the combinations of the
/// columns, their **column space** (列空间), and $E$ is the squared distance from $\boldsymbol y$.
///
/// The normal equations say $\mathbf X^\top(\boldsymbol y - \mathbf X\hat{\boldsymbol w}^*) = \boldsymbol
/// 0$: the residual is normal, at right angles, to every column. So the fit is the foot of the
/// perpendicular from $\boldsymbol y$. (That right angle belongs to this picture alone. In the first one
/// the residuals are still vertical, and are not distances to the plane.) Stacking (3.12) for all the
/// samples, the fit is $\mathbf P\boldsymbol y$ with
///
/// $$\mathbf P = \mathbf X(\mathbf X^\top\mathbf X)^{-1}\mathbf X^\top.$$
///
/// In $\mathbf P^2$ an $\mathbf X^\top\mathbf X$ meets its inverse, so $\mathbf P^2 = \mathbf P$:
/// projecting twice changes nothing. And the residuals sum to zero, since one column is all ones.
arma::mat hat_matrix(const arma::mat& X) {
    return X * inverse(X.t() * X) * X.t();
}

/// @output fit-as-projection
///
/// @figure projection

} // namespace melon::linear_regression
