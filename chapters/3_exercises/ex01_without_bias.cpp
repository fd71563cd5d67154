#include <melon/exercises/ex01_without_bias.hpp>
#include <melon/linear_regression/fit.hpp>
#include <melon/logistic_regression/fit.hpp>

namespace melon::exercises {

/// ## Exercise 3.1: when the bias can go (何时不必考虑偏置项) {#exercise-3.1}
///
/// *In what circumstances can the model (3.2) do without its bias $b$?*
///
/// Without $b$ the model is forced through the origin. For least squares we can say exactly what that
/// costs. Let $(\boldsymbol w; b)$ be the best fit, and let $\mathbf X$ hold the attributes alone. The
/// best fit's residual $\boldsymbol r$ is orthogonal to all the columns and to the vector of ones, by the
/// normal equations. Any other weights $\boldsymbol u$, with no bias, leave the residual
///
/// $$\boldsymbol y - \mathbf X\boldsymbol u = \boldsymbol r + \big(b\,\boldsymbol 1 - \mathbf X(\boldsymbol u - \boldsymbol w)\big).$$
///
/// The bracket is made of those columns and the ones, so it is orthogonal to $\boldsymbol r$. By Pythagoras,
///
/// $$E(\boldsymbol u, 0) = E(\boldsymbol w, b) + \|b\,\boldsymbol 1 - \mathbf X(\boldsymbol u - \boldsymbol w)\|^2.$$
///
/// Making the last term least is itself a regression, of $b\,\boldsymbol 1$ on $\mathbf X$. If
/// $\boldsymbol e$ is the residual of regressing $\boldsymbol 1$ on $\mathbf X$, this one leaves
/// $b\,\boldsymbol e$. So **leaving out the bias raises the error by $b^2\|\boldsymbol e\|^2$**.
BiasComparison leave_out_bias(const arma::mat& X, const arma::vec& y) {
    using linear_regression::fit;
    const auto error = [&](const arma::vec& target, bool intercept) {
        return arma::accu(arma::square(target - fit(X, target, {intercept}).scores(X)));
    };
    const linear_regression::Fit best = fit(X, y);
    const double b = best.intercepts(0);
    return {.w = best.weights,
            .b = b,
            .w_without = fit(X, y, {.intercept = false}).weights,
            .cost = error(y, false) - error(y, true),
            .predicted_cost = b * b * error(arma::ones(y.n_elem), false)};
}

/// So the bias can go in just two cases.
///
/// 1. **$\boldsymbol e = \boldsymbol 0$: the attributes can make a constant.** One of them is constant,
///    as in $\hat{\boldsymbol x} = (\boldsymbol x; 1)$, or a full set of one-hot indicators adds up to 1.
///    The bias is then still there under another name. This holds for any linear model.
/// 2. **$b = 0$**, which by (3.8) means $\bar y = \boldsymbol w^\top\bar{\boldsymbol x}$. We can always
///    arrange that, by centring *both* the attributes and the target. Centring $y$ alone leaves $b =
///    -\boldsymbol w^\top\bar{\boldsymbol x}$, and centring $\boldsymbol x$ alone leaves $b = \bar y$.
arma::mat about_means(const arma::mat& X) {
    return X.each_row() - arma::mean(X, 0);
}

/// A popular answer is to subtract the first sample from all the others, since $b$ cancels in a
/// difference. It does cancel, but the fit is then forced through that sample, noise and all, and the
/// weights change. Of course, $b$ is also needless if we only *rank* samples, as it shifts all alike.
///
/// @output when-bias-can-go
///
/// @figure without-bias
///
/// Centring is a trick of least squares alone. In logistic regression the best $b$ makes the mean of the
/// *probabilities* equal $\bar y$, by the last entry of (3.30). The sigmoid is not linear, so the mean
/// of the probabilities is not the probability at the mean, and labels cannot be centred. On the centred
/// melons $b$ is still $-0.0818$.
double logistic_bias_when_centred(const arma::mat& X, const arma::vec& y) {
    return logistic_regression::fit(about_means(X), y).intercepts(0);
}

} // namespace melon::exercises
