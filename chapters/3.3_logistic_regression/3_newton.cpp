#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/newton.hpp>
#include <melon/optimise/newton.hpp>

namespace melon::logistic_regression {

/// ## Slope and curvature (梯度与海森矩阵)
///
/// Sample $i$'s term of (3.27) depends on $\beta$ only through $z_i = \beta^\top \hat x_i$. Its slope in
/// $z_i$ is
///
/// $$-y_i + \frac{e^{z_i}}{1 + e^{z_i}} = -\big(y_i - p_1(\hat x_i; \beta)\big)$$
///
/// by (3.23), and [the gradient](primer.md#matrix-derivatives) of $z_i$ is $\hat x_i$. The chain rule
/// multiplies the two. A sum of rows of $X$, each times a number, is $X^\top$ times the vector of
/// those numbers. So, with $y$ and $p_1$ as vectors that have an entry for each sample,
///
/// $$\frac{\partial \ell(\beta)}{\partial \beta} = -\sum_{i=1}^m \hat x_i \big(y_i - p_1(\hat x_i; \beta)\big)
/// = -X^\top (y - p_1). \tag{3.30}$$
arma::vec gradient(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    return -X.t() * (y - p1(X, beta));
}

/// Compare (3.10): each sample again pulls with its features times its residual. But $p_1$ is not
/// linear in $\beta$, so setting this to zero gives no formula for $\beta$, and we shall have to iterate.
///
/// Differentiate once more. Only $p_1 = \sigma(z_i)$ depends on $\beta$. Its slope in $z_i$ is
/// $p_1 (1 - p_1)$, and the derivative of $z_i$ by the *row* $\beta^\top$ is the row $\hat x_i^\top$. So the
/// **Hessian** is a sum of outer products, or $X^\top X$ with a weight on each row:
///
/// $$\frac{\partial^2 \ell(\beta)}{\partial \beta\, \partial \beta^\top}
/// = \sum_{i=1}^m \hat x_i \hat x_i^\top\, p_1(\hat x_i; \beta) \big(1 - p_1(\hat x_i; \beta)\big). \tag{3.31}$$
arma::mat hessian(const arma::mat& X, const arma::vec& beta) {
    const arma::vec p = p1(X, beta);
    return X.t() * arma::diagmat(p % (1 - p)) * X;
}

/// The loss and its two derivatives together are the *objective* that an optimiser is given.
Objective printed_loss(const arma::mat& X, const arma::vec& y) {
    return {.value = [=](const arma::vec& beta) { return loss(X, y, beta); },
            .gradient = [=](const arma::vec& beta) { return gradient(X, y, beta); },
            .hessian = [=](const arma::vec& beta) { return hessian(X, beta); }};
}

/// Call the gradient $g$ and the Hessian $H$. For any direction $v$,
///
/// $$v^\top H v = \sum_i p_1 (1 - p_1)\, (\hat x_i^\top v)^2 \ge 0,$$
///
/// so the loss is [convex](primer.md#convexity), and any point where $g = 0$ is a global minimum. If
/// the columns of $X$ are independent, every $v \ne 0$ has some $\hat x_i^\top v \ne 0$. The
/// inequality is then strict, and there is at most one such point. It is the *loss* that is convex.
/// The sigmoid is not, as [exercise 3.2](exercises.md#exercise-3.2) shows.
///
/// ## Finding the minimum (求解最优参数)
///
/// The most likely model is the one with the least loss:
///
/// $$\beta^* = \arg\min_\beta \ell(\beta). \tag{3.28}$$
///
/// Every method here starts somewhere, picks a direction, moves along it, and repeats. They differ only
/// in the direction.
Descent argmin(const arma::mat& X, const arma::vec& y, const Direction& direction,
               const DescentOptions& options) {
    return descend(printed_loss(X, y), X.n_cols, direction, options);
}

/// ### Gradient descent (梯度下降法)
///
/// The gradient points *uphill*, so [gradient descent](3.2.md) goes against it:
/// $\beta \leftarrow \beta - \eta\, g$, with a **learning rate** (学习率) $\eta$. The gradient is zero
/// at the minimum and $H$ is its derivative, so nearby $g \approx H (\beta - \beta^*)$. Each step
/// therefore multiplies the error $\beta - \beta^*$ by $I - \eta H$. Along an eigenvector of $H$ with
/// eigenvalue $\lambda$, that is the number $1 - \eta\lambda$. The error shrinks only if this lies
/// between $-1$ and 1 for every eigenvalue, that is, if $\eta < 2 / \lambda_{\max}$.
double largest_stable_rate(const arma::mat& X, const arma::vec& beta) {
    return 2 / arma::eig_sym(arma::symmatu(hessian(X, beta))).max();
}

/// The most curved direction thus limits the rate. The flattest decides how long we wait: each step
/// leaves the share $1 - \eta\lambda_{\min}$ of its error, and that is nearly all.
///
/// @output learning-rate
///
/// @figure learning-rate
///
/// ### Newton's method (牛顿法)
///
/// Newton's method uses the curvature as well. Let $\beta^t$ be the point reached after $t$ steps,
/// and replace the loss near it by its [Taylor parabola](primer.md#matrix-derivatives),
///
/// $$\ell(\beta^t + \delta) \approx \ell(\beta^t) + g^\top \delta + \tfrac12\, \delta^\top H \delta.$$
///
/// The parabola's gradient in $\delta$ is $g + H\delta$, which vanishes at $\delta = -H^{-1} g$. Jump there:
///
/// $$\beta^{t+1} = \beta^t - \Big(\frac{\partial^2 \ell(\beta)}{\partial \beta\, \partial \beta^\top}\Big)^{-1}
/// \frac{\partial \ell(\beta)}{\partial \beta}. \tag{3.29}$$
arma::vec newton_update(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    const arma::mat H_inverse = arma::inv(hessian(X, beta));
    return beta - H_inverse * gradient(X, y, beta);
}

/// $H^{-1}$ is more than a clever learning rate. It divides the gradient's part along *each*
/// eigenvector by that eigenvector's own $\lambda$, so it changes the direction as well as the
/// length.
///
/// Where we land the parabola's gradient is zero, and the true one differs from it only by a term in
/// $\lVert\delta\rVert^2$. Near the minimum, $\delta$ is about as long as the old error, and the
/// gradient is proportional to the new one. So each step squares the error, up to a constant factor,
/// and the number of correct digits doubles.
///
/// @output newton-method
///
/// @figure boundary
///
/// Far from the minimum the parabola is a poor guide. Where the model is confident, $p_1(1 - p_1)$ is
/// tiny, the parabola is almost flat, and its bottom is far beyond the loss's. A full step can then make
/// things worse, and the next worse still, although the loss is convex.
///
/// @output overshoot
///
/// @figure overshoot
///
/// The *direction* is still good. The slope along it is $g^\top \delta = -g^\top H^{-1} g$, which is
/// negative since $H$ is positive definite. So a short enough step always goes down, and a **line
/// search** (线搜索) finds one by trying ever shorter steps. This is the damped Newton method. It finds
/// $\delta$ without an inverse: with $H = R^\top R$ and $R$ triangular, solve $R^\top u = g$, and
/// then $R\delta = -u$.
Direction newton_direction(const Objective& objective) {
    return [hessian_at = objective.hessian](const Iterate& at) -> arma::vec {
        return -nudged_cholesky(hessian_at(at.point)).solve(at.gradient);
    };
}

} // namespace melon::logistic_regression
