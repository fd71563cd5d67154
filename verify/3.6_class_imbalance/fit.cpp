#include <melon/class_imbalance/comparison.hpp>
#include <melon/class_imbalance/fit.hpp>
#include <melon/harness/harness.hpp>
#include <melon/logistic_regression/fit.hpp>

#include <algorithm>
#include <cmath>

namespace melon::verify {
namespace {

using class_imbalance::Fit;
using class_imbalance::fit;
using class_imbalance::FitOptions;
using class_imbalance::Method;
using class_imbalance::resample;

const std::vector<Method> balancing_methods{Method::undersample, Method::oversample, Method::smote,
                                            Method::easy_ensemble};
const std::vector<Method> every_method{Method::threshold,    Method::none,       Method::cost,
                                       Method::undersample,  Method::oversample, Method::smote,
                                       Method::easy_ensemble};

arma::vec beta_of(const Fit& model) {
    return model.coefficients();
}

CHECK(agreement, "", "Each method's model is the mean of the 50-digit fits to its tables") {
    const Sample table = gaussian_classes({70, 25}, 2, 0.5);
    for (const Method method : every_method) {
        for (const double ridge : {0.0, 3.0}) {
            const FitOptions options{.method = method, .ridge = {ridge}};
            const auto samples = resample(table.X, table.y, options);
            arma::vec sum(3, arma::fill::zeros);
            for (const auto& [design, y] : samples) {
                sum += reference::logistic(design, y, {.ridge = ridge}).coefficients;
            }
            const Fit model = fit(table.X, table.y, options);
            expect_near("(w; b)", beta_of(model), sum / static_cast<double>(samples.size()),
                        tolerance::conditioned(100));
            expect_near("scores", model.scores(table.X), with_ones(table.X) * beta_of(model),
                        tolerance::rounding(3));
            expect_true("a clean result",
                        model.converged && !model.separated && model.entangled.is_empty());
        }
    }
}

CHECK(known, "", "Each method's counts and threshold, whichever class is the rare one") {
    struct Expected {
        Method method;
        double rare, common, tables;
    };
    for (const auto& [method, rare, common, tables] : {Expected{Method::threshold, 10, 35, 1},
                                                       {Method::none, 10, 35, 1},
                                                       {Method::cost, 10, 35, 1},
                                                       {Method::undersample, 10, 10, 1},
                                                       {Method::oversample, 35, 35, 1},
                                                       {Method::smote, 35, 35, 1},
                                                       {Method::easy_ensemble, 10, 10, 4}}) {
        const Sample table = gaussian_classes({35, 10}, 2);
        const FitOptions options{.method = method, .costs = {.miss = 3, .false_alarm = 1}};
        const Fit usual = fit(table.X, table.y, options);
        const Fit flipped = fit(table.X, 1 - table.y, options);
        expect_equal(
            "counts",
            arma::vec{usual.positives, usual.negatives, flipped.positives, flipped.negatives},
            {rare, common, common, rare});
        expect_equal("tables", resample(table.X, table.y, options).size(), tables);
        expect_near("the flipped model", beta_of(flipped), -beta_of(usual),
                    tolerance::conditioned(100));

        arma::vec thresholds(2, arma::fill::value(method == Method::cost ? 0.25 : 0.5));
        if (method == Method::threshold) {
            thresholds = {10.0 / 45, 35.0 / 45};
        }
        expect_equal("thresholds", {usual.threshold.probability, flipped.threshold.probability},
                     thresholds);
    }
}

CHECK(known, "", "An ensemble has at most 100 members, unless it is asked for more") {
    const Sample table = gaussian_classes({150, 1}, 1);
    expect_equal("by default", resample(table.X, table.y, {.method = Method::easy_ensemble}).size(),
                 100);
    expect_equal(
        "as asked",
        resample(table.X, table.y, {.method = Method::easy_ensemble, .members = 170}).size(), 170);
}

CHECK(agreement, "", "With equal classes, every method is plain logistic regression") {
    const Sample table = gaussian_classes({30, 30}, 2, 0.5);
    const arma::vec plain = reference::logistic(table.X, table.y).coefficients;
    for (const Method method : every_method) {
        const Fit model = fit(table.X, table.y, {.method = method});
        expect_near("(w; b)", beta_of(model), plain, tolerance::conditioned(100));
        expect_equal("threshold on the score", model.threshold.score, 0);
    }
}

CHECK(agreement, "", "Copying is fitting with class weights, which is not rescaling") {
    const Sample table = gaussian_classes({120, 12}, 2);
    const Fit copied = fit(table.X, table.y, {.method = Method::oversample});
    expect_near("(w; b)", beta_of(copied),
                logistic_regression::fit(table.X, table.y, {.row_weights = 1 + 9 * table.y}).beta(),
                tolerance::conditioned(100));
    expect_above("difference from the plain fit's w",
                 relative_error(copied.weights, fit(table.X, table.y).weights), 0.01);
}

CHECK(known, "3.48",
      "On a planted model, balancing by drawing or copying adds ln(m⁻/m⁺) to the intercept") {
    // Unit normal classes with means 0 and 1 have the log odds x - ½ + ln(m⁺/m⁻).
    const arma::vec y = arma::join_cols(arma::ones(2000), arma::zeros(10'000));
    const arma::mat X = Random().normal(y.n_elem, 1) + y;
    const Tolerance chance = tolerance::sampling(1.3 * std::sqrt(2.0 / 2000));
    expect_within("as it is", beta_of(fit(X, y)), {1, -0.5 - std::log(5)}, chance);
    for (const Method method : {Method::undersample, Method::oversample, Method::easy_ensemble}) {
        expect_within("balanced", beta_of(fit(X, y, {.method = method})), {1, -0.5}, chance);
    }
}

CHECK(known, "", "Undersampling nearly doubles a weight's variance, and EasyEnsemble does not") {
    // Without any signal the weight is the difference of the class means, as the text supposes.
    constexpr arma::uword tables = 300;
    const arma::vec y = arma::join_cols(arma::ones(60), arma::zeros(360));
    Random random;
    arma::mat weights(tables, 3);
    for (arma::uword t = 0; t < tables; ++t) {
        const arma::mat X = random.normal(y.n_elem, 1);
        weights.row(t) = arma::rowvec{
            fit(X, y).weights(0), fit(X, y, {.method = Method::undersample, .seed = t}).weights(0),
            fit(X, y, {.method = Method::easy_ensemble, .seed = t}).weights(0)};
    }
    const double all_rows = (1.0 / 60) + (1.0 / 360);
    expect_each_near("variances", arma::var(weights), {all_rows, 2.0 / 60, all_rows},
                     tolerance::sampling(std::sqrt(2.0 / tables)));
}

CHECK(agreement, "", "Separated rows take a ridge of 1 on standardised columns, in every member") {
    // Only the row at 45 overlaps the rare class, so the member without it is separated.
    const arma::mat X = arma::vec{40, 50, 60, 45, 0, 5, 10, 20, 30};
    const arma::vec y{1, 1, 1, 0, 0, 0, 0, 0, 0};
    const FitOptions options{.method = Method::easy_ensemble};
    arma::vec mean(2, arma::fill::zeros);
    for (const auto& [design, targets] : resample(X, y, options)) {
        mean += reference::logistic(design, targets, {.ridge = arma::var(design.values(0), 1)})
                    .coefficients /
                2;
    }
    const Fit model = fit(X, y, options);
    expect_true("separated, and then converged", model.separated && model.converged);
    expect_near("(w; b)", beta_of(model), mean, tolerance::conditioned(100));
    expect_true("the whole table is not", !fit(X, y).separated);
    expect_true("nor is anything with a ridge",
                !fit(X, y, {.method = Method::easy_ensemble, .ridge = {0.1}}).separated);
    expect_true("quasi-separation counts",
                fit(arma::mat(arma::vec{0, 1, 1, 2}), {0, 0, 1, 1}).separated);
}

CHECK(invariant, "", "Constant and dependent columns are named, and change no prediction") {
    const Sample table = gaussian_classes({90, 30}, 1, 0.5);
    const arma::mat X = arma::join_rows(table.X, table.X + 273.15, arma::vec(120).fill(0.1));
    for (const Method method : every_method) {
        const Fit model = fit(X, table.y, {.method = method});
        expect_equal("columns", model.entangled, {0, 1, 2});
        expect_near("scores", model.scores(X),
                    fit(table.X, table.y, {.method = method}).scores(table.X),
                    tolerance::conditioned(1e3));
    }
}

CHECK(invariant, "",
      "One, two or three rare rows are enough, as are rare rows that are all alike") {
    for (const Method method : balancing_methods) {
        for (const arma::uword rare : {1U, 2U, 3U, 8U}) {
            const arma::vec y = arma::join_cols(arma::ones(rare), arma::zeros(20));
            const arma::mat X =
                arma::join_cols(rare == 8 ? arma::vec(8).fill(9) : arma::linspace(8, 9, rare),
                                arma::linspace(0, 1, 20));
            expect_equal("labels", fit(X, y, {.method = method}).predict(X).labels, y);
        }
    }
}

CHECK(invariant, "", "The seed alone decides a resampled model") {
    const Sample table = gaussian_classes({70, 25}, 2);
    for (const Method method : balancing_methods) {
        const auto with_seed = [&](std::uint64_t seed) {
            return beta_of(fit(table.X, table.y, {.method = method, .seed = seed}));
        };
        expect_equal("the same seed", with_seed(1), with_seed(1));
        expect_above("change with another", relative_error(with_seed(2), with_seed(1)), 1e-6);
    }
}

CHECK(invariant, "", "Every method passes the battery of invariants") {
    for (const Method method : every_method) {
        const Context with(fmt::format("method {}", static_cast<int>(method)));
        const auto model = [&](const Dataset& training, const Design& fresh) {
            return fit(training.design, arma::conv_to<arma::vec>::from(training.labels),
                       {.method = method})
                .predict(fresh);
        };
        Battery battery{.classes = 2};
        if (std::ranges::count(balancing_methods, method) > 0) {
            battery.except = {Invariant::row_order}; // a seed draws positions in the table
        }
        expect_invariants(model, battery);
    }
}

CHECK(invariant, "",
      "Nothing leaks: a held-out row's prediction does not depend on the rest of its fold") {
    Sample table = gaussian_classes({60, 15}, 2);
    const Folds folds = make_folds(table.dataset(), 3, 1);
    const arma::uvec test = folds.test_rows(0);
    Sample spoilt = table;
    spoilt.X(test.tail(test.n_elem - 1), arma::uvec{0}) *= 100;
    spoilt.labels(test) = 1 - table.labels(test);
    for (const Method method : every_method) {
        const Dataset training = table.dataset().with_rows(folds.training_rows(0));
        const arma::mat by_hand = fit(training.design, training.is_positive(), {.method = method})
                                      .predict(table.X.row(test(0)))
                                      .probabilities;
        for (const Sample* version : {&table, &spoilt}) {
            const Prediction got =
                class_imbalance::held_out(version->dataset(), folds, {.method = method});
            expect_near("probabilities", got.probabilities.row(test(0)), by_hand,
                        tolerance::rounding(3));
        }
    }
}

CHECK(invariant, "", "Rows that are alike share a fold, and the classes are still spread evenly") {
    const arma::uvec person = Random().permutation(90) / 3;
    const Sample table{
        .X = arma::conv_to<arma::mat>::from(person), .labels = person < 10, .classes = 2};
    const Folds folds = class_imbalance::folds_by_identity(table.dataset(), table.X, 5, 1);
    expect_equal("folds", folds.count, 5);
    for (arma::uword fold = 0; fold < 5; ++fold) {
        const arma::uvec rows = folds.test_rows(fold);
        expect_equal("people", arma::unique(person(rows)).eval().n_elem, 6);
        expect_equal("rows", rows.n_elem, 18);
        expect_equal("positive rows", arma::accu(table.labels(rows)), 6);
    }
}

} // namespace
} // namespace melon::verify
