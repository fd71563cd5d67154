#include <melon/evaluation/metrics.hpp>
#include <melon/exercises/ex04_folds.hpp>
#include <melon/logistic_regression/fit.hpp>

#include <cmath>

namespace melon::exercises {

/// ## Exercise 3.4: ten folds, or leave one out? (十折交叉验证与留一法) {#exercise-3.4}
///
/// *On two UCI data sets, compare the error rates of logistic regression as estimated by 10-fold
/// cross-validation and by leave-one-out.*
///
/// **Cross-validation** (交叉验证) deals the rows into $k$ folds, and predicts each fold with a model fitted
/// to the others. **Leave-one-out** (留一法) is the case $k = m$. We use Fisher's iris, versicolor against
/// virginica, and the Wisconsin breast cancer data.
///
/// There is a trap. A plane separates the whole breast cancer table, and so every part of it. The two
/// irises overlap so little that leaving out one row can separate them too. (3.28) then has no
/// solution, and the "error of logistic regression" would depend on where an optimiser happened to
/// stop.
arma::uword separated_folds(const Dataset& data, const Folds& folds) {
    arma::uword count = 0;
    for (arma::uword fold = 0; fold < folds.count; ++fold) {
        const Dataset training = data.with_rows(folds.training_rows(fold));
        const auto fit = logistic_regression::fit(training.design, training.is_positive());
        count += fit.separation == logistic_regression::Separation::none ? 0 : 1;
    }
    return count;
}

/// So we state a model that always exists: each column is divided by its standard deviation, and a ridge of 1
/// adds $\frac12 \lVert \boldsymbol w \rVert^2$ to the loss. The standard deviations are part of the fit, so
/// they too come from the training rows alone.
double held_out_error(const Dataset& data, const Folds& folds) {
    const auto learn = [](const Dataset& training, arma::uword /*fold*/) -> Predictor {
        const auto fit = logistic_regression::fit(
            training.design, arma::conv_to<arma::vec>::from(training.labels),
            {.ridge = logistic_regression::standardised_ridge(training.design)});
        return [fit](const Design& rows) { return Prediction{.labels = fit.scores(rows) > 0}; };
    };
    return error_rate(data.labels, cross_validate(data, folds, learn).labels);
}

/// Ten folds can be dealt in many ways, so we repeat them with other shuffles. Leave-one-out has only one
/// way, but that does not make it exact. Both estimates count mistakes on the same $m$ rows, and another
/// sample of rows would give another count. If mistakes were independent with probability $e$, the standard
/// error of their share would be $\sqrt{e(1 - e)/m}$, which serves as a rough guide.
ErrorEstimates estimate_error(const Dataset& data, arma::uword shuffles, std::uint64_t seed) {
    const arma::uword m = data.design.n_rows();
    arma::vec ten_fold(shuffles);
    for (arma::uword k = 0; k < shuffles; ++k) {
        ten_fold(k) = held_out_error(data, make_folds(data, 10, seed + k));
    }
    const double e = held_out_error(data, make_folds(data, m, seed));
    return {ten_fold, e, std::sqrt(e * (1 - e) / static_cast<double>(m))};
}

/// @output folds
///
/// @figure folds
///
/// On both tables the two estimates differ by less than that standard error, and the deviation over the
/// shuffles is smaller than it too. Ten folds train on nine tenths of the rows, which tends to overstate the
/// error a little, but here the effect is lost in the noise. Leave-one-out costs $m$ fits instead of 10, and
/// buys only freedom from the shuffle.

} // namespace melon::exercises
