#include "log_odds.hpp"

#include <melon/harness/harness.hpp>
#include <melon/linear_discriminant_analysis/bayes.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/linear_discriminant_analysis/many_classes.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>
#include <melon/table/load.hpp>

#include <cmath>

namespace melon::verify {
namespace {

void expect_discriminants(const lda::Fit& got, const reference::Discriminants& exact,
                          const Tolerance& allowed) {
    expect_each_near("eigenvalues", got.eigenvalues, exact.eigenvalues, allowed);
    expect_near("directions", arma::abs(got.directions), arma::abs(exact.directions), allowed);
}

arma::vec by_class(const arma::vec& values, const arma::uvec& labels) {
    return values(labels);
}

CHECK(invariant, "3.45", "LDA passes the battery of invariants") {
    for (const arma::uword classes : {2U, 4U}) {
        expect_invariants(
            [&](const Dataset& training, const Design& fresh) {
                return lda::fit(training.design, training.labels, {.classes = classes})
                    .predict(fresh);
            },
            {.classes = classes});
    }
}

CHECK(agreement, "3.45", "The default matches 50 digits, whatever the units, offsets and ridge") {
    const Sample s = gaussian_classes({30, 1, 55, 12}, 5);
    const arma::mat wild = s.X * arma::diagmat(arma::vec{1e-90, 1, 1e90, 1e-3, 7});
    const arma::mat shifted = s.X.each_row() + arma::rowvec{1.7e9, 0, -1e7, 3, 1e5};
    for (const arma::mat& X : {s.X, shifted}) {
        for (const double ridge : {0.0, 2.5}) {
            expect_discriminants(lda::fit(X, s.labels, {.ridge = ridge}),
                                 reference::discriminants(X, s.labels, ridge),
                                 tolerance::promised(12));
        }
    }
    const lda::Fit usual = lda::fit(s.X, s.labels);
    const Prediction p = usual.predict(s.X);
    expect_near("wild units", lda::fit(wild, s.labels).predict(wild).probabilities, p.probabilities,
                tolerance::conditioned(100));
    expect_near("projections", p.projections, s.X * usual.directions, tolerance::rounding(5));
    expect_below(
        "first class from the mean",
        arma::mean(p.projections.rows(arma::find(s.labels == 0))) - arma::mean(p.projections), 0);
    const Dataset wine = load({.source = "wine"});
    expect_discriminants(lda::fit(wine.design, wine.labels),
                         reference::discriminants(wine.design, wine.labels),
                         tolerance::promised(12));
}

CHECK(agreement, "3.39", "A large offset costs the log odds no digits") {
    Sample s = gaussian_classes({20, 33}, 2);
    s.X = arma::round(100 * s.X);
    const arma::mat stamps = s.X + 1.7e12; // exactly, as both are whole numbers
    expect_near("log odds", log_odds(lda::fit(stamps, s.labels), stamps),
                with_ones(s.X) * lda::bayes_boundary(lda::estimate_gaussians(s.X, s.labels)),
                tolerance::conditioned(100));
}

CHECK(agreement, "", "A class's anchor is the median of its first 15 rows, or of all if fewer") {
    const Sample s = gaussian_classes({40, 15, 7, 1}, 8);
    const arma::mat anchors = lda::summarise(s.X, s.labels, s.classes, false).anchors;
    for (arma::uword i = 0; i < s.classes; ++i) {
        const arma::mat early = s.X.rows(arma::find(s.labels == i, 15));
        expect_equal("anchor", anchors.col(i), arma::median(early, 0));
    }
}

CHECK(agreement, "3.41", "First rows that are far from the rest cost S_w no digits") {
    constexpr arma::uword m = 200'000;
    arma::vec x = correlated_rows(m, 1);
    x.head(15) += 1e6;
    const arma::uvec labels(m);
    const Tolerance sums = tolerance::rounding(static_cast<arma::uword>(std::sqrt(m)) / 10);
    const arma::vec squares = arma::sort(arma::square(x - arma::mean(x)));
    expect_near("S_w", lda::summarise(x, labels, 1).matrix.dense(), arma::accu(squares), sums);
}

CHECK(agreement, "3.45", "One class far away does not blur the odds between the others") {
    Sample s = gaussian_classes({20, 30, 25}, 2);
    s.X = arma::round(64 * s.X) / 64;
    const arma::uvec near = arma::find(s.labels < 2);
    const auto odds = [&](double distance) -> arma::mat {
        const arma::mat X = s.X.each_col() + by_class({0, 0, distance}, s.labels);
        return lda::fit(X, s.labels).predict(s.X.rows(near).eval()).probabilities;
    };
    expect_near("probabilities", odds(1e7), odds(128), tolerance::conditioned(1e7));
}

CHECK(invariant, "3.45", "Columns that carry nothing change nothing") {
    const Sample s = gaussian_classes({15, 40, 22}, 3);
    const lda::Fit plain = lda::fit(s.X, s.labels);
    const arma::vec constant(s.X.n_rows, arma::fill::value(0.1e60));
    const arma::mat X =
        arma::join_rows(s.X, constant, s.X.col(0) + 273.15, s.X * arma::vec{0.3, -1, 2});
    const lda::Fit padded = lda::fit(X, s.labels);
    expect_equal("rank", padded.rank, 3);
    expect_near("eigenvalues", padded.eigenvalues, plain.eigenvalues, tolerance::conditioned(300));
    expect_near("probabilities", padded.predict(X).probabilities, plain.predict(s.X).probabilities,
                tolerance::conditioned(300));
    expect_equal("weight of the constant", padded.directions.row(3), {0, 0});
}

CHECK(known, "3.45", "Equal means leave no direction, and means in a line leave one") {
    // Each class is symmetric about (0.7, 1000.1), but for the rounding of the decimals.
    const arma::mat around{{0.1, 0.3}, {-0.1, -0.3}, {0.4, -0.2}, {-0.4, 0.2},
                           {0.3, 0.6}, {-0.3, -0.6}, {0.9, 0.1},  {-0.9, -0.1}};
    const arma::mat X = around.each_row() + arma::rowvec{0.7, 1000.1};
    const arma::uvec y{0, 0, 1, 1, 1, 1, 2, 2};
    const lda::Fit equal = lda::fit(X, y);
    expect_equal("directions", equal.directions.n_cols, 0);
    expect_near("probabilities", equal.predict(X).probabilities.row(7), {0.25, 0.5, 0.25},
                tolerance::rounding());
    for (const double step : {1e-9, 0.3, 1e5}) {
        const arma::mat in_line = X.each_col() + step * by_class({0, 1, 3}, y);
        expect_equal("directions of a line", lda::fit(in_line, y).directions.n_cols, 1);
    }
}

/// Bayes' rule with S_w + ε·diag(S_t), solved in 50 digits. Whole-numbered means keep S_w exact.
arma::mat nearly_unridged(const arma::mat& X, const arma::uvec& y, const arma::mat& fresh,
                          double epsilon) {
    const lda::GaussianClasses g = lda::estimate_gaussians(X, y);
    const arma::mat S = lda::within_scatter(X, y) + epsilon * arma::diagmat(lda::total_scatter(X));
    arma::mat scores(fresh.n_rows, g.mu.n_cols);
    for (arma::uword i = 0; i < g.mu.n_cols; ++i) {
        const arma::mat v = fresh.t().eval().each_col() - g.mu.col(i);
        scores.col(i) = std::log(g.priors(i)) - static_cast<double>(X.n_rows - g.mu.n_cols) / 2 *
                                                    arma::sum(v % reference::solve(S, v)).t();
    }
    scores = arma::exp(scores.each_col() - arma::max(scores, 1));
    return scores.each_col() / arma::sum(scores, 1);
}

CHECK(agreement, "3.45", "A singular S_w gives the limit of a vanishing ridge") {
    const Sample s = gaussian_classes({9, 14, 11, 6}, 2);
    // Less the first column, the third is 0, 0, 2 or 5 by class: it leaves two classes tied.
    const arma::mat X = arma::join_rows(s.X, s.X.col(0) + by_class({0, 0, 2, 5}, s.labels));
    arma::mat fresh = correlated_rows(12, 3, 7);
    fresh.col(2) = fresh.col(0) + arma::vec{0, 0.2, -0.5, 0.9, 1.1, 2, 3.4, 3.6, 9, 1, 1, 3.5};
    const lda::Fit model = lda::fit(X, s.labels);
    // The ridge leaves an error of order ε, and rounding one of 1e-16/ε.
    constexpr double epsilon = 1e-9;
    const Tolerance limit = tolerance::conditioned(10 / epsilon);
    const arma::mat expected = nearly_unridged(X, s.labels, fresh, epsilon);
    expect_near("probabilities", model.predict(fresh).probabilities, expected, limit);
    const arma::mat units = arma::diagmat(arma::vec{1e-30, 3, 1e20});
    expect_near("in other units",
                lda::fit(X * units, s.labels).predict(fresh * units).probabilities, expected,
                limit);

    const reference::Discriminants exact = reference::discriminants(X, s.labels, epsilon);
    expect_true("the first eigenvalue is infinite", std::isinf(model.eigenvalues(0)));
    expect_each_near("the others", model.eigenvalues.tail(2), exact.eigenvalues.tail(2), limit);
    expect_near("directions", arma::abs(model.directions), arma::abs(exact.directions), limit);
}

CHECK(known, "3.45", "The exact space is in standard units, and the noisy one has covariance I") {
    // The second column is constant in each class, with a mean of 3 and a total scatter of 12. The
    // first has a mean of 4, and a pooled variance of (2 + 8)/(6 − 2).
    const arma::mat X{{1, 1}, {3, 1}, {3, 4}, {5, 4}, {5, 4}, {7, 4}};
    const lda::Fit model = lda::fit(X, {0, 0, 1, 1, 1, 1});
    const auto expect_space = [](const lda::Space& space, const arma::vec& axis) {
        const arma::mat gaps{{-2, 1}, {-2, 1}};
        expect_near("axis", arma::abs(space.axes), axis, tolerance::rounding(6));
        expect_near("centres", space.centres, space.axes.t() * gaps, tolerance::rounding(6));
    };
    expect_space(model.solution->exact, {0, 1 / std::sqrt(12)});
    expect_space(model.solution->noisy, {1 / std::sqrt(2.5), 0});
}

CHECK(agreement, "3.45", "With more columns than rows every training row is classified") {
    const Sample s = gaussian_classes({3, 1, 5}, 14);
    const arma::mat fresh = correlated_rows(20, 14, 7);
    const lda::Fit model = lda::fit(s.X, s.labels);
    expect_equal("rank", model.rank, 6);
    expect_equal("infinite eigenvalues", arma::find_nonfinite(model.eigenvalues), {0, 1});
    expect_equal("directions", model.directions.n_cols, 2);
    expect_equal("training rows", model.predict(s.X).labels, s.labels);
    expect_near("new rows", model.predict(fresh).probabilities,
                nearly_unridged(s.X, s.labels, fresh, 1e-9), tolerance::rounding());
    expect_discriminants(lda::fit(s.X, s.labels, {.ridge = 0.5}),
                         reference::discriminants(s.X, s.labels, 0.5), tolerance::promised(12));
}

CHECK(known, "3.45", "Classes of one row go by the nearest row, and empty ones never win") {
    const arma::vec x{1, 5};
    const lda::Fit model = lda::fit(x, {2, 0}, {lda::Priors::equal, 0, 4});
    expect_equal("priors", model.priors, {0.5, 0, 0.5, 0});
    expect_equal("probabilities", model.predict(arma::vec{2.9, 3, 3.1}).probabilities,
                 {{0, 0, 1, 0}, {0.5, 0, 0.5, 0}, {1, 0, 0, 0}});
    expect_equal("log odds without scatter", log_odds(lda::fit(x, {0, 1}), arma::vec{3}), 0);
    expect_near("log odds at the means", log_odds(lda::fit(arma::vec{1, 1, 5}, {0, 0, 1}), x),
                {-750, 750}, tolerance::rounding());
    expect_equal("log odds of an empty class", log_odds(lda::fit(x, {0, 0}, {.classes = 2}), x),
                 {-750, -750});
    // With a ridge of 2 as the variance, the log odds are (5 - 1)(x - 3)/2.
    expect_near("log odds with a ridge", log_odds(lda::fit(x, {0, 1}, {.ridge = 2}), x), {-4, 4},
                tolerance::rounding());
}

CHECK(invariant, "", "The library refuses what it cannot fit") {
    const arma::vec x{1, 2, 4};
    const arma::uvec y{0, 1, 2};
    expect_refusal("too few labels", [&] { lda::fit(x, {0, 1}); }, {"label"});
    expect_refusal("a negative ridge", [&] { lda::fit(x, y, {.ridge = -1}); }, {"ridge"});
    expect_refusal("not a number", [&] { lda::fit(arma::vec(x * arma::datum::nan), y); },
                   {"finite"});
    expect_refusal("too large", [&] { lda::fit(arma::vec(x * 1e200), y); }, {"too large"});
    for (const double limit : {-1e140, 1e140}) {
        const double within = std::nextafter(limit, 0);
        expect_refusal("at the limit", [&] { lda::summarise(arma::vec{limit}, arma::uvec(1), 1); },
                       {"too large"});
        expect_equal("just within it", lda::summarise(arma::vec{within}, arma::uvec(1), 1).anchors,
                     within);
    }
    expect_refusal("other features", [&] { lda::fit(x, y).predict(with_ones(x)); }, {"features"});
}

CHECK(invariant, "3.45", "Classes with no rows change nothing for the others") {
    const Sample s = gaussian_classes({6, 9, 5}, 3);
    const Prediction sparse = lda::fit(s.X, 2 * s.labels + 1, {.classes = 7}).predict(s.X);
    const Prediction dense = lda::fit(s.X, s.labels).predict(s.X);
    expect_near("probabilities", sparse.probabilities.cols(arma::uvec{1, 3, 5}),
                dense.probabilities, tolerance::conditioned(100));
    expect_near("projections", sparse.projections, dense.projections, tolerance::conditioned(100));
}

CHECK(agreement, "3.39", "Tails as long as a kernel's are no wild values") {
    const Sample sample = gaussian_classes({30, 30}, 2);
    arma::mat X = sample.X;
    X.each_col() %= arma::exp10(-arma::regspace(0, 59) / 2);
    const arma::mat padded = with_ones(X);
    const lda::Fit model = lda::fit(padded, sample.labels);
    expect_parallel("w", model.directions.head_rows(2),
                    reference::fisher_direction(X, sample.labels), tolerance::promised(12));
}

CHECK(known, "", "Wild values are refused however many different ones there are") {
    const Sample sample = gaussian_classes({30, 30}, 3);
    arma::mat X = sample.X;
    X.submat(0, 0, 14, 1) = arma::repmat(1e12 * arma::regspace(1, 15), 1, 2);
    expect_refusal("the guard", [&] { lda::fit(X, sample.labels); }, {"x1", "x2", "limit"});
}

CHECK(agreement, "3.45", "The weights and intercepts are the linear discriminant functions") {
    const Sample s = gaussian_classes({15, 40, 22}, 3);
    const lda::Fit model = lda::fit(s.X, s.labels);
    const arma::mat scores = model.scores(s.X);
    expect_near("scores", scores, with_ones(s.X) * model.coefficients(),
                tolerance::conditioned(100));
    const arma::mat odds = arma::exp(scores);
    expect_near("posterior", odds.each_col() / arma::sum(odds, 1),
                lda::posterior(s.X, lda::estimate_gaussians(s.X, s.labels)),
                tolerance::conditioned(100));

    const arma::mat X = arma::join_rows(s.X, by_class({0, 0, 2}, s.labels));
    const lda::Fit singular = lda::fit(X, s.labels);
    expect_equal("with a singular S_w", arma::uvec(arma::index_max(singular.scores(X), 1)),
                 singular.predict(X).labels);
}

} // namespace
} // namespace melon::verify
