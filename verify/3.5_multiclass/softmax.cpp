#include <melon/harness/harness.hpp>
#include <melon/multiclass/softmax.hpp>
#include <melon/multiclass/solver/softmax_loss.hpp>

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
    Expansion found =
        softmax::loss_and_gradient(at.X.head_rows(15), at.sample.labels.head(15), at.B);
    found += softmax::loss_and_gradient(at.X.tail_rows(25), at.sample.labels.tail(25), at.B);
    expect_near("probabilities", softmax::normalised(at.X * at.B), P, rounding);
    expect_near("loss", found.value, softmax::loss(at.X, at.Y, at.B), rounding);
    expect_near("gradient", found.gradient, arma::vectorise(softmax::gradient(at.X, at.Y, at.B)),
                rounding);
    expect_near("H", softmax::whole_hessian(at.X, at.B), H, rounding);
}

CHECK(known, "", "Softmax keeps its digits where the written formulas lose them") {
    const arma::mat X{1.0};
    const arma::mat B{710, 610, -1e6};
    const double tiny = std::exp(-100);
    expect_true("as written, it overflows", !softmax::probabilities(X, B).is_finite());
    expect_each_near("p", softmax::normalised(B), {1, tiny, 0}, tolerance::rounding());
    const Expansion right = softmax::loss_and_gradient(X, {0}, B);
    expect_each_near("a sure answer's loss", right.value, tiny, tolerance::rounding());
    expect_each_near("its gradient", right.gradient, {-tiny, tiny, 0}, tolerance::rounding());
    expect_near("a sure mistake's loss", softmax::loss_and_gradient(X, {2}, B).value, 1e6 + 710,
                tolerance::rounding());
}

CHECK(agreement, "", "The regular Hessian changes no step whose columns add up to zero") {
    const Point at;
    const softmax::Loss loss(at.X, at.sample.labels, 4, at.ridge.head(2));
    arma::mat V = Random(2).normal(3, 4);
    V.each_col() -= arma::mean(V, 1);
    const arma::mat H = loss.expand(arma::vectorise(at.B), true).hessian.dense();
    expect_near("H V", H * arma::vectorise(V),
                softmax::hessian(at.X, at.B) * arma::vectorise(V) +
                    arma::vectorise(V.each_col() % at.ridge),
                tolerance::rounding(at.X.n_rows));
    expect_above("its eigenvalues", arma::eig_sym(H), 1e-6);
}

CHECK(agreement, "",
      "The pooled preconditioner inverts the Hessian where the classes are equally likely") {
    const Point at;
    const arma::vec ridge = at.ridge.head(2);
    const softmax::Loss loss(at.X, at.sample.labels, 4, ridge);
    const arma::mat V = Random(2).normal(3, 4);
    const arma::vec step = arma::vectorise(V.each_col() - arma::mean(V, 1));
    const arma::vec g = loss.expand(arma::zeros(12), true).hessian.dense() * step;
    expect_near("the step", softmax::pooled_inverse(at.X, 0 * at.B, ridge)(g), step,
                tolerance::promised(8));
    expect_true("no curvature at all",
                softmax::pooled_inverse(at.X, 1e9 * at.B, 0 * ridge)(g).is_finite());
}

CHECK(agreement, "", "The blockwise preconditioner inverts each class's block") {
    const Point at;
    const auto centred = [](const arma::mat& V) -> arma::mat {
        return V.each_col() - arma::mean(V, 1);
    };
    const arma::mat V = centred(Random(2).normal(3, 4));
    const arma::mat H = softmax::hessian(at.X, at.B);
    arma::mat solved(arma::size(V));
    for (arma::uword k = 0; k < V.n_cols; ++k) {
        const arma::mat block = H.submat(3 * k, 3 * k, arma::size(3, 3));
        solved.col(k) = arma::solve(block + arma::diagmat(at.ridge), V.col(k));
    }
    expect_near("the step", softmax::blockwise_inverse(at.X, at.B, at.ridge.head(2))(V.as_col()),
                centred(solved).as_col(), tolerance::promised(8));
}

} // namespace
} // namespace melon::verify
