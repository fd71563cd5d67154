#include <melon/linear_regression/gradient_descent.hpp>
#include <melon/linear_regression/normal_equations.hpp>

namespace melon::linear_regression {

/// ## Gradient descent (梯度下降法)
///
/// Most models have no closed form, so it is worth learning to find a minimum without one, here where
/// we know the answer. A short step $\eta\boldsymbol v$ changes $E$ by about $\eta\,\nabla
/// E^\top\boldsymbol v = \eta\,\|\nabla E\|\,\|\boldsymbol v\|\cos\theta$, where $\theta$ is the angle
/// between the two. That is greatest along the gradient, which therefore points *uphill*, and least
/// against it.
arma::vec steepest_descent(const Iterate& at) {
    return -at.gradient;
}

/// So we repeat
///
/// $$\hat{\boldsymbol w} \leftarrow \hat{\boldsymbol w} - \eta\,\nabla E(\hat{\boldsymbol w}).$$
///
/// The **learning rate** (学习率) $\eta$ is either fixed, or found afresh at each step by trying lengths
/// until $E$ has fallen enough, which is a **line search** (线搜索). `descend` does either.
Descent gradient_descent(const arma::mat& X, const arma::vec& y, const DescentOptions& options) {
    return descend(squared_error(X, y), X.n_cols, steepest_descent, options);
}

/// How quick is a fixed rate? Let $\boldsymbol e = \hat{\boldsymbol w} - \hat{\boldsymbol w}^*$ be the
/// way still to go. The normal equations let us write $\mathbf X^\top\mathbf X\hat{\boldsymbol w}^*$ for
/// $\mathbf X^\top\boldsymbol y$ in (3.10), so $\nabla E = 2\mathbf X^\top\mathbf X\boldsymbol e = \mathbf
/// H\boldsymbol e$, and a step turns $\boldsymbol e$ into $\boldsymbol e - \eta\mathbf H\boldsymbol e$. Split
/// $\boldsymbol e$ along the eigenvectors of $\mathbf H$. Each step multiplies the part with the
/// eigenvalue $h$ by $1 - \eta h$.
///
/// Every part shrinks if these factors lie between $-1$ and $1$. For independent columns each $h$ is
/// positive, so that needs $0 < \eta < 2/h_{\max}$. The worst factor is least
/// when the two extremes balance, $1 - \eta h_{\min} = -(1 - \eta h_{\max})$, which gives
///
/// $$\eta = \frac{2}{h_{\max} + h_{\min}}, \qquad 1 - \eta h_{\min} = \frac{h_{\max} - h_{\min}}{h_{\max} + h_{\min}}.$$
Rates learning_rates(const arma::mat& X) {
    const arma::vec h = arma::eig_sym(hessian(X));
    const double best = 2 / (h.max() + h.min());
    return {.limit = 2 / h.max(), .best = best, .contraction = 1 - best * h.min()};
}

/// If $h_{\min}$ is far below $h_{\max}$, then $E$ is a long, narrow valley and that factor is nearly
/// 1: the steep direction limits the rate, and the flat one then crawls. Centring the attributes and
/// scaling them to a common size makes the valley rounder. `--method gd` does that first, unless it
/// is given a `--learning-rate`.
///
/// @output gradient-descent
///
/// @figure descent

} // namespace melon::linear_regression
