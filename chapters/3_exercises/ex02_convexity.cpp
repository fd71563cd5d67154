#include <melon/exercises/ex02_convexity.hpp>
#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/sigmoid.hpp>

namespace melon::exercises {

/// ## Exercise 3.2: what is convex, and what is not (凸与非凸) {#exercise-3.2}
///
/// *Show that the model's output (3.18) is not a convex function of $w$, but that the loss (3.27) is.*
///
/// A smooth function is [convex](primer.md#convexity) exactly when its Hessian is positive
/// semi-definite everywhere. So we compute both Hessians.
///
/// **The output.** With $y = \sigma(w^\top x + b)$ and $\sigma' = \sigma(1 - \sigma)$, the chain rule
/// gives the gradient $y(1 - y)\, x$. The slope of $y - y^2$ in $y$ is $1 - 2y$, so once more,
///
/// $$\frac{\partial^2 y}{\partial w\, \partial w^\top} = y\,(1 - y)\,(1 - 2y)\; x x^\top.$$
arma::mat hessian_of_output(const arma::vec& x, const arma::vec& w, double b) {
    const double y = logistic_regression::output(x, w, b);
    return y * (1 - y) * (1 - (2 * y)) * x * x.t();
}

/// Along $x$ itself the curvature is $y(1 - y)(1 - 2y)\lVert x \rVert^4$. It is negative wherever
/// $y > \frac12$ and positive wherever $y < \frac12$. So unless $x = 0$, (3.18) is neither convex nor
/// concave.
///
/// One counterexample proves it without calculus. A convex function never rises above a chord. Take
/// $x = 1$ and $b = 0$, and the chord from $w = 0$ to $w = 4$. Halfway, the chord is at
/// $(\sigma(0) + \sigma(4))/2 = 0.741$, and the curve above it at $\sigma(2) = 0.881$.
Midpoint midpoint(const std::function<double(double)>& f, double from, double to) {
    return {.curve = f((from + to) / 2), .chord = (f(from) + f(to)) / 2};
}

/// **The loss.** Its Hessian is (3.31). For any $v$,
///
/// $$v^\top H v = \sum_i p_1 (1 - p_1)\, v^\top \hat x_i\, \hat x_i^\top v
/// = \sum_i p_1 (1 - p_1)\, (\hat x_i^\top v)^2 \ge 0,$$
///
/// because $0 < p_1 < 1$ and a square is not negative. So (3.27) is convex in $\beta$, and therefore in $w$
/// for each fixed $b$. The log-likelihood (3.25) is its negative, and is concave.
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
