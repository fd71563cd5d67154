#include "log_odds.hpp"

#include <melon/harness/harness.hpp>
#include <melon/harness/melons.hpp>
#include <melon/linear_discriminant_analysis/bayes.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/linear_discriminant_analysis/many_classes.hpp>
#include <melon/linear_discriminant_analysis/two_classes.hpp>
#include <melon/table/load.hpp>

#include <cmath>
#include <numbers>

namespace melon::verify {
namespace {

/// A table and its matrices. For two classes, S_b is that of (3.43).
struct Scatters {
    arma::mat X;
    arma::uvec y;
    arma::mat S_b = lda::between_scatter(X, y);
    arma::mat S_w = lda::within_scatter(X, y);
    lda::TwoClasses c = lda::two_classes(X, y);
    Tolerance solving = tolerance::conditioned(arma::cond(S_w) * 10);

    explicit Scatters(const Dataset& data) : X(data.design.matrix()), y(data.labels) {}
};

Scatters built_in(const std::string& name) {
    return Scatters(load({.source = name}));
}

Scatters made_up(const std::vector<arma::uword>& sizes) {
    return Scatters(gaussian_classes(sizes, 3).dataset());
}

CHECK(known, "3.32 3.33 3.34 3.35 3.38", "Five points give the matrices worked on paper") {
    // Class 0 has the mean (1, 1) and the deviations ±(1, 1). Class 1 has the mean (4, 3) and the
    // deviations (0, 0) and ±(1, -2). With w = (1, 2) the projected means are 3 and 10.
    const lda::TwoClasses c =
        lda::two_classes({{0, 0}, {3, 5}, {2, 2}, {4, 3}, {5, 1}}, {0, 1, 0, 1, 1});
    const arma::mat S_w{{4, -2}, {-2, 10}};
    const arma::mat S_b{{9, 6}, {6, 4}};
    expect_equal("S_w", lda::within_scatter(c), S_w);
    expect_equal("S_b", lda::between_scatter(c), S_b);
    expect_near("J from projections", lda::J({1, 2}, c), 49.0 / 36, tolerance::rounding());
    expect_near("J from matrices", lda::J({1, 2}, S_b, S_w), 49.0 / 36, tolerance::rounding());
    expect_equal("S_b w", lda::between_times({1, 2}, c), {21, 14});
    // The covariances are [2 2; 2 2] and [1 -2; -2 4], so their sum is diag(3, 6).
    expect_near("from covariances", lda::direction_from_covariances(c, 2, 3), {-1, -1.0 / 3},
                tolerance::rounding());
}

CHECK(known, "3.35 3.39 3.43 3.45", "Watermelon 3.0α gives the known direction and mistakes") {
    const FisherMelons known;
    const Scatters t = built_in("watermelon-3.0a");
    const arma::vec w = lda::fisher_direction(t.c);
    expect_near("w", w, known.w, t.solving);
    expect_near("J", lda::J(w, lda::between_scatter(t.c), t.S_w), known.J, t.solving);
    expect_near("λ", lda::discriminants(t.S_b, t.S_w, 1).lambda, known.eigenvalue,
                tolerance::quoted(6));
    expect_equal("missed by the book's rule",
                 arma::find(lda::nearest_projected_mean(t.X, w, t.c) != t.y) + 1,
                 {6, 7, 8, 14, 15});
    expect_equal("missed with priors",
                 arma::find(lda::fit(t.X, t.y).predict(t.X).labels != t.y) + 1, {5, 6, 7, 8, 15});
    const arma::vec labels = arma::conv_to<arma::vec>::from(t.y);
    expect_near("least squares on the labels",
                reference::least_squares(t.X, labels).coefficients.head(2), -2.94571 * w,
                tolerance::quoted(6));
}

CHECK(known, "3.44 3.45", "Iris gives the known eigenvalues and the three trace ratios") {
    // Worked independently with SciPy.
    const Scatters t = built_in("iris");
    const auto [lambda, W] = lda::discriminants(t.S_b, t.S_w, 2);
    const auto [best, ratios] = lda::best_orthonormal(t.S_b, t.S_w, 2);
    const auto ratio = [&](const arma::mat& V) { return lda::trace_ratio(V, t.S_b, t.S_w); };
    expect_each_near("eigenvalues", lambda, {32.1919292, 0.28539104}, tolerance::quoted(8));
    expect_near("under the constraint", ratio(W), 16.2387, tolerance::quoted(6));
    expect_near("as unit vectors", ratio(arma::normalise(W)), 15.0605, tolerance::quoted(6));
    expect_near("orthonormal optimum", ratio(best), 23.7636, tolerance::quoted(6));
    expect_equal("its last step", ratios.back(), ratio(best));
    expect_above("gain of each step", arma::diff(ratios), 0);
    expect_near("WᵀW", best.t() * best, arma::eye(2, 2), tolerance::rounding(4));
}

CHECK(derivative, "3.35", "The quotient rule gives the gradient of J") {
    const Scatters t = made_up({20, 30, 15});
    expect_derivatives({[&](const arma::vec& w) { return lda::J(w, t.S_b, t.S_w); },
                        [&](const arma::vec& w) { return lda::dJ_dw(w, t.S_b, t.S_w); }},
                       3, {.centre = {2, -3, 1}});
}

CHECK(derivative, "3.36 3.37", "The gradient of the Lagrangian is the two sides of (3.37)") {
    const Scatters t = made_up({20, 30});
    const auto L = [&](const arma::vec& w) { return lda::lagrangian(w, 0.7, t.S_b, t.S_w); };
    const auto gradient = [&](const arma::vec& w) -> arma::vec {
        return -2 * lda::stationarity(w, 0.7, t.S_b, t.S_w);
    };
    expect_derivatives({L, gradient}, 3, {.shape = Shape::quadratic});
    const arma::vec w = lda::constrained({1, 2, -1}, t.S_w);
    expect_near("on the constraint L is -J", L(w), -lda::J(w, t.S_b, t.S_w), t.solving);
}

CHECK(search, "3.32 3.36 3.37 3.39", "A search on the values of J finds the closed form") {
    const Scatters t = made_up({20, 35});
    const arma::vec w = lda::fisher_direction(t.c);
    const auto loss = [&](const arma::vec& v) { return -lda::J(v, t.c); };
    // J ignores the length of v, so a second term holds that still.
    const arma::vec found = search_minimum(
        [&](const arma::vec& v) { return loss(v) + std::pow(arma::norm(v) - 1, 2); }, {1, 0, 0});
    expect_parallel("the search's direction", found, w, tolerance::search(100));
    expect_stationary("J at (3.39)", loss, w);
    expect_zero("(3.37)", lda::stationarity(w, -loss(w), lda::between_scatter(t.c), t.S_w),
                arma::norm(t.S_w * w), t.solving);
    expect_near("wᵀS_w w is J", arma::dot(w, t.S_w * w), -loss(w), t.solving);
}

CHECK(search, "3.44 3.45", "A search finds the best plane under each of the two constraints") {
    const Scatters t = made_up({20, 35, 25, 30});
    const auto best_plane = [&](const arma::mat& metric) -> arma::mat {
        // The plane whose normal has the angles p, in a basis that is orthonormal in the metric.
        const auto basis = [&](const arma::vec& p) -> arma::mat {
            const arma::mat V = arma::null(arma::rowvec{
                std::cos(p(0)) * std::cos(p(1)), std::sin(p(0)) * std::cos(p(1)), std::sin(p(1))});
            return V * arma::inv(arma::chol(arma::symmatu(V.t() * metric * V)));
        };
        return basis(search_minimum(
            [&](const arma::vec& p) { return -lda::trace_ratio(basis(p), t.S_b, t.S_w); },
            {0.3, 0.2}));
    };
    expect_same_span("WᵀS_w W = I", best_plane(t.S_w), lda::discriminants(t.S_b, t.S_w, 2).W,
                     tolerance::search(100));
    expect_same_span("WᵀW = I", best_plane(arma::eye(3, 3)),
                     lda::best_orthonormal(t.S_b, t.S_w, 2).W, tolerance::search(100));
}

CHECK(agreement, "3.33 3.34 3.40 3.41 3.42 3.43", "The total scatter splits into its two parts") {
    const Scatters t = made_up({12, 40, 7});
    const Tolerance sums = tolerance::rounding(t.X.n_rows);
    expect_near("S_t", lda::total_scatter(t.X), 58 * arma::cov(t.X), sums);
    expect_near("a class's scatter", lda::class_scatter_matrix(t.X.rows(arma::find(t.y == 0))),
                t.c.Sigma0, sums);
    expect_near("S_b + S_w", t.S_b + t.S_w, lda::total_scatter(t.X), sums);
    expect_equal("rank of S_b", arma::rank(t.S_b, sums.value * arma::norm(t.S_b)), 2);
    const Scatters two = made_up({12, 40});
    expect_near("two classes: S_w", two.S_w, lda::within_scatter(two.c), sums);
    expect_near("two classes: S_b", two.S_b, 12.0 * 40 / 52 * lda::between_scatter(two.c), sums);
}

CHECK(agreement, "3.39 3.45", "Seven ways to Fisher's direction agree") {
    const Scatters t = made_up({25, 60});
    const auto unit = [](const arma::vec& w) -> arma::vec { return arma::normalise(w / w(0)); };
    const arma::vec labels = arma::conv_to<arma::vec>::from(t.y);
    expect_agreement(
        {{"as printed", unit(lda::fisher_direction(t.c))},
         {"SVD", unit(lda::fisher_direction_by_svd(t.c))},
         {"eigenvector", unit(lda::discriminants(t.S_b, t.S_w, 1).W)},
         {"Bayes", unit(lda::bayes_boundary(lda::estimate_gaussians(t.X, t.y)).head(3))},
         {"least squares", unit(reference::least_squares(t.X, labels).coefficients.head(3))},
         {"default", unit(lda::fit(t.X, t.y).directions)},
         {"50 digits", unit(reference::fisher_direction(t.X, t.y))}},
        t.solving);
    expect_near("the SVD's length too", lda::fisher_direction_by_svd(t.c),
                reference::fisher_direction(t.X, t.y), t.solving);
}

CHECK(agreement, "3.39 3.45", "The default's probabilities are those of Bayes' rule") {
    for (const Scatters& t : {made_up({25, 60}), made_up({9, 30, 14, 5, 20})}) {
        lda::GaussianClasses g = lda::estimate_gaussians(t.X, t.y);
        expect_near("frequencies", lda::fit(t.X, t.y).predict(t.X).probabilities,
                    lda::posterior(t.X, g), t.solving);
        expect_near("priors", lda::fit(t.X, t.y).priors, g.priors, tolerance::rounding());
        g.priors.ones();
        expect_near("equal priors",
                    lda::fit(t.X, t.y, {lda::Priors::equal}).predict(t.X).probabilities,
                    lda::posterior(t.X, g), t.solving);
    }
    const Scatters t = made_up({25, 60});
    const lda::GaussianClasses g = lda::estimate_gaussians(t.X, t.y);
    const arma::mat p = lda::posterior(t.X, g);
    expect_agreement({{"densities", arma::log(p.col(1) / p.col(0))},
                      {"linear form", with_ones(t.X) * lda::bayes_boundary(g)},
                      {"default", log_odds(lda::fit(t.X, t.y), t.X)}},
                     t.solving);
    expect_equal("the book's rule", lda::fit(t.X, t.y, {lda::Priors::equal}).predict(t.X).labels,
                 lda::nearest_projected_mean(t.X, lda::fisher_direction(t.c), t.c));
}

CHECK(known, "", "The joint density is the prior times the normal density") {
    const lda::GaussianClasses g{arma::mat(1, 1), arma::mat(1, 1, arma::fill::value(4)), {0.25}};
    expect_near("one deviation from the mean", lda::joint_density(arma::vec{2}, g),
                0.25 * std::exp(-0.5) / (2 * std::sqrt(2 * std::numbers::pi)),
                tolerance::rounding());
}

} // namespace
} // namespace melon::verify
