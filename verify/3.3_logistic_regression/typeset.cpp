#include <melon/harness/harness.hpp>
#include <melon/logistic_regression/bfgs.hpp>
#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/newton.hpp>
#include <melon/logistic_regression/sigmoid.hpp>
#include <melon/typeset/page.hpp>

#include <cmath>

namespace melon::verify {
namespace {

using namespace logistic_regression;

struct LabelledPoint {
    arma::mat X;
    arma::vec y;
    arma::vec beta;
};

/// Every row but the last comes with both labels, so there is always a minimiser.
LabelledPoint random_labelled(Page& page) {
    const arma::mat rows = page.random.normal(3, 1);
    const arma::vec y{0, 0, 0, 1, 1, 1, static_cast<double>(page.draw % 2)};
    return {with_ones(arma::join_cols(rows, rows, page.random.normal(1, 1))), y,
            page.random.normal(2, 1) / 2};
}

/// That of the worked examples.
LabelledPoint four_samples() {
    return {with_ones(arma::vec{0, 1, 2, 3}), {0, 1, 0, 1}, {0, 0}};
}

/// A bare x, z or p belongs to the last sample.
void bind_labelled(Page& page, const LabelledPoint& at) {
    const auto& [X, y, beta] = at;
    page.range("i", 1, static_cast<int>(y.n_elem));
    page.let("m", static_cast<double>(y.n_elem));
    page.let("#X", X);
    page.let("#y", y);
    page.let("#p", p1(X, beta));
    page.rows("\\hat#x_i", X);
    page.rows("#x_i", X.col(0));
    page.entries("y_i", y);
    page.let("#\\beta", beta);
    page.let("#\\beta^t", beta);
    page.let("#w", beta(0));
    page.let("b", beta(1));
    page.let("#g", gradient(X, y, beta));
    page.let("#H", hessian(X, beta));
    page.define(R"(
        \sigma(z) = \frac{1}{1 + e^{-z}}, z_i = #\beta^\top \hat#x_i, p_i = \sigma(z_i),
        #x = #x_i, z = z_i, p = p_i,
        p_1(#v; #\beta) = \sigma(#\beta^\top #v), p_0(#v; #\beta) = \sigma(-#\beta^\top #v),
        p(y, #x, #w, b) = \sigma((2y - 1)(#w^\top #x + b)), p(y, #x) = p(y, #x, #w, b),
        \ell(#w, b) = \sum_i \ln p(y_i, #x_i), \ell(#\beta) = -\sum_i \ln \sigma((2y_i - 1) z_i))");
}

void bind_sigmoid(Page& page) {
    const double score = (static_cast<double>(page.draw % 3) - 1) * page.random.uniform();
    page.let("z", score);
    page.let("y", unit_step(score));
    page.equation("3.16", unit_step(score));
    const LabelledPoint at = random_labelled(page);
    const double z = arma::dot(at.X.tail_rows(1), at.beta);
    const double y = sigmoid(z);
    bind_labelled(page, at);
    page.let("y", y);
    page.equation("3.17", y);
    page.equation("3.18", output(page.value("#x"), at.beta.head(1), at.beta(1)));
    page.equation("3.19", score_for(y));
    page.equation("3.20", odds(y));
    page.equation("3.21", log_odds(y));
}

void bind_likelihood(Page& page) {
    const LabelledPoint at = random_labelled(page);
    const auto& [X, y, beta] = at;
    bind_labelled(page, at);
    page.equation("3.22", posterior_log_odds(X, beta).back());
    page.equation("3.23", p1(X, beta).back());
    page.equation("3.24", p0(X, beta).back());
    page.equation("3.26", p_of_label(X, y, beta).back());
    page.let("L", likelihood(X, y, beta));
    page.equation("3.25", log_likelihood(X, y, beta));
    page.equation("3.27", loss(X, y, beta));
}

void bind_newton(Page& page) {
    const LabelledPoint at = random_labelled(page);
    const LabelledPoint example = four_samples();
    const auto& [X, y, beta] = at;
    const auto bind_descent = [&](const LabelledPoint& from, double rate) {
        bind_labelled(page, from);
        page.let("\\eta", rate);
        page.let("#\\beta^{t+1}", from.beta - rate * gradient(from.X, from.y, from.beta));
    };
    bind_labelled(page, at);
    page.equation("3.30", gradient(X, y, beta));
    page.equation("3.31", hessian(X, beta));
    bind_labelled(page, example);
    page.until("never bends downwards");
    bind_descent(at, page.random.uniform());
    page.let("#v", page.random.normal(2, 1));
    const arma::vec best = argmin(X, y, newton_direction(printed_loss(X, y))).last.point;
    page.let("#\\beta^*", best);
    page.equation("3.28", best);
    page.until("For our four samples");
    bind_descent(example, 0.1);

    page.until("Taylor parabola");
    bind_labelled(page, at);
    page.let("#\\delta", 1e-3 * page.random.normal(2, 1)); // Its cube is below the tolerance.
    page.until("set that to zero");
    page.let("#\\delta", newton_update(X, y, beta) - beta);
    page.define(R"(#\beta^{t+1} = #\beta^t + #\delta)");
    page.equation("3.29", newton_update(X, y, beta));
    bind_labelled(page, example);
    page.let("#\\beta^{t+1}", newton_update(example.X, example.y, example.beta));
}

void bind_bfgs(Page& page) {
    const arma::mat root = page.random.normal(3, 3);
    const arma::vec s = page.random.normal(3, 1);
    const arma::vec v = s + root.t() * root * s;
    page.let("#B", root * root.t());
    page.let("#B'", bfgs_update(root * root.t(), s, v));
    page.let("#I", arma::eye(3, 3));
    page.let("#s", s);
    page.let("#v", v);
    page.define(R"(\rho = \frac{1}{#v^\top #s}, #u = #B #v)");
}

void bind_stable(Page& page) {
    bind_labelled(page, random_labelled(page));
    page.define(R"(#a_i = (2y_i - 1) \hat#x_i, t_i = #a_i^\top #\beta, q_i = \sigma(-t_i))");
}

void bind_gaussians(Page& page) {
    const arma::mat mu = page.random.normal(2, 2);
    const arma::mat root = page.random.normal(2, 2);
    const arma::mat Sigma = root * root.t() + arma::eye(2, 2);
    const double prior = 0.1 + 0.8 * page.random.uniform();
    const arma::vec beta = beta_of_gaussians(mu.col(0), mu.col(1), Sigma, prior);
    page.range("k", 0, 1);
    page.rows("#\\mu_k", mu.t());
    page.entries("\\pi_k", arma::vec{1 - prior, prior});
    page.let("#\\Sigma", Sigma);
    page.let("#x", page.random.normal(2, 1));
    page.let("#w", beta.head(2));
    page.let("b", beta(2));
    page.define(R"(q_k = (#x - #\mu_k)^\top #\Sigma^{-1} (#x - #\mu_k),
                   p(y, #x) = \frac{1}{1 + e^{(1 - 2y)(#w^\top #x + b)}})");
}

CHECK(agreement, "3.16 3.17 3.18 3.19 3.20 3.21 3.22 3.23 3.24 3.25 3.26 3.27 3.28 3.29 3.30 3.31",
      "Every step and formula of section 3.3 holds as it is typeset") {
    expect_typeset("chapters/3.3_logistic_regression", {{"1_sigmoid", bind_sigmoid},
                                                        {"2_likelihood", bind_likelihood},
                                                        {"3_newton", bind_newton},
                                                        {"4_bfgs", bind_bfgs},
                                                        {"6_stable", bind_stable},
                                                        {"8_gaussians", bind_gaussians}});
}

} // namespace
} // namespace melon::verify
