#include <melon/harness/harness.hpp>
#include <melon/typeset/page.hpp>

namespace melon::verify {
namespace {

void bind_numbers(Page& page) {
    for (const char* name : {"a", "b", "c", "d", "u", "v", "w", "x"}) {
        page.let(name, 1 + page.random.uniform());
    }
    page.range("i", 1, 3);
    page.let("m", 3);
    page.entries("x_i", arma::vec{1, 2, 6});
    page.entries("y_i", page.random.normal(3, 1));
    page.let("\\bar x", 3);
    page.until("**product rule**");
    page.define(R"(u = x^3, u' = 3x^2, v = \sin x, v' = \cos x, g(z) = \sin z, g'(z) = \cos z,
                   E = w^2 + 3wb + b)");
}

void bind_matrices(Page& page) {
    page.range("j", 1, 2);
    page.let("#a", arma::vec{1, 2});
    page.let("#b", arma::vec{3, 4});
    page.entries("a_j", arma::vec{1, 2});
    page.entries("b_j", arma::vec{3, 4});
    const arma::mat A = page.random.normal(2, 2);
    const arma::vec w = arma::solve(A, arma::vec{3, 4});
    page.let("#A", A);
    page.let("#B", page.random.normal(2, 2));
    page.let("#X", page.random.normal(3, 2));
    page.let("#w", w);
    page.pass_over("Bayes' rule", "p names another function at each use");

    page.range("i", 1, 2);
    page.range("k", 1, 2);
    page.entries("a_{ij}", A);
    page.rows("#e_j", arma::eye(2, 2));
    page.let("#w", page.random.normal(2, 1) / 2);
    page.let("#h", 3e-4 * page.random.normal(2, 1));
    page.define(R"(
        w_j = #e_j^\top #w, #u = #A (w_1; w_2), u_i = #e_i^\top #u, #J = #A,
        f = \sin u_1 + u_1 u_2, f(#w) = f, \nabla f = \frac{\partial f}{\partial #w},
        #H = \frac{\partial \nabla f}{\partial #w^\top})");
}

void bind_later_parts(Page& page) {
    page.until("shaped like a bowl");
    page.let("#u", page.random.normal(2, 1));
    page.let("#v", page.random.normal(2, 1));
    page.let("t", page.random.uniform());
    page.define(R"(f(#w) = #w^\top #w, \nabla f(#w) = 2 #w)");
    page.until("A coin shows");
    page.let("p", 0.1 + 0.8 * page.random.uniform());
    page.define(R"(k = 2, m = 5, \ell = \ln(p^2 (1 - p)^3))");
    page.until("set that to zero");
    page.let("p", 0.4);
    page.until("Gaussian noise");
    page.range("i", 1, 3);
    page.define(R"(m = 3, \sigma = 1 + t, f(x) = t x,
        \ell = \ln \prod_i \frac{e^{-(y_i - f(x_i))^2 / (2 \sigma^2)}}{\sqrt{2 \pi \sigma^2}})");
    page.pass_over("Why it works", "a sum over outcomes");
    for (const char* words : {"Split the gradient", "At a minimum"}) {
        page.pass_over(words, "it holds for any f and g at their own minimum");
    }

    const arma::mat root = page.random.normal(3, 3);
    const arma::mat A = root + root.t();
    const arma::mat B = root * root.t() + arma::eye(3, 3);
    const arma::mat R = arma::chol(B);
    const arma::mat C = arma::symmatu(R.t().i() * A * R.i());
    arma::vec lambda;
    arma::mat U;
    arma::eig_sym(lambda, U, C);
    const arma::mat V = arma::orth(page.random.normal(3, 2));
    page.range("j", 1, 3);
    page.entries("\\lambda_j", lambda);
    page.entries("t_j", arma::sum(arma::square(U.t() * V), 1));
    page.rows("#u_j", U.t());
    page.let("#A", A);
    page.let("#B", B);
    page.let("#C", C);
    page.let("#R", R);
    page.let("#V", V);
    page.define(R"(\lambda = \lambda_1, #u = #u_1, #w = #R^{-1} #u)");
    page.until("Conditioning");
    page.let("#v", page.random.normal(3, 1));
    page.let("\\kappa", arma::cond(A));
    page.let("\\sigma_{\\min}", arma::svd(A).min());
    page.let("\\sigma_{\\max}", arma::svd(A).max());
    page.define("#b = #A #w");
}

CHECK(agreement, "", "Every step and formula of the primer holds as it is typeset") {
    expect_typeset("docs/book/primer.md", [](Page& page) {
        bind_numbers(page);
        bind_matrices(page);
        bind_later_parts(page);
    });
}

CHECK(known, "", "The reader of TeX keeps precedence, shapes and the layout of derivatives") {
    Scope scope;
    scope.let("#w", arma::vec{3, 4});
    const auto expect_value = [&](const std::string& tex, const arma::mat& expected) {
        expect_equal(tex + ": rows", scope.value(tex).n_rows, expected.n_rows);
        expect_near(tex, scope.value(tex), expected, tolerance::derivative());
    };
    expect_value("-2^2 + 3 \\cdot 4 / 2", {2});
    expect_value(R"(\sum_{i=1}^3 2i + 1)", {13});
    expect_value(R"(\ln e^2 \cdot 3)", {6});
    expect_value(R"(#w #w^\top)", {{9, 12}, {12, 16}});
    expect_value(R"(\frac{\partial}{\partial #w} \lVert #w \rVert)", arma::vec{0.6, 0.8});
    expect_value(R"(\frac{\partial}{\partial #w^\top} (1, 2; 5, 6) #w)", {{1, 2}, {5, 6}});
    expect_value("1 < 2 \\le 1", {0});
}

} // namespace
} // namespace melon::verify
