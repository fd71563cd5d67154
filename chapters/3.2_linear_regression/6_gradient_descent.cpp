#include <melon/linear_regression/gradient_descent.hpp>
#include <melon/linear_regression/normal_equations.hpp>

namespace melon::linear_regression {

/// ## Gradient descent (梯度下降法)
///
/// A formula for the minimiser, such as (3.11), is called a *closed form*. Most models have none. So we learn to
/// find a minimum without one, and practise on a problem whose answer we know.
/// Think of $E$ as a landscape. Its gradient $\nabla E$, which is (3.10), [points straight
/// uphill](primer.md#taylor). So a short step against it goes down.
arma::vec steepest_descent(const Iterate& at) {
    return -at.gradient;
}

/// We start anywhere, and repeat such steps. If $\hat{\boldsymbol w}^t$ is the point after $t$ of them, where
/// $t$ is a counter and not a power, the next is
///
/// $$\hat{\boldsymbol w}^{t+1} = \hat{\boldsymbol w}^t - \eta\,\nabla E(\hat{\boldsymbol w}^t).$$
///
/// The **learning rate** (学习率) $\eta$ sets the length of the step. It is either fixed, or found afresh at
/// each step by trying lengths until $E$ has fallen enough, which is a **line search** (线搜索). `descend` does
/// either.
Descent gradient_descent(const arma::mat& X, const arma::vec& y, const DescentOptions& options) {
    return descend(squared_error(X, y), X.n_cols, steepest_descent, options);
}

/// Here is one step for the points $(1, 2)$, $(2, 7)$ and $(3, 6)$, from $\hat{\boldsymbol w}^t = (0; 0)$
/// with $\eta = 0.05$:
///
/// @steps $\nabla E(\hat{\boldsymbol w}^t) = -2\,\mathbf X^\top \boldsymbol y = (-68; -30)$
///     by (3.10), since $\mathbf X \hat{\boldsymbol w}^t$ is zero
/// $\hat{\boldsymbol w}^{t+1} = (0; 0) - 0.05 \cdot (-68; -30) = (3.4; 1.5)$
///     step against the gradient
///
/// That goes beyond the answer $(2; 1)$, but ends nearer to it than the start was. With too large a rate each
/// step lands further away than the last, and with too small a rate we need very many steps.
///
/// @figure learning-rate
///
/// ### Optional: the best learning rate (选读：最优学习率) {#best-rate}
///
/// Let $\boldsymbol v = \hat{\boldsymbol w}^t - \hat{\boldsymbol w}^*$ be the error of the current point, and
/// $\mathbf H = 2 \mathbf X^\top \mathbf X$ the Hessian. After one step the error is
///
/// @steps $\hat{\boldsymbol w}^{t+1} - \hat{\boldsymbol w}^*$
/// $= \boldsymbol v - \eta\,(2\,\mathbf X^\top \mathbf X \hat{\boldsymbol w}^t - 2\,\mathbf X^\top \boldsymbol y)$
///     put in the step, with (3.10)
/// $= \boldsymbol v - \eta\,(2\,\mathbf X^\top \mathbf X \hat{\boldsymbol w}^t - 2\,\mathbf X^\top \mathbf X \hat{\boldsymbol w}^*)$
///     $\hat{\boldsymbol w}^*$ satisfies the normal equations
/// $= \boldsymbol v - \eta \mathbf H \boldsymbol v$
///     take out $2 \mathbf X^\top \mathbf X$
///
/// Split $\boldsymbol v$ along the [eigenvectors](primer.md#eigenvalues) of $\mathbf H$. Each step multiplies
/// the part with the eigenvalue $h$ by $1 - \eta h$.
///
/// Every part shrinks if these factors lie between $-1$ and $1$. For independent columns each $h$ is
/// positive, so that needs $0 < \eta < 2/h_{\max}$. The worst factor is least when the two extremes balance:
///
/// @steps $1 - \eta h_{\min} = -(1 - \eta h_{\max})$
///     equal sizes, opposite signs
/// $2 = \eta\,(h_{\max} + h_{\min})$
///     collect the terms with $\eta$
/// $\eta = \frac{2}{h_{\max} + h_{\min}}$
///     divide by the bracket
/// $1 - \eta h_{\min} = \frac{h_{\max} - h_{\min}}{h_{\max} + h_{\min}}$
///     put that into the worst factor
Rates learning_rates(const arma::mat& X) {
    const arma::vec h = arma::eig_sym(hessian(X));
    const double best = 2 / (h.max() + h.min());
    return {.limit = 2 / h.max(), .best = best, .contraction = 1 - best * h.min()};
}

/// If $h_{\min}$ is far below $h_{\max}$, then $E$ is a long, narrow valley and that factor is nearly 1: the
/// steep direction limits the rate, and progress along the flat one is then slow. Centring the attributes,
/// which is subtracting their means, and scaling them to a common size makes the valley rounder. `--method gd`
/// does that first, unless it is given a `--learning-rate`.
///
/// @output gradient-descent
///
/// @figure descent

} // namespace melon::linear_regression
