#include <melon/exercises/ex03_logistic_melons.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/logistic_regression/newton.hpp>

namespace melon::exercises {

/// ## Exercise 3.3: logistic regression on the melons (西瓜数据上的对率回归) {#exercise-3.3}
///
/// *Program logistic regression, and report what it gives on watermelon 3.0α.*
///
/// The program is [section 3.3](3.3.md)'s: start at $\boldsymbol\beta = \boldsymbol 0$ and repeat (3.29).
/// Near the answer each step roughly squares the error, so we can stop after one that moves
/// $\boldsymbol\beta$ by less than $10^{-8}$.
arma::mat newton_iterates(const Dataset& melons) {
    const arma::mat X = melons.design.with_constant().matrix();
    arma::mat iterates(X.n_cols, 1);
    for (double moved = 1; moved >= 1e-8;) {
        const arma::vec beta = iterates.tail_cols(1);
        const arma::vec next = logistic_regression::newton_update(X, melons.is_positive(), beta);
        moved = arma::norm(next - beta);
        iterates = arma::join_rows(iterates, next);
    }
    return iterates;
}

/// @output logistic-melons
///
/// The answer is $\boldsymbol w = (3.158;\ 12.521)$ for density and sugar, and $b = -4.429$, with
/// $\ell = 8.684$. Melons 6, 7, 8, 14 and 15 are on the wrong side. That is no fault of the optimiser: no
/// straight line separates this table.
///
/// @figure melon-boundary
///
/// **If your answer differs.** scikit-learn's `LogisticRegression()` gives $(0.289;\ 0.495;\ -0.377)$. It
/// solves another problem. By default it minimises $C\,\ell + \frac12 \lVert \boldsymbol w \rVert^2$ with
/// $C = 1$. Divided by $C$, that is (3.27) with a ridge of $1/C$. Density and sugar vary by only a few
/// tenths, so they need large weights, and that ridge makes them far too small.
RidgeFit fit_with_ridge(const Dataset& melons, double ridge) {
    const arma::vec y = melons.is_positive();
    const auto fit = logistic_regression::fit(melons.design, y, {.ridge = {ridge}});
    const arma::vec margins = (2 * y - 1) % fit.scores(melons.design);
    return {fit.beta(), fit.loss, arma::find(margins < 0) + 1};
}

/// @output why-other-answers-differ
///
/// @figure ridge-path
///
/// The other common cause is the data. Several copies of the table give melon 10 a sugar content of 0.0267
/// instead of 0.267, which leads to $(0.603;\ 14.452;\ -3.264)$. In the right table, sugar sums to 3.618.
/// To have your own numbers marked, give them to `melon-3.3-logistic-regression --check`.

} // namespace melon::exercises
