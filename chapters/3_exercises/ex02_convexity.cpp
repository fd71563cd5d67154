#include <melon/exercises/ex02_convexity.hpp>
#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/sigmoid.hpp>

namespace melon::exercises {

/// ## Exercise 3.2: what is convex, and what is not (凸与非凸) {#exercise-3.2}
///
/// *Show that the model's output (3.18) is not a convex function of $\boldsymbol w$, but that the loss (3.27)
/// is.*
///
/// A smooth function is [convex](primer.md#convexity) exactly when its Hessian is positive
/// semi-definite everywhere. So we compute both Hessians.
///
/// **The output.** With $y = \sigma(\boldsymbol w^\top \boldsymbol x + b)$ and
/// $\sigma' = \sigma(1 - \sigma)$, the chain rule gives the gradient $y(1 - y)\, \boldsymbol x$. The slope of
/// $y - y^2$ in $y$ is $1 - 2y$, so once more,
///
/// $$\frac{\partial^2 y}{\partial \boldsymbol w\, \partial \boldsymbol w^\top} = y\,(1 - y)\,(1 - 2y)\; \boldsymbol x \boldsymbol x^\top.$$
arma::mat hessian_of_output(const arma::vec& x, const arma::vec& w, double b) {
    const double y = logistic_regression::output(x, w, b);
    return y * (1 - y) * (1 - (2 * y)) * x * x.t();
}

/// Along $\boldsymbol x$ itself the curvature is $y(1 - y)(1 - 2y)\lVert \boldsymbol x \rVert^4$. It is
/// negative wherever $y > \frac12$ and positive wherever $y < \frac12$. So unless
/// $\boldsymbol x = \boldsymbol 0$, (3.18) is neither convex nor concave.
///
/// One counterexample proves it without calculus. A convex function never rises above a chord. Take
/// $x = 1$ and $b = 0$, and the chord from $w = 0$ to $w = 4$. Halfway, the chord is at
/// $(\sigma(0) + \sigma(4))/2 = 0.741$, and the curve above it at $\sigma(2) = 0.881$.
Midpoint midpoint(const std::function<double(double)>& f, double from, double to) {
    return {.curve = f((from + to) / 2), .chord = (f(from) + f(to)) / 2};
}

/// **The loss.** Its Hessian is (3.31). For any $\boldsymbol v$,
///
/// @steps $\boldsymbol v^\top \mathbf H \boldsymbol v = \sum_i p_i\,(1 - p_i)\,\boldsymbol v^\top \hat{\boldsymbol x}_i \hat{\boldsymbol x}_i^\top \boldsymbol v$
///     by (3.31)
/// $= \sum_i p_i\,(1 - p_i)\,(\hat{\boldsymbol x}_i^\top \boldsymbol v)^2$
///     $\boldsymbol v^\top \hat{\boldsymbol x}_i$ and $\hat{\boldsymbol x}_i^\top \boldsymbol v$ are the same
///     number
/// $\ge 0$
///     $0 < p_i < 1$, and a square is not negative
///
/// So (3.27) is convex in $\boldsymbol\beta$, and therefore in $\boldsymbol w$ for each fixed $b$. The
/// log-likelihood (3.25) is its negative, and is concave.
///
/// **Why it matters.** We could have fitted (3.18) by least squares, as in section 3.2. But that loss
/// inherits the sigmoid's bend. It is nearly flat where the model is confidently wrong, so descent can
/// stall far from the answer. Maximum likelihood has no such place.
double squared_error_of_output(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    return arma::accu(arma::square(y - logistic_regression::p1(X, beta)));
}

/// @output chords-and-curvature
///
/// @figure convexity

} // namespace melon::exercises
