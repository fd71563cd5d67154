#include "experiments.hpp"

#include <melon/class_imbalance/comparison.hpp>
#include <melon/design/elementwise.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/table/load.hpp>

namespace melon::class_imbalance {
namespace {

Dataset two_class_table(const arma::mat& common, const arma::mat& rare) {
    return {.design = arma::mat(arma::join_cols(common, rare)),
            .classes = {"negative", "positive"},
            .labels = arma::join_cols(arma::uvec(common.n_rows),
                                      arma::uvec(rare.n_rows, arma::fill::ones)),
            .positive = 1};
}

/// Adds one of `Copying::repeats` results to their mean.
void add_recalls(Recalls& mean, const Fit& model, const Dataset& seen, const Dataset& unseen) {
    const auto on = [&](const Dataset& rows) {
        return detection(rows.labels, model.predict(rows.design).labels, 1);
    };
    const Detection found = on(unseen);
    mean.seen += on(seen).recall.value_or(0) / Copying::repeats;
    mean.unseen += found.recall.value_or(0) / Copying::repeats;
    mean.balanced_accuracy += found.balanced_accuracy.value_or(0) / Copying::repeats;
}

/// Rare rows near the upper half of the unit circle, evenly spaced; common ones all over a
/// rectangle, but few of them close to that arc.
Dataset arc_table(arma::uword common, arma::uword rare, Random& random) {
    const arma::vec angle = arma::linspace(0, arma::datum::pi, rare);
    const arma::mat on_arc =
        arma::join_rows(arma::cos(angle), arma::sin(angle)) + 0.04 * random.normal(rare, 2);
    arma::mat elsewhere(common, 2);
    for (arma::uword i = 0; i < common;) {
        const double x1 = (3.2 * random.uniform()) - 1.6;
        const double x2 = (2.0 * random.uniform()) - 0.5;
        if (x2 < -0.15 || std::abs(std::hypot(x1, x2) - 1) > 0.12 || random.uniform() < 0.2) {
            elsewhere.row(i++) = arma::rowvec{x1, x2};
        }
    }
    return two_class_table(elsewhere, on_arc);
}

/// Mapped features, as in section 3.1: a narrow bell at each point of a grid, which is the product
/// of a bell in x₁ and a bell in x₂.
arma::mat bells(const Design& design) {
    const auto along = [&](arma::uword attribute, const arma::vec& centres) -> arma::mat {
        const arma::mat distance =
            arma::repmat(design.values(attribute), 1, centres.n_elem).eval().each_row() -
            centres.t();
        return vector_exp(-40 * arma::square(distance));
    };
    const arma::mat across = along(0, arma::linspace(-1.2, 1.2, 13));
    const arma::mat up = along(1, arma::linspace(-0.2, 1.2, 8));
    arma::mat features(across.n_rows, across.n_cols * up.n_cols);
    for (arma::uword j = 0; j < features.n_cols; ++j) {
        features.col(j) = across.col(j / up.n_cols) % up.col(j % up.n_cols);
    }
    return features;
}

Predictor flexible_model(const Dataset& data) {
    const Fit model =
        fit(bells(data.design), data.is_positive(), {.method = Method::none, .ridge = {1}});
    return [model](const Design& design) { return model.predict(bells(design)); };
}

} // namespace

Dataset trap_table(std::uint64_t seed) {
    return two_class_table(Random(seed).normal(998, 2), {{1.1, 1.6}, {1.8, 0.7}});
}

Dataset two_clouds(arma::uword each, Random& random) {
    const arma::mat negative = random.normal(each, 2);
    return two_class_table(negative, random.normal(each, 2) + 1.3);
}

Study health_study(std::uint64_t seed) {
    const Dataset data = load({.source = "randhie"});
    arma::uvec personal = arma::regspace<arma::uvec>(0, data.design.n_features() - 1);
    personal.shed_row(find_attribute(data, "mdvis", "the visits"));
    return {data, folds_by_identity(data, data.design.with_features(personal), 5, seed)};
}

Trial trial(const Study& study, const FitOptions& options) {
    const arma::uvec& truth = study.data.labels;
    const Prediction prediction = held_out(study.data, study.folds, options);
    return {.method = options.method,
            .prediction = prediction,
            .accuracy = 1 - error_rate(truth, prediction.labels),
            .found = detection(truth, prediction.labels, 1),
            .curve = roc_curve(truth, prediction.probabilities.col(1), 1)};
}

Draws draws(const Dataset& data, Method method, arma::uword count, std::uint64_t seed) {
    const arma::vec y = data.is_positive();
    Draws result{method, 0, arma::mat(data.design.n_features(), count)};
    for (arma::uword k = 0; k < count; ++k) {
        const Fit model = fit(data.design, y, {.method = method, .seed = seed + k});
        result.rows_per_fit = static_cast<arma::uword>(model.positives + model.negatives);
        result.weights.col(k) = model.weights;
    }
    result.weights.each_col() %= spread(data.design).sd;
    return result;
}

Copying copy_eights(std::uint64_t seed) {
    Dataset digits = load({.source = "digits"});
    digits.labels = digits.labels == find_class(digits, "8", "the rare digit");
    digits.classes = {"other", "8"};
    digits.positive = 1;
    const Sides sides = sides_of(digits.is_positive());

    Copying result;
    result.copied.resize(result.copies.n_elem);
    Random random(seed);
    for (arma::uword repeat = 0; repeat < Copying::repeats; ++repeat) {
        const arma::uvec eights = sides.rare(random.permutation(sides.rare.n_elem));
        const arma::uvec others = sides.common(random.permutation(sides.common.n_elem));
        const auto training = [&](arma::uword copies) {
            return digits.with_rows(
                arma::join_cols(arma::repmat(eights.head(Copying::eights), copies, 1),
                                others.head(Copying::others)));
        };
        const Dataset seen = training(1);
        const Dataset unseen =
            digits.with_rows(arma::join_cols(eights.tail(eights.n_elem - Copying::eights),
                                             others.tail(others.n_elem - Copying::others)));
        FitOptions options{.ridge = logistic_regression::standardised_ridge(seen.design),
                           .seed = seed};
        for (arma::uword c = 0; c < result.copies.n_elem; ++c) {
            const Dataset copied = training(result.copies(c));
            add_recalls(result.copied[c], fit(copied.design, copied.is_positive(), options), seen,
                        unseen);
        }
        options.method = Method::smote;
        add_recalls(result.smote, fit(seen.design, seen.is_positive(), options), seen, unseen);
    }
    return result;
}

Arc arc_experiment(std::uint64_t seed) {
    Random random(seed);
    Arc arc{};
    arc.training = arc_table(240, 6, random);
    arc.unseen = arc_table(400, 200, random);
    const Sides sides = sides_of(arc.training.is_positive());
    const Segments segments = smote_segments(arc.training.design, sides, 2, random);
    Dataset with_smote = arc.training;
    with_smote.design = with_new_rows(arc.training.design, segments);
    with_smote.labels = arma::join_cols(arc.training.labels, arc.training.labels(segments.from));
    arc.after_copying = flexible_model(arc.training.with_rows(oversample(sides, random)));
    arc.after_smote = flexible_model(with_smote);
    return arc;
}

} // namespace melon::class_imbalance
