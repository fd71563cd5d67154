#include <melon/base/input_error.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/linalg/compensated.hpp>
#include <melon/logistic_regression/solver/solve.hpp>
#include <melon/logistic_regression/stable.hpp>

namespace melon::logistic_regression {

arma::vec Fit::beta() const {
    return coefficients();
}

void Fit::set_beta(const arma::vec& beta) {
    set_coefficients(beta);
    precise_scores = {};
}

arma::mat Fit::scores(const Design& design) const {
    return precise_scores ? precise_scores(design) : product(design, weights) + intercepts(0);
}

Prediction Fit::predict(const Design& design) const {
    return decide(scores(design), 0);
}

Prediction decide(const arma::vec& scores, double threshold) {
    Prediction prediction{.labels = arma::uvec(scores.n_elem, arma::fill::none),
                          .probabilities = arma::mat(scores.n_elem, 2, arma::fill::none)};
    for_each_block(scores, [&](const Block& z) {
        prediction.labels(z.rows) = z.X > threshold;
        prediction.probabilities.rows(z.rows) = arma::join_rows(logistic(-z.X), logistic(z.X));
    });
    return prediction;
}

PreciseScores precise_scores(const Attempt& done, const arma::vec& weights, const arma::vec& mean) {
    const arma::uvec& fitted = done.basis.factor.independent;
    const Coordinates& own = done.problem.coordinates();
    const arma::vec& gamma = done.minimum.point;
    // The least ‖w‖ has added a vector of the null space, which in a row that keeps the dependences
    // adds nothing but rounding.
    arma::vec added = weights;
    added(fitted) -= own.beta(gamma).eval().head_rows(fitted.n_elem);
    const arma::vec rounding = 1e-13 * (arma::abs(added) + arma::abs(weights));
    const PreciseVector beta = add_product(arma::vec(own.T.n_rows), {own.T}, gamma);
    PreciseScores scores{arma::mat(weights.n_elem + 1, 2)};
    scores.parts.rows(arma::join_cols(fitted, arma::uvec{weights.n_elem})) =
        arma::join_rows(beta.hi, beta.lo);
    if (arma::any(added)) {
        scores.departures.push_back({mean, added, rounding});
    }
    return scores;
}

arma::vec checked_ridge(const FitOptions& options, arma::uword d) {
    const arma::vec& ridge = options.ridge;
    if ((ridge.n_elem > 1 && ridge.n_elem != d) || !ridge.is_finite() || arma::any(ridge < 0)) {
        throw InputError(
            "The ridge must be finite and not negative: one value, or one per feature.");
    }
    if (!options.start.is_empty() && options.start.n_elem != d + 1) {
        throw InputError("The start needs a weight for each feature, and then the intercept.");
    }
    return ridge.n_elem == d ? ridge : arma::vec(d, arma::fill::value(arma::accu(ridge)));
}

Fit fit(const Design& design, const arma::vec& y, const FitOptions& options) {
    const arma::vec& counts = options.row_weights;
    if (y.n_elem != design.n_rows() || arma::accu(arma::abs(y % (1 - y))) != 0) {
        throw InputError("Logistic regression needs a target of 0 or 1 for each row.");
    }
    if (!counts.is_empty() &&
        (counts.n_elem != y.n_elem || !counts.is_finite() || counts.min() < 0)) {
        throw InputError("The row weights must be finite and not negative, one for each row.");
    }
    if (y.is_empty() || (!counts.is_empty() && !arma::any(counts))) {
        throw InputError("There are no rows to fit.");
    }
    Rows rows{design, 2 * y - 1};
    arma::uvec counted;
    if (!counts.is_empty()) {
        const arma::vec both = counts % weight_of_each(design);
        counted = arma::find(both);
        rows = rows.only(counted);
        rows.X = rows.X.weighted(arma::nonzeros(both));
    }
    require_no_wild_rows(rows.X);
    Fit result = solve(rows, options);
    if (!counted.is_empty()) {
        result.separated = counted(result.separated).eval();
    }
    return result;
}

} // namespace melon::logistic_regression
