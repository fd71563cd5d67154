#include <melon/base/input_error.hpp>
#include <melon/design/blocks.hpp>
#include <melon/kept/parts/scores.hpp>
#include <melon/linear_regression/kept.hpp>
#include <melon/linear_regression/solver/unrounded.hpp>

namespace melon::linear_regression {
namespace {

KeptModel keep_scores(const Dataset& training, const LinearModel& rounded,
                      const PreciseScores& precise, Link link) {
    Record model;
    model.set("kind", "regression").set("link", link == Link::log ? "log" : "identity");
    return {training, kept::write_scores(rounded, {precise}, model), reader};
}

/// The very function that the fit called.
std::function<arma::mat(const Design&)> scoring(const kept::Scores& scores, const Design& design) {
    PreciseScores precise = scores.precise.front();
    if (!precise) {
        return [model = scores.rounded](const Design& X) -> arma::mat {
            return product(X, model.weights) + model.intercepts(0);
        };
    }
    if (precise.parts.n_cols > 2 || design.has_powers()) {
        precise.has_exact_powers = true;
        return precise;
    }
    Unrounded model{std::make_shared<const Basis>(design), arma::vec(precise.parts.col(0))};
    model.coefficients.lo = precise.parts.col(1);
    return [model](const Design& X) { return model.scores(X); };
}

Predictor restore(const Record& model, const Dataset& table) {
    model.choice("kind", {"regression"});
    Record::require(table.classes.empty(), "classes");
    const bool is_log = model.choice("link", {"identity", "log"}) == 1;
    const auto scores =
        scoring(kept::read_scores(model, table.design.n_features(), 1), table.design);
    return [is_log, scores](const Design& X) -> Prediction {
        const arma::vec z = scores(X);
        return {.values = is_log ? arma::vec(arma::exp(z)) : z};
    };
}

} // namespace

const ModelReader reader{"3.2", restore};

KeptModel keep(const Dataset& training, const Fit& fit, Link link) {
    if (fit.precise_scores || !fit.unrounded) {
        return keep_scores(training, fit, fit.precise_scores, link);
    }
    if (!fit.unrounded->basis->is_identity()) {
        throw InputError("this model cannot be kept: its columns depend on each other only to "
                         "within rounding, which its weights would magnify. Leave one of them out "
                         "with `ignore`, or subtract its offset");
    }
    const PreciseVector& v = fit.unrounded->coefficients;
    return keep_scores(training, fit, {arma::join_rows(v.hi, v.lo)}, link);
}

KeptModel keep(const Dataset& training, const LinearModel& model, Link link) {
    return keep_scores(training, model, {}, link);
}

} // namespace melon::linear_regression
