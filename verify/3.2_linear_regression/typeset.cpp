#include <melon/harness/harness.hpp>
#include <melon/linear_regression/generalised.hpp>
#include <melon/linear_regression/gradient_descent.hpp>
#include <melon/linear_regression/many_minimisers.hpp>
#include <melon/linear_regression/normal_equations.hpp>
#include <melon/linear_regression/simple_regression.hpp>
#include <melon/typeset/page.hpp>

#include <cmath>

namespace melon::verify {
namespace {

using namespace linear_regression;

/// A design matrix, whose last column is ones, and its targets.
struct Points {
    arma::mat X;
    arma::vec y;
};

Points random_points(Page& page, arma::uword m, arma::uword d) {
    const arma::mat X = with_ones(page.random.normal(m, d));
    return {X, page.random.normal(m, 1)};
}

/// Those of the worked examples.
Points three_points() {
    return {with_ones(arma::vec{1, 2, 3}), {2, 7, 6}};
}

/// Also binds a random model.
arma::vec bind_points(Page& page, const Points& points) {
    const auto& [X, y] = points;
    page.range("i", 1, static_cast<int>(y.n_elem));
    page.let("m", static_cast<double>(y.n_elem));
    page.let("#X", X);
    page.let("#y", y);
    page.rows("\\hat#x_i", X);
    page.entries("x_i", X.col(0));
    page.entries("y_i", y);
    page.let("\\bar x", arma::mean(X.col(0)));
    page.let("\\bar y", arma::mean(y));
    page.let("#0", arma::zeros(X.n_cols));
    page.let("\\hat#w^*", closed_form(X, y));
    const arma::vec w_hat = page.random.normal(X.n_cols, 1);
    page.let("\\hat#w", w_hat);
    page.let("w", w_hat(0));
    page.let("b", w_hat.back());
    page.define(R"(E(\hat#w) = \lVert #y - #X \hat#w \rVert^2, E = E(\hat#w))");
    return w_hat;
}

void bind_simple_regression(Page& page) {
    const Points points = random_points(page, 5, 1);
    const arma::vec x = points.X.col(0);
    const arma::vec& y = points.y;
    const double best_w = best_slope(x, y);
    const double best_b = best_intercept(x, y, best_w);
    const auto bind_line = [&](const Points& some, double w, double b) {
        bind_points(page, some);
        page.let("w", w);
        page.let("b", b);
        page.define("f(x) = w x + b, E(w, b) = E((w; b)), E = E(w, b)");
    };
    const double w = page.random.normal();
    const double b = page.random.normal();
    bind_line({points.X, w * x + b}, w, b);
    page.equation("3.3", f(x, w, b).back(), 0);
    bind_line(points, w, b);
    page.let("w^*", best_w);
    page.let("b^*", best_b);
    page.equation("3.4", E(x, y, w, b));
    bind_line(three_points(), 1, 2);
    page.until("At the lowest point");
    bind_line(points, w, b);
    page.equation("3.5", dE_dw(x, y, w, b));
    page.equation("3.6", dE_db(x, y, w, b));
    page.let("b", best_intercept(x, y, w));
    page.equation("3.8", best_intercept(x, y, w));
    bind_line(points, best_w, best_b);
    page.equation("3.7", best_w);
    bind_line(three_points(), 2, 1);
    page.until("Some texts have");
    bind_line(points, centred_slope(x, y), b);
    const arma::mat s = arma::cov(arma::join_rows(x, y), 1);
    page.let("s_{xx}", s(0, 0));
    page.let("s_{xy}", s(0, 1));
    page.let("s_{yy}", s(1, 1));
    page.let("\\theta", page.random.normal());
}

void bind_normal_equations(Page& page) {
    bind_points(page, random_points(page, 2, 1));
    page.let("\\vdots", arma::mat()); // With two samples, the dots hide none.
    page.until("For the points");
    bind_points(page, three_points());
    const Points points = random_points(page, 6, 2);
    const auto& [X, y] = points;
    page.until("and (3.4) becomes");
    const arma::vec w_hat = bind_points(page, points);
    page.equation("3.9", E(X, y, w_hat));
    page.equation("3.10", gradient(X, y, w_hat));
    page.let("\\hat#w", closed_form(X, y));
    page.equation("3.11", normal_solution(X.t() * X, X.t() * y));
    bind_points(page, three_points());
    page.until("The prediction for a sample");
    bind_points(page, points);
    page.define(R"(f(#x) = #x^\top \hat#w^*, #r = #y - #X \hat#w)");
    page.equation("3.12", prediction(X.tail_rows(1).t(), X, y));
    page.let("#v", page.random.normal(3, 1));
    page.let("#P", hat_matrix(X));
}

void bind_many_minimisers(Page& page) {
    const Points points = random_points(page, 6, 2);
    const double lambda = 1 + page.random.uniform();
    bind_points(page, points);
    page.let("\\lambda", lambda);
    page.let("#D", arma::diagmat(arma::vec{1, 1, 0}));
    page.until("set that to zero");
    page.let("\\hat#w", ridge(points.X, points.y, lambda));
}

void bind_generalised(Page& page) {
    const arma::mat X = page.random.normal(5, 2);
    const arma::vec w = page.random.normal(2, 1);
    const double b = page.random.normal();
    const arma::vec z = X * w + b;
    page.let("#x", X.row(0).t());
    page.let("#w", w);
    page.let("b", b);
    page.let("y", z(0));
    page.equation("3.13", linear_model(X, w, b)(0));
    page.let("y", std::exp(z(0)));
    page.equation("3.14", arma::dot(with_ones(X).row(0), log_linear_fit(X, arma::exp(z))));
    page.define("g^{-1}(z) = e^z");
    page.equation("3.15", generalised_model(X, w, b, [](double t) { return std::exp(t); })(0));
    bind_points(page, random_points(page, 5, 1));
    page.define(R"(\mu_i = e^{\hat#w^\top \hat#x_i})");
}

void bind_gradient_descent(Page& page) {
    const auto bind_step = [&](const Points& points, const arma::vec& start, double rate) {
        bind_points(page, points);
        page.let("\\eta", rate);
        page.let("\\hat#w^t", start);
        const DescentOptions one_step{.start = start, .max_steps = 1, .learning_rate = rate};
        page.let("\\hat#w^{t+1}", gradient_descent(points.X, points.y, one_step).last.point);
    };
    page.define(
        R"(\nabla E(\hat#w) = \frac{\partial E}{\partial \hat#w}, #v = \hat#w^t - \hat#w^*)");
    const Points points = random_points(page, 6, 2);
    const arma::vec start = page.random.normal(3, 1);
    const double rate = learning_rates(points.X).best;
    bind_step(points, start, rate);
    page.until("Here is one step");
    bind_step(three_points(), {0, 0}, 0.05);
    page.until("After one step");
    bind_step(points, start, rate);
    page.let("#H", hessian(points.X));
    const arma::vec h = arma::eig_sym(hessian(points.X));
    page.let("h_{\\min}", h.min());
    page.let("h_{\\max}", h.max());
}

void bind_trust(Page& page) {
    const Points points = random_points(page, 6, 2);
    const arma::vec w_true = bind_points(page, points);
    page.let("\\hat#w_{\\mathrm{true}}", w_true);
    page.let("#\\varepsilon", points.y - points.X * w_true);
    page.let("#A", arma::pinv(points.X));
    page.let("\\sigma", page.random.normal());
}

void bind_decompositions(Page& page) {
    const Points points = random_points(page, 6, 2);
    const auto& [X, y] = points;
    const arma::vec w_hat = bind_points(page, points);
    arma::mat U;
    arma::vec sigma;
    arma::mat V;
    arma::svd_econ(U, sigma, V, X);
    page.range("j", 1, 3);
    page.rows("#u_j", U.t());
    page.rows("#v_j", V.t());
    page.entries("\\sigma_j", sigma);
    page.entries("c_j", V.t() * w_hat);
    page.let("#y_\\perp", y - U * U.t() * y);
    page.let("#X^+", arma::pinv(X));
    page.let("#V", V);
    page.let("#\\Sigma", arma::diagmat(sigma));
    page.until("into the normal equations");
    arma::mat Q;
    arma::mat R;
    arma::qr_econ(Q, R, X);
    page.let("#Q", Q);
    page.let("#R", R);
    page.let("\\hat#w", closed_form(X, y));
}

CHECK(agreement, "3.3 3.4 3.5 3.6 3.7 3.8 3.9 3.10 3.11 3.12 3.13 3.14 3.15",
      "Every step and formula of section 3.2 holds as it is typeset") {
    expect_typeset("chapters/3.2_linear_regression",
                   {{"2_simple_regression", bind_simple_regression},
                    {"3_normal_equations", bind_normal_equations},
                    {"4_many_minimisers", bind_many_minimisers},
                    {"5_generalised", bind_generalised},
                    {"6_gradient_descent", bind_gradient_descent},
                    {"7_trust", bind_trust},
                    {"8_decompositions", bind_decompositions}});
}

} // namespace
} // namespace melon::verify
