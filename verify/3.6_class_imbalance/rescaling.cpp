#include <melon/class_imbalance/costs.hpp>
#include <melon/class_imbalance/fit.hpp>
#include <melon/class_imbalance/rescaling.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/harness/harness.hpp>

#include <cmath>
#include <numbers>

namespace melon::verify {
namespace {

using namespace class_imbalance;

CHECK(known, "3.46", "Even odds: positive above one half, and not at it") {
    for (const double y : {0.0, 0.002, 0.4999, 0.5}) {
        expect_true("negative up to 0.5", !positive_at_even_odds(y));
    }
    for (const double y : {0.5001, 0.9, 1.0}) {
        expect_true("positive above 0.5", positive_at_even_odds(y));
    }
}

CHECK(known, "3.47", "Observed odds: with 2 against 998, positive above 0.002") {
    expect_true("at 0.001999", !positive_at_observed_odds(0.001999, 2, 998));
    expect_true("at 0.002001", positive_at_observed_odds(0.002001, 2, 998));
    expect_true("a tie is negative", !positive_at_observed_odds(0.75, 3, 1));
    expect_true("at 0", !positive_at_observed_odds(0, 2, 998));
    expect_true("at 1", positive_at_observed_odds(1, 998, 2));
}

CHECK(known, "3.48", "Rescaling takes the positive class's share to one half") {
    // By hand: odds of 1/9, times 998/2, are 499/9, which is the probability 499/508.
    expect_near("y′ for y = 0.1", rescaled(0.1, 2, 998), 499.0 / 508, tolerance::rounding());
    expect_near("y′ for y = m⁺/m", rescaled(0.002, 2, 998), 0.5, tolerance::rounding());
    expect_near("equal classes", rescaled(0.3, 40, 40), 0.3, tolerance::rounding());
    expect_equal("certainty stays", {rescaled(0, 2, 998), rescaled(1, 2, 998)}, {0, 1});
}

CHECK(agreement, "3.46 3.47 3.48",
      "(3.47) = (3.48) = a moved threshold = a shifted intercept = the default solver") {
    for (const auto& [m_minus, m_plus] : {std::pair(270U, 30U), {100U, 100U}, {20U, 180U}}) {
        const Sample table = gaussian_classes({m_minus, m_plus}, 3);
        const Fit model = fit(table.X, table.y);
        const arma::vec z = with_ones(table.X) * reference::logistic(table.X, table.y).coefficients;
        const arma::vec y = 1 / (1 + arma::exp(-z));
        const arma::vec shifted = z + std::log(1.0 * m_minus / m_plus);

        arma::vec y_prime(y.n_elem);
        arma::umat printed(y.n_elem, 2);
        for (arma::uword i = 0; i < y.n_elem; ++i) {
            y_prime(i) = rescaled(y(i), m_plus, m_minus);
            printed(i, 0) = positive_at_observed_odds(y(i), m_plus, m_minus) ? 1 : 0;
            printed(i, 1) = positive_at_even_odds(y_prime(i)) ? 1 : 0;
        }
        const Threshold threshold = threshold_at_odds(m_plus, m_minus);
        expect_near("y′ from the shifted intercept", y_prime, 1 / (1 + arma::exp(-shifted)),
                    tolerance::rounding(10));
        expect_equal("(3.48)", printed.col(1), printed.col(0));
        expect_equal("threshold on y", y > threshold.probability, printed.col(0));
        expect_equal("threshold on the score", z > threshold.score, printed.col(0));
        expect_equal("shifted intercept", shifted > 0, printed.col(0));
        expect_equal("default solver", model.predict(table.X).labels, printed.col(0));
    }
}

/// Unit normal classes with means 0 and 2, and 1 positive row to 9 negative ones.
struct TwoBells {
    static double below(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }
    static double missed(double cut) { return below(cut - 2); }
    static double false_alarms(double cut) { return below(-cut); }
    /// By Bayes' rule, from the two densities.
    static double y(double x) { return 1 / (1 + (9 * std::exp(2 - (2 * x)))); }

    /// The y at which to cut x so that this mix of the two error rates is least.
    static double best_y(double per_miss, double per_false_alarm) {
        const auto loss = [=](const arma::vec& cut) {
            return (per_miss * missed(cut(0))) + (per_false_alarm * false_alarms(cut(0)));
        };
        return y(search_minimum(loss, {0.5})(0));
    }
};

CHECK(search, "3.46 3.47 3.48",
      "Each rule's threshold is where a search finds its own error least") {
    const Tolerance found = tolerance::search(10);
    const double fewest_mistakes = TwoBells::best_y(0.1, 0.9);
    expect_true("(3.46) changes at the fewest mistakes",
                positive_at_even_odds(fewest_mistakes + found.value) &&
                    !positive_at_even_odds(fewest_mistakes - found.value));
    const double best_balanced = TwoBells::best_y(0.5, 0.5);
    expect_true("(3.47) changes at the best balanced accuracy",
                positive_at_observed_odds(best_balanced + found.value, 1, 9) &&
                    !positive_at_observed_odds(best_balanced - found.value, 1, 9));
    expect_near("y′ there", rescaled(best_balanced, 1, 9), 0.5, found);
    expect_near("least cost", cheapest_threshold({.miss = 14, .false_alarm = 2}).probability,
                TwoBells::best_y(0.1 * 14, 0.9 * 2), found);
}

CHECK(known, "3.48", "Costs: their ratio replaces m⁻/m⁺") {
    const Threshold threshold = cheapest_threshold({.miss = 14, .false_alarm = 2});
    expect_near("threshold on y", threshold.probability, 2.0 / 16, tolerance::rounding());
    expect_near("threshold on the score", threshold.score, -std::log(7), tolerance::rounding());
    expect_near("y′ at the threshold", rescaled(threshold.probability, 2, 14), 0.5,
                tolerance::rounding());
    expect_equal("equal costs", cheapest_threshold({}).probability, 0.5);
    // Two misses and three false alarms in eight rows.
    expect_equal("cost per row",
                 mean_cost({1, 1, 1, 0, 0, 0, 0, 0}, {0, 0, 1, 1, 1, 1, 0, 0}, {14, 2}),
                 (28 + 6) / 8.0);
}

CHECK(known, "",
      "Always saying negative to 998 and 2: 99.8% right, and a balanced accuracy of one half") {
    const arma::uvec truth = arma::regspace<arma::uvec>(1, 1000) > 998;
    const arma::uvec never(1000, arma::fill::zeros);
    const Detection found = detection(truth, never, 1);
    expect_near("accuracy", 1 - error_rate(truth, never), 0.998, tolerance::rounding());
    expect_equal("recall", found.recall, 0);
    expect_equal("specificity", found.specificity, 1);
    expect_equal("balanced accuracy", found.balanced_accuracy, 0.5);
    expect_true("no precision", !found.precision);
}

CHECK(invariant, "3.47", "A score past 37 saturates y, and is still decided rightly") {
    Fit model;
    model.set_coefficients(arma::vec{1, 0});
    model.threshold = cheapest_threshold({.miss = 1, .false_alarm = std::exp(50)});
    const Prediction got = model.predict(arma::mat(arma::vec{-800, 37.1, 49, 51, 800}));
    expect_equal("y", got.probabilities.col(1), {0, 1, 1, 1, 1});
    expect_true("as printed, it is positive whatever the odds",
                positive_at_observed_odds(got.probabilities(2, 1), std::exp(50), 1));
    expect_equal("labels", got.labels, {0, 0, 0, 1, 1});
    expect_near("1 − y keeps its digits", got.probabilities(2, 0), std::exp(-49),
                tolerance::rounding());
}

CHECK(invariant, "", "Where the features say nothing there is a tie, and a tie is negative") {
    for (arma::uword positives = 1; positives <= 6; ++positives) {
        for (const arma::uword negatives : {3U, 7U, 50U}) {
            // The same mix of classes at each of three values of x.
            const arma::vec y =
                arma::repmat(arma::join_cols(arma::ones(positives), arma::zeros(negatives)), 3, 1);
            const arma::mat X = arma::repelem(arma::vec{0.1, 7.3, 22}, positives + negatives, 1);
            expect_equal("alarms", arma::accu(fit(X, y).predict(X).labels), 0);
        }
    }
    Fit model;
    model.set_coefficients(arma::vec{1, 0});
    expect_equal("a score of 1e-9 is no tie",
                 model.predict(arma::mat(arma::vec{-1e-9, 0, 1e-9})).labels, {0, 0, 1});
}

} // namespace
} // namespace melon::verify
