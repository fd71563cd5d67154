#include <melon/kept/parts/scores.hpp>
#include <melon/logistic_regression/kept.hpp>

namespace melon::logistic_regression {

const ModelReader reader{"3.3", restore};

KeptModel keep(const Dataset& training, const Fit& fit, double threshold) {
    return keep(training, fit, fit.precise_scores, threshold, reader);
}

KeptModel keep(const Dataset& training, const LinearModel& rounded, const PreciseScores& precise,
               double threshold, const ModelReader& as) {
    Record model;
    model.set("kind", "logistic").set("score_threshold", threshold);
    return {training, kept::write_scores(rounded, {precise}, model), as};
}

Predictor restore(const Record& model, const Dataset& table) {
    model.choice("kind", {"logistic"});
    Record::require(table.classes.size() == 2, "classes");
    const kept::Scores scores = kept::read_scores(model, table.design.n_features(), 1);
    Fit fit{scores.rounded};
    fit.precise_scores = scores.precise.front();
    return [fit, threshold = model.number_or_infinity("score_threshold"),
            positive = table.positive.value_or(1)](const Design& X) {
        return with_positive_at(positive, decide(fit.scores(X), threshold));
    };
}

} // namespace melon::logistic_regression
