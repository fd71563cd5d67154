#include <melon/harness/harness.hpp>
#include <melon/multiclass/softmax.hpp>
#include <melon/multiclass/solver/softmax_passes.hpp>
#include <melon/multiclass/solver/softmax_step.hpp>

#include <cmath>

namespace melon::verify {
namespace {

namespace softmax = multiclass::softmax;

/// Four classes on two features, at a random B.
struct Point {
    Sample sample = gaussian_classes({9, 14, 6, 11}, 2);
    arma::mat X = with_ones(sample.X);
    arma::mat Y = softmax::one_hot(sample.labels, 4);
    arma::mat B = Random(1).normal(3, 4);
    arma::vec ridge{2, 0.5, 0};
};

CHECK(derivative, "", "Softmax's gradient and Hessian are those of its loss") {
    const Point at;
    const auto B = [](const arma::vec& v) -> arma::mat { return arma::reshape(v, 3, 4); };
    expect_derivatives(
        {.value = [&](const arma::vec& v) { return softmax::loss(at.X, at.Y, B(v)); },
         .gradient = [&](const arma::vec& v) -> arma::vec {
             return arma::vectorise(softmax::gradient(at.X, at.Y, B(v)));
         },
         .hessian = [&](const arma::vec& v) { return softmax::hessian(at.X, B(v)); }},
        12);
}

CHECK(known, "", "Scores of ln 1, ln 2 and ln 5 give the probabilities 1/8, 2/8 and 5/8") {
    const arma::mat X{1.0};
    const arma::mat B = arma::log(arma::mat{1, 2, 5});
    expect_near("p", softmax::probabilities(X, B), {0.125, 0.25, 0.625}, tolerance::rounding());
    expect_near("ℓ", softmax::loss(X, softmax::one_hot({1}, 3), B), std::log(4),
                tolerance::rounding());
}

CHECK(invariant, "", "Softmax's Hessian is flat along common shifts, and curves up elsewhere") {
    const Point at;
    const arma::vec eigenvalues = arma::eig_sym(arma::symmatu(softmax::hessian(at.X, at.B)));
    expect_zero("the d + 1 least eigenvalues", eigenvalues.head(3), eigenvalues.max(),
                tolerance::rounding(40));
    expect_above("the others", eigenvalues.tail(9), 1e-6);
}

CHECK(agreement, "", "Softmax's passes equal its formulas as written") {
    const Point at;
    const Tolerance rounding = tolerance::rounding(at.X.n_rows);
    const arma::mat P = softmax::probabilities(at.X, at.B);
    const arma::mat H = softmax::hessian(at.X, at.B);
    const arma::mat V = Random(2).normal(3, 4);
    softmax::Slope found = softmax::slope(at.X.head_rows(15), at.sample.labels.head(15), at.B);
    found += softmax::slope(at.X.tail_rows(25), at.sample.labels.tail(25), at.B);
    expect_near("probabilities", softmax::normalised(at.X * at.B), P, rounding);
    expect_near("loss", found.loss, softmax::loss(at.X, at.Y, at.B), rounding);
    expect_near("gradient", found.gradient, softmax::gradient(at.X, at.Y, at.B), rounding);
    expect_near("curvature", found.curvature, arma::sum(P % (1 - P)), rounding);
    expect_near("H V", arma::vectorise(softmax::hessian_times(at.X, at.B, V)),
                H * arma::vectorise(V), rounding);
    expect_near("H", softmax::whole_hessian(at.X, at.B), H, rounding);
    expect_near("the third class's block", softmax::diagonal_blocks(at.X, at.B).slice(2),
                H.submat(6, 6, 8, 8), rounding);
    expect_near("the sum of its diagonal blocks", softmax::pooled_hessian(at.X, at.B),
                H.submat(0, 0, 2, 2) + H.submat(3, 3, 5, 5) + H.submat(6, 6, 8, 8) +
                    H.submat(9, 9, 11, 11),
                rounding);
}

CHECK(known, "", "Softmax keeps its digits where the written formulas lose them") {
    const arma::mat X{1.0};
    const arma::mat B{710, 610, -1e6};
    const double tiny = std::exp(-100);
    expect_true("as written, it overflows", !softmax::probabilities(X, B).is_finite());
    expect_each_near("p", softmax::normalised(B), {1, tiny, 0}, tolerance::rounding());
    const softmax::Slope right = softmax::slope(X, {0}, B);
    expect_each_near("a sure answer's loss", right.loss, tiny, tolerance::rounding());
    expect_each_near("its gradient", right.gradient, {-tiny, tiny, 0}, tolerance::rounding());
    expect_near("a sure mistake's loss", softmax::slope(X, {2}, B).loss, 1e6 + 710,
                tolerance::rounding());
}

CHECK(agreement, "",
      "Conjugate gradients solve n equations in n rounds, and in one with the exact guess") {
    const arma::mat root = with_condition(6, 6, 3);
    const arma::mat A = root.t() * root;
    const arma::vec g = Random().normal(6, 1);
    const softmax::LinearMap H = [&](const arma::mat& v) -> arma::mat { return A * v; };
    const softmax::LinearMap plain = [](const arma::mat& r) { return r; };
    const softmax::LinearMap exact = [&](const arma::mat& r) -> arma::mat {
        return arma::solve(A, r);
    };
    for (const auto& [guess, rounds] : {std::pair{plain, 6}, {exact, 1}}) {
        softmax::Solution found{arma::vec(6), g};
        expect_true("solved", softmax::conjugate_gradients(H, guess, g, 1e-24, 100, found));
        expect_near("the step", found.step, reference::solve(A, g), tolerance::conditioned(100));
        expect_equal("rounds", found.products, rounds);
    }
    softmax::Solution cut{arma::vec(6), g};
    expect_true("out of budget", !softmax::conjugate_gradients(H, plain, g, 1e-24, 2, cut));
    expect_equal("rounds spent", cut.products, 2);
    expect_near("the residual", cut.residual, g - A * cut.step, tolerance::conditioned(100));
    softmax::Solution flat{arma::vec(6), g};
    const softmax::LinearMap zero = [](const arma::mat& v) -> arma::mat { return 0 * v; };
    expect_true("no curvature",
                !softmax::conjugate_gradients(zero, plain, g, 0.1, 9, flat) && flat.step.is_zero());
}

CHECK(agreement, "", "Each guess inverts the Hessian that it stands for") {
    const Point at;
    const auto centred = [](const arma::mat& V) -> arma::mat {
        return V.each_col() - arma::mean(V, 1);
    };
    const arma::mat V = centred(Random(2).normal(3, 4));
    const arma::mat pull = V.each_col() % at.ridge;
    const Tolerance nudged = tolerance::promised(8);
    expect_near(
        "whole",
        softmax::whole_guess(at.X, at.B, at.ridge)(softmax::hessian_times(at.X, at.B, V) + pull), V,
        nudged);

    const arma::cube blocks = softmax::diagonal_blocks(at.X, at.B);
    arma::mat solved(arma::size(V));
    for (arma::uword k = 0; k < V.n_cols; ++k) {
        solved.col(k) = arma::solve(blocks.slice(k) + arma::diagmat(at.ridge), V.col(k));
    }
    expect_near("class by class", softmax::classwise_guess(at.X, at.B, at.ridge)(V),
                centred(solved), nudged);

    const arma::rowvec equal(4, arma::fill::value(7));
    const arma::mat pooled = softmax::pooled_hessian(at.X, at.B) / 4;
    expect_near("pooled", softmax::pooled_guess(at.X, at.B, equal, at.ridge)(pooled * V + pull), V,
                nudged);
    expect_near("diagonal", softmax::diagonal_guess(equal, at.ridge)(7 * V + pull), V, nudged);

    const arma::rowvec unequal{1, 2, 4, 1};
    const arma::mat by_class = V * arma::diagmat(1 / unequal);
    expect_near("pooled, by class",
                softmax::pooled_guess(at.X, at.B, unequal, arma::vec(3))(pooled * V),
                2 * centred(by_class), nudged);
    expect_near("diagonal, by class", softmax::diagonal_guess(unequal, arma::vec(3))(V + 5),
                centred(by_class), nudged);
    expect_true("no curvature at all",
                softmax::diagonal_guess(arma::rowvec(4), at.ridge)(V).is_finite());
}

} // namespace
} // namespace melon::verify
