#include <melon/harness/harness.hpp>
#include <melon/linear_discriminant_analysis/bayes.hpp>
#include <melon/linear_discriminant_analysis/many_classes.hpp>
#include <melon/linear_discriminant_analysis/two_classes.hpp>
#include <melon/typeset/page.hpp>

namespace melon::verify {
namespace {

/// The classes are counted from `first`.
void bind_classes(Page& page, const Sample& sample, int first) {
    const int last = first + static_cast<int>(sample.labels.max());
    for (int i = first; i <= last; ++i) {
        const arma::mat X_i =
            sample.X.rows(arma::find(sample.labels == static_cast<arma::uword>(i - first)));
        page.let("i", i);
        page.let("X_i", X_i);
        page.let("m_i", static_cast<double>(X_i.n_rows));
        page.let("#\\mu_i", arma::mean(X_i).t());
        page.let("#S_{w_i}", lda::class_scatter_matrix(X_i));
    }
    page.range("i", first, last);
    page.let("i", last - static_cast<int>(page.draw % 2));
    page.range("k", 1, static_cast<int>(sample.X.n_rows));
    page.rows("#x_k", sample.X);
    page.let("m", static_cast<double>(sample.X.n_rows));
    page.let("N", last - first + 1);
    page.let("#\\mu", arma::mean(sample.X).t());
    page.let("#0", arma::zeros(sample.X.n_cols));
    page.let("#S_t", lda::total_scatter(sample.X));
    page.let("#S_w", lda::within_scatter(sample.X, sample.labels));
    page.let("#S_b", lda::between_scatter(sample.X, sample.labels));
}

void bind_two_classes(Page& page) {
    const auto bind = [&](const Sample& sample) {
        const lda::TwoClasses c = lda::two_classes(sample.X, sample.labels);
        bind_classes(page, sample, 0);
        page.let("#\\Sigma_0", c.Sigma0);
        page.let("#\\Sigma_1", c.Sigma1);
        page.let("#S_b", lda::between_scatter(c));
        page.let("#w", lda::fisher_direction(c));
        return c;
    };
    const Sample sample = gaussian_classes({4, 6}, 3, 1, page.draw);
    const Sample example{.X = {{1, 2}, {3, 4}, {4, 1}, {6, 1}}, .labels = {0, 0, 1, 1}};
    const lda::TwoClasses c = bind(sample);
    const arma::mat S_b = lda::between_scatter(c);
    const arma::mat S_w = lda::within_scatter(c);
    page.until("For example");
    bind(example);
    page.until("Their spread is");
    bind(sample);

    const arma::vec w = page.random.normal(3, 1);
    page.let("#w", w);
    page.define(R"(J = \frac{#w^\top #S_b #w}{#w^\top #S_w #w})");
    page.equation("3.32", lda::J(w, c));
    page.equation("3.33", S_w);
    page.equation("3.34", S_b);
    page.equation("3.35", lda::J(w, S_b, S_w));
    page.let("#w", lda::constrained(w, S_w));
    page.equation("3.36", lda::lagrangian(lda::constrained(w, S_w), 1, S_b, S_w), 0);
    const double lambda = page.random.normal();
    page.let("#w", w);
    page.let("\\lambda", lambda);
    page.let("L", lda::lagrangian(w, lambda, S_b, S_w));
    page.until("use that rule twice");
    page.define(R"(L = \lambda\,(#w^\top #S_w #w - 1) - #w^\top #S_b #w)");

    page.until("set it to zero");
    const arma::vec best = lda::fisher_direction(c);
    page.let("#w", best);
    page.let("\\lambda", lda::J(best, c));
    page.equation("3.37", S_b * best - lda::stationarity(best, lda::J(best, c), S_b, S_w));
    page.equation("3.38", lda::between_times(best, c));
    page.equation("3.39", best);
    bind(example);
    page.until("differentiate (3.35) as it is");
    bind(sample);
    page.let("#w", w);
}

void bind_many_classes(Page& page) {
    const Sample sample = gaussian_classes({3, 4, 5}, 3, 1, page.draw);
    const arma::mat S_b = lda::between_scatter(sample.X, sample.labels);
    const arma::mat S_w = lda::within_scatter(sample.X, sample.labels);
    bind_classes(page, sample, 1);
    page.equation("3.40", lda::total_scatter(sample.X));
    page.equation("3.41", S_w);
    page.equation("3.42", page.value("#S_{w_i}"));
    page.define(R"(#a_i = #\mu_i - #\mu)");
    page.equation("3.43", S_b);
    const arma::mat W = page.random.normal(3, 2);
    page.let("#W", W);
    page.equation("3.44", lda::trace_ratio(W, S_b, S_w));

    // The book's single λ is exact for one column.
    const lda::Eigenpairs best = lda::discriminants(S_b, S_w, 2);
    page.let("#W", best.W.col(page.draw % 2));
    page.let("\\lambda", best.lambda(page.draw % 2));
    page.equation("3.45", S_b * best.W.col(page.draw % 2));

    bind_classes(page, gaussian_classes({4, 6}, 3, 1, page.draw), 0);
    page.define(R"(#a = #\mu_0 - #\mu_1)");
    page.until("Scale the eigenvectors");
    const arma::vec s = 1 + page.random.uniform(2, 1);
    bind_classes(page, sample, 1);
    page.let("#W", best.W * arma::diagmat(arma::sqrt(s)));
    page.entries("s_i", s);
    page.entries("\\lambda_i", best.lambda);
}

void bind_bayes(Page& page) {
    const Sample sample = gaussian_classes({4, 6}, 2, 1, page.draw);
    const lda::GaussianClasses g = lda::estimate_gaussians(sample.X, sample.labels);
    bind_classes(page, sample, 0);
    page.let("#\\Sigma", g.Sigma);
    page.let("#x", sample.X.row(0).t());
    page.entries("\\pi_i", g.priors);
    page.entries("p_i", lda::joint_density(sample.X.row(0), g).t());
    page.define(R"(p(#x, i) = p_i, q_i = (#x - #\mu_i)^\top #\Sigma^{-1} (#x - #\mu_i))");
}

CHECK(agreement, "3.32 3.33 3.34 3.35 3.36 3.37 3.38 3.39 3.40 3.41 3.42 3.43 3.44 3.45",
      "Every step and formula of section 3.4 holds as it is typeset") {
    expect_typeset("chapters/3.4_linear_discriminant_analysis",
                   {{"1_two_classes", bind_two_classes},
                    {"2_many_classes", bind_many_classes},
                    {"3_bayes", bind_bayes}});
}

} // namespace
} // namespace melon::verify
