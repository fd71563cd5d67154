#include <melon/evaluation/cross_validation.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/evaluation/ranking.hpp>
#include <melon/harness/harness.hpp>

#include <numbers>

namespace melon::verify {
namespace {

Predictor predict_the_mean(const Dataset& training, arma::uword /*fold*/) {
    return [mean = arma::mean(training.y)](const Design& rows) {
        return Prediction{.values = mean * arma::ones(rows.n_rows())};
    };
}

CHECK(known, "", "Errors, the confusion matrix and detection rates match a count by hand") {
    const arma::uvec truth{0, 0, 0, 1, 1, 1, 1, 2};
    const arma::uvec called{0, 1, 1, 1, 1, 1, 0, 2};
    expect_equal("mean squared error", mean_squared_error({1, 2}, {2, -1}), 5);
    expect_equal("error rate", error_rate(truth, called), 3.0 / 8);
    expect_equal("confusion", confusion_matrix(truth, called, 3),
                 {{1, 2, 0}, {1, 3, 0}, {0, 0, 1}});

    const Detection found = detection(truth, called, 1);
    expect_equal("recall", found.recall, 0.75);
    expect_equal("specificity", found.specificity, 0.5);
    expect_equal("precision", found.precision, 0.6);
    expect_equal("balanced accuracy", found.balanced_accuracy, 0.625);

    const Detection absent = detection(truth, called, 3);
    expect_true("a class with no rows has no rates",
                !absent.recall && !absent.precision && !absent.balanced_accuracy);
}

CHECK(known, "", "R², F1, their means over classes and the log loss match a count by hand") {
    const auto near = [](const char* what, const Numbers& got, double expected) {
        expect_near(what, got, expected, tolerance::rounding(8));
    };
    // The residuals are 1, 0 and -3. The mean is 2, and the squares about it add up to 14.
    near("mean absolute error", mean_absolute_error({0, 1, 5}, {-1, 1, 8}), 4.0 / 3);
    near("R²", r_squared({0, 1, 5}, {-1, 1, 8}), 1 - (10.0 / 14));
    expect_true("a constant has no R²", !r_squared({0.1, 0.1, 0.1}, {1, 2, 3}));

    near("F1", detection({1, 1, 1, 0, 0}, {1, 0, 0, 1, 0}, 1).f1, 2 / (2.0 + 3));
    expect_equal("F1 without alarms", detection({1, 0}, {0, 0}, 1).f1, 0);
    // The third class is never predicted, and the fourth does not occur at all.
    const Detection mean = mean_detection({{3, 1, 0, 0}, {0, 2, 0, 0}, {1, 1, 0, 0}, {0, 0, 0, 0}});
    near("mean precision", mean.precision, (0.75 + 0.5) / 3);
    near("mean recall", mean.recall, (0.75 + 1) / 3);
    near("mean F1", mean.f1, (0.75 + (2.0 / 3)) / 3);

    near("log loss", log_loss({0, 1}, {{0.5, 0.5}, {0.875, 0.125}}), 2 * std::numbers::ln2);
    // The three positive rows are found at precisions of 1, 2/3 (in a tie) and 3/5.
    near("average precision", roc_curve({1, 0, 1, 0, 1}, {4, 3, 3, 2, 1}, 1).average_precision,
         (1 + (2.0 / 3) + 0.6) / 3);
}

CHECK(known, "", "Over folds, the area compares only rows that one model scored") {
    const Dataset data = Sample{.X = arma::vec(4), .labels = {0, 1, 0, 1}, .classes = 2}.dataset();
    const Prediction said{.log_odds = {1, 2, 3, 4}};
    expect_equal("all pairs", area_under_roc(data, said), 0.75);
    expect_equal("within folds", area_under_roc(data, said, {2, {0, 0, 1, 1}}), 1);
    expect_true("no pair shares a fold", !area_under_roc(data, said, {2, {0, 1, 0, 1}}));
    expect_true("no scores", !area_under_roc(data, {.labels = data.labels}));

    // Class 0 ranks both of its pairs rightly, class 1 one of them, and class 2 neither.
    const Dataset three = Sample{.X = arma::vec(3), .labels = {0, 1, 2}, .classes = 3}.dataset();
    const arma::mat p{{0.6, 0.1, 0.3}, {0.2, 0.3, 0.5}, {0.3, 0.6, 0.1}};
    expect_equal("the mean over classes", area_under_roc(three, {.probabilities = p}), 0.5);
}

CHECK(agreement, "", "The area under the ROC curve is the share of pairs in the right order") {
    const Sample sample = planted_logistic(60, 1);
    const arma::vec scores = arma::round(2 * sample.X); // with many ties, which count a half
    const arma::vec positives = scores(arma::find(sample.labels == 1));
    const arma::vec negatives = scores(arma::find(sample.labels == 0));
    const arma::mat lead =
        arma::repmat(positives, 1, negatives.n_elem).eval().each_row() - negatives.t();
    const double share = arma::mean(arma::vectorise(arma::sign(lead) + 1)) / 2;
    expect_near("area", roc_curve(sample.labels, scores, 1).area, share, tolerance::rounding(60));

    const RocCurve curve = roc_curve({1, 0, 1, 0}, {3, 2, 2, 1}, 1);
    expect_equal("false alarms", curve.false_positive_rate, {0, 0, 0.5, 1});
    expect_equal("hits", curve.true_positive_rate, {0, 0.5, 1, 1});
}

CHECK(invariant, "", "Folds differ by at most one row, in all and in each class") {
    const Dataset data = gaussian_classes({23, 9, 2}, 1).dataset();
    for (const arma::uword count : {2U, 5U, 10U, 33U}) {
        const Context in(fmt::format("{} folds", count));
        const Folds folds = make_folds(data, count, default_seed);
        const arma::mat sizes =
            confusion_matrix(folds.of_row, data.labels, count + 3).head_rows(count);
        expect_equal("rows", arma::accu(sizes), data.labels.n_elem);
        expect_at_most("range of a class", arma::range(sizes), 1);
        expect_at_most("range of the sizes", arma::range(arma::sum(sizes, 1)), 1);
        expect_true("another seed gives other folds",
                    arma::any(folds.of_row != make_folds(data, count, 1).of_row));
    }
}

CHECK(agreement, "", "Cross-validation predicts each row from the other folds alone") {
    // The long table is split among the threads within a fold, and the short one by folds.
    for (const arma::uword m : {11U, 17'000U}) {
        const Dataset data = planted_line(m, 1, 1).dataset();
        const Folds folds = make_folds(data, 3, default_seed);
        arma::vec expected(m);
        for (arma::uword fold = 0; fold < folds.count; ++fold) {
            const arma::vec others = data.y(arma::find(folds.of_row != fold));
            expected(arma::find(folds.of_row == fold)).fill(arma::mean(others));
        }
        for (const unsigned threads : {1U, 3U}) {
            with_threads(threads, [&] {
                expect_equal("values", cross_validate(data, folds, predict_the_mean).values,
                             expected);
            });
        }
    }
}

CHECK(known, "", "Leaving out a class's only row leaves the other class to predict") {
    const Dataset data =
        Sample{.X = arma::vec{1, 2, 3}, .labels = {1, 0, 1}, .classes = 2}.dataset();
    const Folds folds = make_folds(data, 3, default_seed);
    const auto call_all_zero = [](const Dataset& /*training*/, arma::uword /*fold*/) -> Predictor {
        return [](const Design& /*row*/) {
            return Prediction{.labels = arma::uvec(1), .probabilities = {{0.75, 0.25}}};
        };
    };
    const Prediction held_out = cross_validate(data, folds, call_all_zero);
    expect_true("it is leave-one-out", folds.leave_one_out());
    expect_equal("labels", held_out.labels, {0, 1, 0});
    expect_equal("probabilities", held_out.probabilities.col(1), {0.25, 1, 0.25});
}

} // namespace
} // namespace melon::verify
