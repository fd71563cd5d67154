#include "program/command.hpp"
#include "program/figures.hpp"

#include <melon/evaluation/metrics.hpp>
#include <melon/linear_discriminant_analysis/bayes.hpp>
#include <melon/linear_discriminant_analysis/many_classes.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/linear_discriminant_analysis/two_classes.hpp>
#include <melon/linear_regression/fit.hpp>

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace melon::lda {
namespace {

/// A built-in table, with the book's matrix.
struct Table {
    Dataset data;
    arma::mat X = data.design.matrix();
    arma::uvec y = data.labels;

    explicit Table(const DataRequest& request) : data(load(request)) {}
};

arma::vec wrong_rows(const arma::uvec& truth, const arma::uvec& predicted) {
    return arma::conv_to<arma::vec>::from(arma::find(truth != predicted) + 1);
}

void scatter_matrices(Report& report, const TwoClasses& c) {
    report.step("scatter-matrices", "Scatter matrices");
    report.say("Seventeen melons have a density and a sugar content. Class 0 is the nine bad ones, "
               "class 1 the eight good ones. LDA needs only their means and two 2 × 2 matrices.");
    report.value("", "mean μ₀", c.mu0);
    report.value("", "mean μ₁", c.mu1);
    report.matrix("3.33", "S_w = Σ₀ + Σ₁", within_scatter(c));
    report.matrix("3.34", "S_b", between_scatter(c));
    report.notice("Density has over twice the scatter of sugar, while the means differ more in "
                  "sugar. So a good direction should lean towards sugar.");
}

void every_direction(Report& report, const Table& melons, const TwoClasses& c) {
    report.step("j-in-every-direction", "J in every direction");
    report.say("We turn w from the density axis (0°) past the sugar axis (90°), and work out J "
               "from the projections and from the two matrices.");
    std::vector<Row> rows;
    for (int degrees = 0; degrees < 180; degrees += 30) {
        const double angle = degrees * std::numbers::pi / 180;
        const arma::vec w{std::cos(angle), std::sin(angle)};
        rows.push_back({fmt::format("{}°", degrees), fmt::format("{:.6f}", J(w, c)),
                        fmt::format("{:.6f}", J(w, between_scatter(c), within_scatter(c)))});
    }
    report.table({"angle", "J by (3.32)", "J by (3.35)"}, rows);
    report.notice("The two forms agree, and the peak lies between 60° and 90°.");
    report.figure("criterion", [=] { return criterion_figure(melons.data); });
}

void best_direction(Report& report, const Table& melons, const TwoClasses& c) {
    report.step("best-direction", "The best direction");
    report.say("The closed form finds that peak without a search. We put it back into the "
               "equations that led to it.");
    const arma::mat S_b = between_scatter(c);
    const arma::mat S_w = within_scatter(c);
    const arma::vec w = fisher_direction(c);
    const double lambda = J(w, S_b, S_w);
    report.value("3.39", "w", w);
    report.value("3.39", "w, by singular values", fisher_direction_by_svd(c));
    report.value("3.35", "J at w, which is λ", lambda);
    report.value("3.35", "J at μ₀ − μ₁", J(c.mu0 - c.mu1, S_b, S_w));
    report.value("3.37", "λ S_w w", arma::vec(lambda * S_w * w));
    report.value("3.38", "S_b w", between_times(w, c));
    report.value("3.36", "wᵀS_w w", arma::dot(w, S_w * w));
    report.value("3.36", "w scaled to make that 1", constrained(w, S_w));
    report.notice("Both sides of (3.37) agree. But wᵀS_w w is J and not 1: (3.39) gives the "
                  "direction that solves (3.36), at another length.");
    report.figure("lagrange", [=] { return lagrange_figure(melons.data); });
}

Row with_covariances(const std::string& name, const Table& table) {
    const TwoClasses c = two_classes(table.X, table.y);
    const arma::vec sizes = arma::conv_to<arma::vec>::from(table.data.class_sizes());
    const arma::vec right = fisher_direction(c);
    const arma::vec wrong = direction_from_covariances(c, sizes(0), sizes(1));
    const double angle = std::acos(arma::norm_dot(right, wrong)) * 180 / std::numbers::pi;
    return {name, shown(sizes), fmt::format("{:.1f}°", angle), shown(J(right, c)),
            shown(J(wrong, c))};
}

void sums_not_covariances(Report& report, const Table& melons) {
    report.step("sums-not-covariances", "Sums, not covariances");
    report.say("We make the usual mistake, and add two covariance matrices in place of (3.33).");
    const Table tumours(
        {.source = "breast-cancer", .features = {"radius_error", "concavity_error"}});
    report.table({"table", "class sizes", "w turns by", "J of (3.39)", "J of the mistake"},
                 {with_covariances("watermelons", melons),
                  with_covariances("breast cancer, two columns", tumours)});
    report.notice("The melons hide the mistake. It shows when the classes differ in both size and "
                  "shape, and it can only lower J.");
}

void two_as_many(Report& report, const Table& melons, const TwoClasses& c) {
    report.step("two-of-many", "Two classes as a case of N");
    report.say("We apply the formulas for N classes to the melons, and fit least squares to their "
               "labels.");
    const arma::mat S_b = between_scatter(melons.X, melons.y);
    const arma::mat S_w = within_scatter(melons.X, melons.y);
    const Eigenpairs top = discriminants(S_b, S_w, 1);
    const arma::vec w = fisher_direction(c);
    report.matrix("3.40", "S_t", total_scatter(melons.X));
    report.matrix("3.43", "S_b + S_w", S_b + S_w);
    report.value("3.43", "S_b over that of (3.34)", S_b(0, 0) / between_scatter(c)(0, 0));
    report.value("3.45", "eigenvalue", top.lambda(0));
    report.value("3.45", "eigenvector over (3.39)", arma::vec(top.W / w));
    report.value(
        "3.11", "least squares over (3.39)",
        arma::vec(linear_regression::fit(melons.X, melons.data.is_positive()).weights / w));
    report.notice("S_b has grown by m₀m₁/m = 9 · 8/17, and the eigenvalue is J times that. Each "
                  "quotient of vectors has equal entries: all three methods find the same line.");
}

void three_classes(Report& report, const Table& iris) {
    report.step("three-classes", "Three classes");
    report.say("Iris has four measurements of three species. We solve (3.45) for all four "
               "eigenvalues.");
    const arma::mat S_b = between_scatter(iris.X, iris.y);
    const arma::mat S_w = within_scatter(iris.X, iris.y);
    const Eigenpairs all = discriminants(S_b, S_w, 4);
    report.matrix("3.42", "scatter of setosa", class_scatter_matrix(iris.X.head_rows(50)));
    report.matrix("3.41", "S_w", S_w);
    report.matrix("3.43", "S_b", S_b);
    report.value("3.45", "eigenvalues", arma::vec(arma::vec(all.lambda).clean(1e-10)));
    report.value("3.45", "by the default solver", fit(iris.X, iris.y).eigenvalues);
    report.notice(
        "Only N − 1 = 2 eigenvalues are not zero, and the first does nearly all the work.");
}

void fewer_dimensions(Report& report, std::uint64_t seed) {
    report.step("fewer-dimensions", "Fewer dimensions");
    report.say(
        "We project three tables, and classify each row by a model fitted to all the others.");
    std::vector<Row> rows;
    for (const std::string name : {"iris", "wine", "digits"}) {
        const Dataset data = load({.source = name});
        const Fit model = fit(data.design, data.labels);
        const Prediction held_out =
            validate(data, make_folds(data, data.labels.n_elem, seed)).value_or(Prediction{});
        const arma::vec& lambda = model.eigenvalues;
        rows.push_back({name, std::to_string(data.classes.size()),
                        std::to_string(data.design.n_features()), std::to_string(lambda.n_elem),
                        percent(arma::accu(lambda.head(2)) / arma::accu(lambda)),
                        percent(error_rate(data.labels, held_out.labels))});
        report.figure(name, [=] { return reduction_figure(data, model); });
    }
    report.table({"table", "classes", "features", "directions", "share of λ in two", "error"},
                 rows);
    report.notice("Three classes fit in a plane. Ten digits need nine directions, so digits that "
                  "overlap in the picture may be apart in the other seven.");
}

void what_is_maximised(Report& report, const Table& iris) {
    report.step("trace-ratio", "What the eigenvectors maximise");
    report.say("We evaluate the trace ratio on iris for four matrices W of two columns.");
    const arma::mat S_b = between_scatter(iris.X, iris.y);
    const arma::mat S_w = within_scatter(iris.X, iris.y);
    const arma::mat W = discriminants(S_b, S_w, 2).W;
    const double as_solved = trace_ratio(W, S_b, S_w);
    const double unit = trace_ratio(arma::normalise(W), S_b, S_w);
    const arma::vec ratios = best_orthonormal(S_b, S_w, 2).ratios;
    report.value("3.44", "eigenvectors, WᵀS_w W = I", as_solved);
    report.value("3.44", "eigenvectors of length 1", unit);
    report.value("3.44", "the best W with WᵀW = I", ratios.back());
    report.value("3.44", "the first eigenvector, twice",
                 trace_ratio(arma::repmat(W.col(0), 1, 2), S_b, S_w));
    report.notice("The eigenvectors are best only under their own constraint.");
    report.figure("trace-ratio", [=] { return trace_ratio_figure(ratios, as_solved, unit); });
}

void bayes_classifier(Report& report, const Table& melons, const TwoClasses& c) {
    report.step("bayes-classifier", "The Bayes classifier");
    report.say("We fit two Gaussians with one covariance to the melons, and apply Bayes' rule.");
    GaussianClasses g = estimate_gaussians(melons.X, melons.y);
    const auto missed = [&] {
        return wrong_rows(melons.y, arma::index_max(posterior(melons.X, g), 1));
    };
    const arma::vec w = fisher_direction(c);
    report.value("", "log odds (w; b)", bayes_boundary(g));
    report.value("3.39", "its w over (3.39)", arma::vec(bayes_boundary(g).head(2) / w));
    report.value("", "missed, priors 9/17 and 8/17", missed());
    g.priors.fill(0.5);
    report.value("", "missed, equal priors", missed());
    report.value("3.39", "missed, nearest projected mean",
                 wrong_rows(melons.y, nearest_projected_mean(melons.X, w, c)));
    report.notice("Bayes' rule finds Fisher's direction, times −(m − 2). With equal priors it is "
                  "the nearest projected mean, melon for melon.");
    report.figure("bayes", [=] { return bayes_figure(melons.data); });
    report.figure("priors", [=] { return priors_figure(melons.data); });
}

void awkward_tables(Report& report, const Table& melons) {
    report.step("awkward-tables", "Awkward tables");
    report.say("We spoil the melons in four ways. Each time we compare the default solver's "
               "eigenvalue with that of (3.39) when a pseudo-inverse stands in for the inverse.");
    const arma::mat& X = melons.X;
    const std::vector<std::pair<std::string, arma::mat>> tables{
        {"as it is", X},
        {"density twice", arma::join_rows(X, X.col(0))},
        {"a constant column", arma::join_rows(X, arma::ones(X.n_rows))},
        {"density in units 10⁹ times smaller", X * arma::diagmat(arma::vec{1e9, 1})},
        {"a column that gives the class away", arma::join_rows(X, melons.data.is_positive())}};
    std::vector<Row> rows;
    for (const auto& [name, spoilt] : tables) {
        const TwoClasses c = two_classes(spoilt, melons.y);
        const arma::mat S_w = within_scatter(c);
        const arma::vec w = arma::pinv(S_w) * (c.mu0 - c.mu1);
        const double lambda = fit(spoilt, melons.y).eigenvalues(0);
        rows.push_back({name, shown(J(w, between_scatter(spoilt, melons.y), S_w)),
                        std::isfinite(lambda) ? shown(lambda) : "infinite"});
    }
    report.table({"the table", "pseudo-inverse", "default"}, rows);
    report.notice("The pseudo-inverse copes with useless columns. But a change of units makes it "
                  "drop sugar, and it drops the one column that would classify every melon.");
}

void lesson(Report& report, std::uint64_t seed) {
    const Table melons({.source = "watermelon-3.0a"});
    const Table iris({.source = "iris"});
    const TwoClasses c = two_classes(melons.X, melons.y);
    report.figure("projection", [=] { return projection_figure(seed); });
    report.figure("means-alone", [=] { return means_alone_figure(seed); });
    scatter_matrices(report, c);
    every_direction(report, melons, c);
    best_direction(report, melons, c);
    sums_not_covariances(report, melons);
    two_as_many(report, melons, c);
    three_classes(report, iris);
    fewer_dimensions(report, seed);
    what_is_maximised(report, iris);
    bayes_classifier(report, melons, c);
    awkward_tables(report, melons);
}

} // namespace
} // namespace melon::lda

int main(int argc, char** argv) {
    melon::lda::Command command;
    return melon::run(command, melon::lda::lesson, argc, argv);
}
