#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/newton.hpp>
#include <melon/optimise/newton.hpp>

namespace melon::logistic_regression {

/// ## Slope and curvature (梯度与海森矩阵)
///
/// To find the least loss we need its gradient. Sample $i$'s term of (3.27) depends on $\boldsymbol\beta$
/// only through the score $z_i = \boldsymbol\beta^\top \hat{\boldsymbol x}_i$. So we first differentiate by
/// that one number:
///
/// @steps $\frac{\partial}{\partial z_i} \big(-y_i z_i + \ln(1 + e^{z_i})\big)$
/// $= -y_i + \frac{1}{1 + e^{z_i}} \cdot e^{z_i}$   the [chain rule](primer.md#chain-rule): $\ln u$ has the
///                                                  derivative $u'/u$
/// $= -y_i + p_i$                                   by (3.23)
/// $\frac{\partial \ell(\boldsymbol\beta)}{\partial \boldsymbol\beta} = \sum_i \frac{\partial z_i}{\partial \boldsymbol\beta} (-y_i + p_i)$
///     now differentiate by $\boldsymbol\beta$, term by term, with the [chain rule](primer.md#vector-chain-rule)
/// $= \sum_i \hat{\boldsymbol x}_i\,(-y_i + p_i)$
///     [the gradient](primer.md#matrix-derivatives) of $\boldsymbol\beta^\top \hat{\boldsymbol x}_i$ is
///     $\hat{\boldsymbol x}_i$
/// $= -\sum_i \hat{\boldsymbol x}_i\,(y_i - p_i)$
///     take out the minus sign
/// $= -\mathbf X^\top (\boldsymbol y - \boldsymbol p)$
///     the $\hat{\boldsymbol x}_i$ are the columns of $\mathbf X^\top$, and a matrix times a vector
///     multiplies each column by one entry and adds the results. The vectors $\boldsymbol y$ and
///     $\boldsymbol p$ hold all the $y_i$ and $p_i$
///
/// The code uses the last form. In the book's letters it is
///
/// $$\frac{\partial \ell(\boldsymbol\beta)}{\partial \boldsymbol\beta} = -\sum_{i=1}^m \hat{\boldsymbol x}_i \big(y_i - p_1(\hat{\boldsymbol x}_i; \boldsymbol\beta)\big). \tag{3.30}$$
arma::vec gradient(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    return -X.t() * (y - p1(X, beta));
}

/// As in (3.10), each sample subtracts its features times its residual, here $y_i - p_i$. But $p_i$ is not linear in
/// $\boldsymbol\beta$, so setting this to zero gives no formula for $\boldsymbol\beta$. We shall have to
/// approach the answer step by step.
///
/// Differentiating the gradient by the *row* $\boldsymbol\beta^\top$ gives the [Hessian](primer.md#layouts),
/// the matrix of all second derivatives:
///
/// @steps $\frac{\partial}{\partial \boldsymbol\beta^\top} \Big(-\sum_i \hat{\boldsymbol x}_i\,(y_i - p_i)\Big)$
/// $= \sum_i \hat{\boldsymbol x}_i\,\frac{\partial p_i}{\partial \boldsymbol\beta^\top}$
///     only $p_i$ depends on $\boldsymbol\beta$, and the two minus signs cancel
/// $= \sum_i \hat{\boldsymbol x}_i\,\frac{\partial p_i}{\partial z_i} \frac{\partial z_i}{\partial \boldsymbol\beta^\top}$
///     the [chain rule](primer.md#chain-rule)
/// $= \sum_i \hat{\boldsymbol x}_i\,p_i\,(1 - p_i)\,\frac{\partial z_i}{\partial \boldsymbol\beta^\top}$
///     $p_i = \sigma(z_i)$, whose slope we found under (3.17)
/// $= \sum_i \hat{\boldsymbol x}_i\,p_i\,(1 - p_i)\,\hat{\boldsymbol x}_i^\top$
///     the gradient of $z_i$, as a row
///
/// The number $p_i\,(1 - p_i)$ may move to the end. That leaves a sum of [outer
/// products](primer.md#products), each with a weight. Without the weights it would be $\mathbf X^\top \mathbf X$,
/// because entry $(j, k)$ of both is column $j$ of $\mathbf X$ times column $k$. With them it is
///
/// $$\begin{aligned} &\frac{\partial^2 \ell(\boldsymbol\beta)}{\partial \boldsymbol\beta\,\partial \boldsymbol\beta^\top}
/// \\ &= \sum_{i=1}^m \hat{\boldsymbol x}_i \hat{\boldsymbol x}_i^\top\,p_1(\hat{\boldsymbol x}_i; \boldsymbol\beta) \big(1 - p_1(\hat{\boldsymbol x}_i; \boldsymbol\beta)\big). \end{aligned} \tag{3.31}$$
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

/// Call the gradient $\boldsymbol g$ and the Hessian $\mathbf H$. For example, take four samples with
/// $x = 0, 1, 2, 3$ and the labels $0, 1, 0, 1$. At $\boldsymbol\beta = (0; 0)$ every score is 0, and every
/// $p_i$ is $\frac12$. The $\hat{\boldsymbol x}_i$ are $(0; 1)$, $(1; 1)$, $(2; 1)$ and $(3; 1)$. In (3.30)
/// each is multiplied by $p_i - y_i$, which is $\frac12$, $-\frac12$, $\frac12$ and $-\frac12$ in turn. In
/// (3.31) each outer product has the rows $(x_i^2, x_i)$ and $(x_i, 1)$, and the weight
/// $\frac12 \cdot \frac12$. So
///
/// $$\begin{aligned} \boldsymbol g &= \frac12 \begin{pmatrix} 0 - 1 + 2 - 3 \\ 1 - 1 + 1 - 1 \end{pmatrix} = \begin{pmatrix} -1 \\ 0 \end{pmatrix},
/// \\ \mathbf H &= \frac14 \begin{pmatrix} 0 + 1 + 4 + 9 & 0 + 1 + 2 + 3 \\ 0 + 1 + 2 + 3 & 1 + 1 + 1 + 1 \end{pmatrix}. \end{aligned}$$
///
/// The loss never bends downwards. Its [curvature](primer.md#taylor) along a direction $\boldsymbol v$ is
/// $\boldsymbol v^\top \mathbf H \boldsymbol v$, and for any data and any $\boldsymbol v$,
///
/// @steps $\boldsymbol v^\top \mathbf H \boldsymbol v = \sum_i p_i\,(1 - p_i)\,\boldsymbol v^\top \hat{\boldsymbol x}_i \hat{\boldsymbol x}_i^\top \boldsymbol v$
///     by (3.31)
/// $= \sum_i p_i\,(1 - p_i)\,(\hat{\boldsymbol x}_i^\top \boldsymbol v)^2$
///     $\boldsymbol v^\top \hat{\boldsymbol x}_i$ and $\hat{\boldsymbol x}_i^\top \boldsymbol v$ are the same
///     number
/// $\ge 0$
///     $p_i$ and $1 - p_i$ are positive, and a square is never negative
///
/// So the loss is [convex](primer.md#convexity), and any point where $\boldsymbol g = \boldsymbol 0$ is a
/// global minimum. If the columns of $\mathbf X$ are independent, every $\boldsymbol v \ne \boldsymbol 0$ has
/// some $\hat{\boldsymbol x}_i^\top \boldsymbol v \ne 0$. The inequality is then strict, and there is at most
/// one such point. It is the *loss* that is convex. The sigmoid is not, as [exercise
/// 3.2](exercises.md#exercise-3.2) shows.
///
/// ## Finding the minimum (求解最优参数)
///
/// The most likely model is the one with the least loss:
///
/// $$\boldsymbol\beta^* = \mathop{\arg\min}\limits_{\boldsymbol\beta} \ell(\boldsymbol\beta). \tag{3.28}$$
///
/// Every method here starts somewhere, picks a direction, moves along it, and repeats. They differ only
/// in the direction.
Descent argmin(const arma::mat& X, const arma::vec& y, const Direction& direction,
               const DescentOptions& options) {
    return descend(printed_loss(X, y), X.n_cols, direction, options);
}

/// ### Gradient descent (梯度下降法)
///
/// The gradient points *uphill*, so [gradient descent](3.2.md) goes against it. If $\boldsymbol\beta^t$ is
/// the point reached after $t$ steps, and $\eta$ is the **learning rate** (学习率), the next point is
///
/// $$\boldsymbol\beta^{t+1} = \boldsymbol\beta^t - \eta\,\boldsymbol g.$$
///
/// For our four samples, from $(0; 0)$ with $\eta = 0.1$:
///
/// @steps $\ell((0; 0)) = 4 \ln 2 \approx 2.773$
///     by (3.27): every score is 0, so each of the four terms is $\ln(1 + e^0) = \ln 2$
/// $\boldsymbol\beta^{t+1} = (0; 0) - 0.1 \cdot (-1; 0) = (0.1; 0)$
///     step against the gradient
/// $\ell(\boldsymbol\beta^{t+1}) \approx 2.690$
///     the loss has fallen a little
///
/// A larger rate would go further, but [too large a rate](#largest-rate) jumps across the minimum and climbs
/// the other side.
///
/// @figure descent-steps
///
/// ### Newton's method (牛顿法)
///
/// Newton's method uses the curvature to choose the step. Near $\boldsymbol\beta^t$ the loss is almost its
/// [Taylor parabola](primer.md#taylor), and we can solve for the lowest point of a parabola. For a step
/// $\boldsymbol\delta$,
///
/// @steps $\ell(\boldsymbol\beta^t + \boldsymbol\delta) \approx \ell(\boldsymbol\beta^t) + \boldsymbol g^\top \boldsymbol\delta + \frac12 \boldsymbol\delta^\top \mathbf H \boldsymbol\delta$
///     with $\boldsymbol g$ and $\mathbf H$ taken at $\boldsymbol\beta^t$
/// $\frac{\partial}{\partial \boldsymbol\delta} \big(\boldsymbol g^\top \boldsymbol\delta + \frac12 \boldsymbol\delta^\top \mathbf H \boldsymbol\delta\big) = \boldsymbol g + \mathbf H \boldsymbol\delta$
///     [the gradients](primer.md#matrix-derivatives) of a linear and a quadratic function, with $\mathbf H$ symmetric.
///     The term $\ell(\boldsymbol\beta^t)$ is a constant, so we leave it out
/// $\mathbf H \boldsymbol\delta = -\boldsymbol g$
///     set that to zero, and move $\boldsymbol g$ to the right
/// $\boldsymbol\delta = -\mathbf H^{-1} \boldsymbol g$
///     multiply by the [inverse](primer.md#inverses), on the left
///
/// Take that step, and write out $\mathbf H$ and $\boldsymbol g$:
///
/// $$\boldsymbol\beta^{t+1} = \boldsymbol\beta^t - \Big(\frac{\partial^2 \ell(\boldsymbol\beta)}{\partial \boldsymbol\beta\,\partial \boldsymbol\beta^\top}\Big)^{-1}
/// \frac{\partial \ell(\boldsymbol\beta)}{\partial \boldsymbol\beta}. \tag{3.29}$$
arma::vec newton_update(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    const arma::mat H_inverse = arma::inv(hessian(X, beta));
    return beta - H_inverse * gradient(X, y, beta);
}

/// For our four samples, $\mathbf H$ is $\frac14$ times a matrix with the entries 14, 6, 6 and 4. The [formula
/// for that matrix's inverse](primer.md#inverses) divides by $14 \cdot 4 - 6 \cdot 6 = 20$, and undoing the
/// $\frac14$ multiplies by 4. That makes the factor $\frac{4}{20} = \frac15$. So from $(0; 0)$,
///
/// $$\begin{aligned} \boldsymbol\beta^{t+1} &= -\frac15 \begin{pmatrix} 4 & -6 \\ -6 & 14 \end{pmatrix} \begin{pmatrix} -1 \\ 0 \end{pmatrix}
/// \\ &= (0.8; -1.2), \\ \ell(\boldsymbol\beta^{t+1}) &\approx 2.353. \end{aligned}$$
///
/// The loss is far lower than after the step of gradient descent. And $b$ has moved, although its entry of
/// the gradient was zero. So $\mathbf H^{-1}$ is more than a good learning rate: it changes the direction of
/// the step as well as its length.
///
/// Near the minimum the method is very fast. Call the distance to $\boldsymbol\beta^*$ the *error*. The step
/// $\boldsymbol\delta$ is about as long as the old error. The parabola copies the gradient's constant and
/// linear terms, and the step makes their sum zero. What remains is about a constant times
/// $\lVert\boldsymbol\delta\rVert^2$, and so is the new error. This is a sketch and not a proof, but
/// each step does roughly square the error, as in 0.1, 0.01, 0.0001, and the
/// number of correct digits doubles.
///
/// @figure newton-steps
///
/// @output newton-method
///
/// @figure boundary
///
/// Far from the minimum the parabola is a poor guide. Where the model is confident, $p_i\,(1 - p_i)$ is tiny,
/// the parabola is almost flat, and its lowest point lies far beyond that of the loss. A full step can then
/// make things worse, and the next worse still, although the loss is convex.
///
/// @output overshoot
///
/// @figure overshoot
///
/// The *direction* is still good. Since $\boldsymbol g = -\mathbf H \boldsymbol\delta$, the slope along it is
/// $\boldsymbol\delta^\top \boldsymbol g = -\boldsymbol\delta^\top \mathbf H \boldsymbol\delta$. That is
/// negative, because we showed that $\boldsymbol v^\top \mathbf H \boldsymbol v > 0$ for independent columns
/// and any $\boldsymbol v \ne \boldsymbol 0$. So a short enough step always goes down, and a **line search**
/// (线搜索) finds one by trying ever shorter steps. This is the damped Newton method. The code finds
/// $\boldsymbol\delta$ without an inverse. It *factors* $\mathbf H$ as $\mathbf R^\top \mathbf R$, where
/// $\mathbf R$ has only zeros below its diagonal. Equations with such a matrix can be solved one unknown at a
/// time. So it solves $\mathbf R^\top \boldsymbol u = \boldsymbol g$, and then
/// $\mathbf R\boldsymbol\delta = -\boldsymbol u$.
Direction newton_direction(const Objective& objective) {
    return [hessian_at = objective.hessian](const Iterate& at) -> arma::vec {
        return -nudged_cholesky(hessian_at(at.point)).solve(at.gradient);
    };
}

/// ### Optional: the largest learning rate (选读：学习率的上限) {#largest-rate}
///
/// The gradient is zero at the minimum and $\mathbf H$ is its derivative, so nearby
/// $\boldsymbol g \approx \mathbf H (\boldsymbol\beta - \boldsymbol\beta^*)$. Each step of gradient descent
/// therefore multiplies the error $\boldsymbol\beta - \boldsymbol\beta^*$ by $\mathbf I - \eta \mathbf H$.
/// Along an [eigenvector](primer.md#eigenvalues) of $\mathbf H$ with eigenvalue $\lambda$, that is the number
/// $1 - \eta\lambda$. The error shrinks only if this lies between $-1$ and 1 for every eigenvalue, that is,
/// if $\eta < 2 / \lambda_{\max}$.
double largest_stable_rate(const arma::mat& X, const arma::vec& beta) {
    return 2 / arma::eig_sym(arma::symmatu(hessian(X, beta))).max();
}

/// The most curved direction thus limits the rate. The flattest decides how long we wait: each step
/// leaves the share $1 - \eta\lambda_{\min}$ of its error, and that is nearly all.
///
/// @output learning-rate
///
/// @figure learning-rate

} // namespace melon::logistic_regression
