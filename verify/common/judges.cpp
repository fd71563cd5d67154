// The search and the 50-digit reference judge melon, so they are checked without it.

#include <melon/harness/harness.hpp>

#include <cmath>
#include <numbers>

namespace melon::verify {
namespace {

CHECK(search, "", "The search finds the bottom of Rosenbrock's valley") {
    const auto valley = [](const arma::vec& x) {
        return 1 + std::pow(1 - x(0), 2) + (100 * std::pow(x(1) - (x(0) * x(0)), 2));
    };
    const arma::mat hessian{{802, -400}, {-400, 200}};
    expect_near("minimiser", search_minimum(valley, {-1.2, 1}), {1, 1},
                tolerance::search(arma::cond(hessian)));
}

CHECK(search, "", "The search finds the centre of a narrow bowl in 1 to 10 dimensions") {
    for (const arma::uword d : {1U, 2U, 10U}) {
        const arma::mat A = with_condition(d, d, 30);
        const arma::vec centre = Random().normal(d, 1);
        const auto height = [&](const arma::vec& x) {
            const arma::vec stretched = A * (x - centre);
            return 1 + arma::dot(stretched, stretched);
        };
        expect_near("minimiser", search_minimum(height, arma::vec(d)), centre,
                    tolerance::search(30 * 30));
    }
}

CHECK(known, "", "The reference solves Pascal's matrix of condition 1e21 exactly") {
    constexpr arma::uword n = 20;
    arma::mat pascal(n, n, arma::fill::ones);
    for (arma::uword i = 1; i < n; ++i) {
        pascal.row(i) = arma::cumsum(pascal.row(i - 1));
    }
    const arma::vec x = arma::regspace(1, n);
    expect_equal("solution", reference::solve(pascal, pascal * x), x);
}

CHECK(known, "", "The reference's least squares match a line worked by hand") {
    // x̄ = 1, Sxx = 2, Sxy = 3, and the residuals are (1, −2, 1)/6.
    const arma::vec x{0, 1, 2};
    const arma::vec y{1, 2, 4};
    const reference::Minimum line = reference::least_squares(x, y);
    const Tolerance allowed = tolerance::rounding();
    expect_each_near("coefficients", line.coefficients, {1.5, 5.0 / 6}, allowed);
    expect_near("loss", line.loss, 1.0 / 6, allowed);
    expect_each_near("variances", arma::square(line.standard_errors), {1.0 / 12, 5.0 / 36},
                     allowed);
    expect_each_near("with a ridge", reference::least_squares(x, y, {.ridge = 1}).coefficients,
                     {1, 4.0 / 3}, allowed);
    expect_near("through the origin",
                reference::least_squares(x, y, {.intercept = false}).coefficients, 2, allowed);
}

CHECK(known, "", "The reference keeps the powers that a double would round") {
    // y = (x − c)³, where x³ has over 60 bits.
    constexpr double c = 1 << 20;
    const arma::vec offsets = arma::regspace(-3, 3);
    const Design cubic = Design(offsets + c).with_degree(3);
    expect_each_near("coefficients",
                     reference::least_squares(cubic, arma::pow(offsets, 3)).coefficients,
                     {3 * c * c, -3 * c, 1, -c * c * c}, tolerance::rounding());
}

CHECK(known, "", "The reference shares a weight between typed copies, as worked by hand") {
    // The second column is three times the first, but only as typed. So w₁ + 3w₂ = 10 and w₂ = 3w₁.
    const arma::mat X{{0.1, 0.3}, {0.2, 0.6}, {0.7, 2.1}};
    const auto [w_hat, predictions] = reference::shortest_as_typed(X, {3, 4, 9}, arma::mat{{1, 0}});
    expect_each_near("(w; b)", w_hat, {1, 3, 2}, tolerance::rounding());
    expect_near("a row that is no copy", predictions, 3, tolerance::rounding());
}

CHECK(known, "", "The reference's logistic fit of a 2 × 2 table is its log odds ratio") {
    // The odds are 1:2 at x = 0 and 3:1 at x = 1; each count n adds 1/n to the variance.
    const arma::vec x{0, 0, 0, 1, 1, 1, 1};
    const arma::vec y{0, 0, 1, 0, 1, 1, 1};
    const reference::Minimum fit = reference::logistic(x, y);
    const Tolerance allowed = tolerance::rounding();
    expect_each_near("coefficients", fit.coefficients, {std::log(6), -std::numbers::ln2}, allowed);
    expect_each_near("variances", arma::square(fit.standard_errors), {17.0 / 6, 1.5}, allowed);
    expect_near("loss", fit.loss, std::log(64), allowed);

    const arma::vec beta = reference::logistic(x, y, {.ridge = 2}).coefficients;
    const arma::vec misfit = 1 / (1 + arma::exp(-with_ones(x) * beta)) - y;
    expect_within("gradient with a ridge", with_ones(x).t() * misfit, {-2 * beta(0), 0},
                  tolerance::rounding(x.n_elem));
}

CHECK(agreement, "", "The reference's discriminants solve their eigenproblem") {
    const Sample sample = gaussian_classes({10, 15, 20, 12}, 5);
    const arma::mat centred = sample.X.each_row() - arma::mean(sample.X);
    arma::mat within = 0.5 * arma::eye(5, 5);
    arma::mat between = centred.t() * centred + within;
    for (arma::uword k = 0; k < sample.classes; ++k) {
        const arma::mat rows = sample.X.rows(arma::find(sample.labels == k));
        within += arma::cov(rows, 1) * static_cast<double>(rows.n_rows);
    }
    between -= within;
    const auto [eigenvalues, W] = reference::discriminants(sample.X, sample.labels, 0.5);
    const Tolerance allowed = tolerance::conditioned(arma::cond(within));
    expect_near("S_b W", between * W, within * W * arma::diagmat(eigenvalues), allowed);
    expect_near("their sum", arma::accu(eigenvalues), arma::trace(arma::solve(within, between)),
                allowed);
    expect_below("their order", arma::diff(eigenvalues), 0);
}

CHECK(known, "", "The reference's Fisher direction matches one worked by hand") {
    // The means are 1 and 6, and each class has a scatter of 2.
    expect_near("w", reference::fisher_direction(arma::vec{0, 2, 5, 7}, {0, 0, 1, 1}, 1), -1,
                tolerance::rounding());
}

CHECK(invariant, "", "The battery passes a model that has every invariant") {
    expect_invariants([](const Dataset& training, const Design& fresh) {
        const double mean = training.y.is_empty() ? 0 : arma::mean(training.y);
        return Prediction{.values = arma::vec(fresh.n_rows(), arma::fill::value(mean))};
    });
    expect_invariants(
        [](const Dataset& training, const Design& fresh) {
            const arma::rowvec counts =
                1 + arma::conv_to<arma::rowvec>::from(training.class_sizes());
            const arma::mat shares = arma::ones(fresh.n_rows()) * counts / arma::accu(counts);
            return Prediction{.labels = arma::index_max(shares, 1), .probabilities = shares};
        },
        {.classes = 3});
}

} // namespace
} // namespace melon::verify
