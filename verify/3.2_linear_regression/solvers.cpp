// The solvers against each other, on awkward tables.

#include "tables.hpp"

#include <melon/linear_regression/decompositions.hpp>
#include <melon/linear_regression/many_minimisers.hpp>
#include <melon/linear_regression/normal_equations.hpp>
#include <melon/linear_regression/solver/methods.hpp>

#include <cmath>

namespace melon::verify {
namespace {

using namespace linear_regression;

void expect_all_methods_agree(const arma::mat& X, const arma::vec& y, const FitOptions& options) {
    const auto by = [&](Method method) { return attempt(method, X, y, options).w_hat; };
    const arma::vec exact =
        reference::least_squares(X, y, {options.ridge, options.intercept}).coefficients;
    expect_agreement({{"50 digits", exact},
                      {"default", by(Method::automatic)},
                      {"as printed", by(Method::normal)},
                      {"QR", by(Method::qr)},
                      {"SVD", by(Method::svd)},
                      {"descent", by(Method::gd)}},
                     tolerance::promised(10));
}

CHECK(agreement, "3.11", "As printed = QR = SVD = gradient descent = the default") {
    const Sample sample = uneven_line(40, 3);
    for (const FitOptions& options :
         {FitOptions{}, {.intercept = false}, {.ridge = 3}, {.intercept = false, .ridge = 3}}) {
        expect_all_methods_agree(sample.X, sample.y, options);
    }
}

CHECK(agreement, "3.11", "The SVD gives the pseudo-inverse, and QR needs no small κ") {
    const arma::mat X = with_ones(entangled_columns(30).head_cols(5));
    const arma::vec y = Random(2).normal(30, 1);
    expect_near("SVD", solve_by_svd(X, y), shortest_overall(X, y), tolerance::conditioned(1e3));
    const arma::mat A = with_condition(30, 4, 1e9);
    expect_near("QR", solve_by_qr(A, A * arma::ones(4)), arma::ones(4),
                tolerance::conditioned(1e9));
    expect_near("SVD at full rank", solve_by_svd(A, A * arma::ones(4)), arma::ones(4),
                tolerance::conditioned(1e9));
}

CHECK(agreement, "", "Below full rank every method that can gives the least ‖w‖") {
    for (const arma::mat& X : {entangled_columns(30), uneven_line(5, 12).X}) {
        const arma::vec y = 100 + Random(2).normal(X.n_rows, 1);
        const auto by = [&](Method method, FitOptions options = {}) {
            return attempt(method, X, y, options).w_hat;
        };
        expect_agreement({{"pseudo-inverse", shortest_weights(with_ones(X), y)},
                          {"default", by(Method::automatic)},
                          {"vanishing ridge", by(Method::automatic, {.ridge = 1e-12})},
                          {"QR", by(Method::qr)},
                          {"SVD", by(Method::svd)},
                          {"descent", by(Method::gd)}},
                         tolerance::promised(9));
        for (const Method method : {Method::automatic, Method::qr}) {
            expect_near("without an intercept", by(method, {.intercept = false}),
                        arma::pinv(X, 1e-9) * y, tolerance::promised(9));
        }
        expect_refusal("as printed", [&] { by(Method::normal); },
                       {"dependent", "`default_solver`"});
    }
}

CHECK(agreement, "", "The least ‖w‖ keeps its digits in wild units, and among powers") {
    const arma::vec y = Random(2).normal(24, 1);
    const arma::mat X = arma::round(100 * correlated_rows(24, 2));
    const arma::vec three_years = 2019 + arma::repmat(arma::vec{0, 1, 2}, 8, 1);
    const std::vector<std::pair<Design, arma::uvec>> designs{
        {Design(arma::join_rows(X, 0x1p20 * X.col(0), 0x1p-20 * X.col(0))), {0, 2, 3}},
        {Design(arma::join_rows(X.col(0), arma::sign(X.col(1) + 0.5) + 2)).with_degree(3),
         {3, 4, 5}},
        {Design(three_years).with_degree(4), {0, 1, 2, 3}}};
    for (const auto& [design, entangled] : designs) {
        const Fit model = fit(design, y);
        // The dependences are exact, so in 50 digits a tiny ridge picks out the shortest answer.
        expect_each_near("(w; b)", w_hat_of(model, {}),
                         reference::least_squares(design, y, {1e-15}).coefficients,
                         tolerance::promised(11));
        expect_equal("entangled", model.entangled, entangled);
    }
}

CHECK(agreement, "",
      "Rounding is not fitted among the powers of a copy in other units, or a total") {
    const arma::vec y = Random(2).normal(24, 1);
    const arma::mat whole = arma::round(100 * correlated_rows(24, 2)) + 300;
    const arma::vec x = whole.col(0);
    const arma::mat fresh{{310, 250, 400}, {290, 330, 1}};
    for (const arma::vec& third :
         {arma::vec(x), arma::vec(3 * x), arma::vec(2731 - x), arma::vec(x + whole.col(1))}) {
        // The reference gets whole numbers. melon gets some a last bit off, as typed decimals are.
        const arma::mat exact = arma::join_rows(whole, third);
        const Design typed =
            Design(exact % (1 + arma::datum::eps * arma::sign(correlated_rows(24, 3)) / 1.9))
                .with_degree(3);
        for (const FitOptions& options : {FitOptions{},
                                          {.ridge = 1e-6},
                                          {.intercept = false},
                                          {.intercept = false, .ridge = 1}}) {
            const Context on(fmt::format("{} for {}, ridge {}, intercept {}", third(0), x(0),
                                         options.ridge, options.intercept));
            const Fit model = fit(typed, y, options);
            const arma::vec w_hat =
                reference::least_squares(Design(exact).with_degree(3), y,
                                         {std::max(options.ridge, 1e-18), options.intercept})
                    .coefficients;
            expect_each_near("(w; b)", w_hat_of(model, options), w_hat, tolerance::promised(9));
            const Design others = Design(fresh).with_degree(3);
            expect_each_near("predictions where the columns part", model.scores(others),
                             others.matrix() * model.weights + model.intercepts(0),
                             tolerance::promised(9));
            expect_equal("named without a ridge", !model.entangled.is_empty(), options.ridge == 0);
        }
    }
}

CHECK(invariant, "",
      "A long way to the least ‖w‖ changes no prediction that keeps the dependence") {
    Random random;
    const arma::vec start = 1.7e9 + arma::round(1000 * random.uniform(16, 1));
    const arma::vec duration = arma::round(300 * random.uniform(16, 1));
    const arma::vec y = random.normal(16, 1);
    const Design all = Design(arma::join_rows(start, duration, start + duration)).with_degree(3);
    const Design centred =
        Design(arma::join_rows(start - 1.7e9, duration, start - 1.7e9 + duration)).with_degree(3);
    const arma::uvec fitted = arma::regspace<arma::uvec>(0, 13);
    expect_near("predictions", fit(all.with_rows(fitted), y(fitted)).scores(all),
                fit(centred.with_rows(fitted), y(fitted)).scores(centred), tolerance::promised(10));
}

CHECK(invariant, "", "A column of zeros gets no weight from any method") {
    for (const Method method : {Method::automatic, Method::qr, Method::svd, Method::gd}) {
        expect_equal("weight", attempt(method, arma::mat(2, 1), {2, 3}, {.intercept = false}).w_hat,
                     0);
    }
}

CHECK(agreement, "3.11", "With a ridge every method has one answer, even below full rank") {
    const arma::mat tall = uneven_line(40, 3).X;
    for (const arma::mat& X :
         {arma::mat(arma::join_rows(tall, 2 * tall.col(0))), uneven_line(5, 12).X}) {
        const arma::vec y = 3 + Random(2).normal(X.n_rows, 1);
        for (const bool intercept : {true, false}) {
            expect_all_methods_agree(X, y, {.intercept = intercept, .ridge = 3});
        }
    }
}

CHECK(agreement, "", "A ridge on far more columns than rows") {
    const Sample sample = uneven_line(6, 25);
    const arma::mat X = sample.X * arma::diagmat(arma::logspace(-4, 4, 25));
    const Fit model = fit(X, sample.y, {.ridge = 0.5});
    expect_each_near("(w; b)", w_hat_of(model, {}),
                     reference::least_squares(X, sample.y, {0.5}).coefficients,
                     tolerance::promised(11));
    expect_equal("rank", model.statistics.rank, 6);
}

CHECK(known, "", "Rank ignores units and offsets, and allows only for rounding") {
    const arma::mat X = entangled_columns(5000);
    const arma::vec y = Random(2).normal(X.n_rows, 1);
    for (const arma::vec& units :
         {arma::vec(7, arma::fill::ones), arma::vec(arma::logspace(-60, 60, 7))}) {
        const Fit model = fit(X * arma::diagmat(units), y);
        expect_equal("rank", model.statistics.rank, 5);
        expect_equal("entangled", model.entangled, {0, 1, 2, 3, 5, 6});
        expect_true("no standard errors", !model.statistics.standard_errors);
    }
    arma::mat apart = X.cols(3, 5);
    apart.col(2) += 1e-11 * y;
    expect_equal("a Kelvin that differs in its 14th digit", fit(apart, y).statistics.rank, 4);
    expect_equal("the squares of both", fit(Design(X.cols(3, 5)).with_degree(2), y).statistics.rank,
                 5);
    const Fit ridged = fit(X, y, {.ridge = 1});
    expect_equal("rank with a ridge", ridged.statistics.rank, 5);
    expect_equal("entangled with a ridge", ridged.entangled.n_elem, 0);
}

CHECK(agreement, "", "The standard errors as derived are those of the default, and of 50 digits") {
    const Sample sample = uneven_line(40, 3);
    const arma::vec exact = reference::least_squares(sample.X, sample.y).standard_errors;
    expect_each_near("as derived", standard_errors(with_ones(sample.X), sample.y), exact,
                     tolerance::promised(10));
    expect_each_near("default", fit(sample.X, sample.y).statistics.standard_errors, exact,
                     tolerance::promised(10));
}

CHECK(known, "", "Statistics exist only where they mean something") {
    const arma::vec x{1, 2, 6};
    const Statistics three = fit(x, {2, 7, 9}).statistics;
    expect_near("residual deviation and R², by hand",
                {three.residual_sd.value_or(0), three.r_squared.value_or(0)},
                {std::sqrt(54.0 / 7), 128.0 / 182}, tolerance::rounding(3));
    expect_near("R² of small targets", fit(x, {0.002, 0.007, 0.009}).statistics.r_squared,
                three.r_squared, tolerance::rounding(3));
    expect_true("two points leave no residual", !fit(x.head(2), {2, 7}).statistics.residual_sd);
    expect_true("a constant has no R²", !fit(x, {0.1, 0.1, 0.1}).statistics.r_squared);
    expect_true("a ridge has no standard errors",
                !fit(x, {2, 7, 9}, {.ridge = 1}).statistics.standard_errors);
    expect_true("none unless asked for",
                !fit(x, {2, 7, 9}, {.statistics = false}).statistics.r_squared);
}

CHECK(invariant, "", "The library refuses what has no answer") {
    const arma::vec x{1, 2, 6};
    expect_refusal("a target too few", [&] { fit(x, {1, 2}); }, {"one target"});
    expect_refusal("no rows", [&] { fit(arma::mat(0, 1), {}); }, {"one row"});
    expect_refusal("NaN", [&] { fit(x, {1, arma::datum::nan, 2}); }, {"not finite"});
    expect_refusal("a negative ridge", [&] { fit(x, x, {.ridge = -0.5}); }, {"ridge"});
    expect_refusal("other columns", [&] { fit(x, x).scores(arma::mat(2, 2)); }, {"one column"});
}

CHECK(invariant, "3.11 3.12", "The default solver passes the battery") {
    expect_invariants([](const Dataset& training, const Design& fresh) {
        return fit(training.design, training.y).predict(fresh);
    });
}

CHECK(agreement, "3.9 3.10", "Descent starts and reports in the table's units") {
    const Sample sample = uneven_line(40, 2);
    const arma::mat X = with_ones(sample.X);
    const arma::vec start{1, -2, 3};
    const arma::vec pull = 2 * 5 * arma::vec{1, -2, 0};
    std::vector<Iterate> path;
    attempt(Method::gd, sample.X, sample.y, {.ridge = 5},
            {.start = start, .on_step = [&](const Iterate& at) { path.push_back(at); }});
    expect_near("start", path.front().point, start, tolerance::rounding(10));
    expect_near("value", path.front().value, E(X, sample.y, start) + 25, tolerance::rounding(40));
    expect_near("gradient", path.front().gradient, gradient(X, sample.y, start) + pull,
                tolerance::rounding(40));
    expect_near("objective", penalised_error(sample.X, sample.y, {.ridge = 5}).value(start),
                path.front().value, tolerance::rounding(40));
    expect_near("a fixed step",
                attempt(Method::gd, sample.X, sample.y, {},
                        {.start = start, .max_steps = 1, .learning_rate = 1e-3})
                    .w_hat,
                start - 1e-3 * gradient(X, sample.y, start), tolerance::rounding(40));
}

CHECK(invariant, "3.10", "Standardising lets descent and the SVD cope with any units") {
    const Sample sample = uneven_line(40, 3);
    const arma::mat X = sample.X * arma::diagmat(arma::vec{1e-9, 1, 1e9});
    for (const FitOptions& options : {FitOptions{}, {.intercept = false}, {.ridge = 100}}) {
        const arma::vec exact = w_hat_of(fit(X, sample.y, options), options);
        const Attempt descent = attempt(Method::gd, X, sample.y, options, {.max_steps = 300});
        const arma::uword first =
            options.ridge > 0 ? 1 : 0; // a ridge leaves the tiny column no say
        expect_each_near("descent", descent.w_hat.subvec(first, 2), exact.subvec(first, 2),
                         tolerance::promised(8));
        expect_each_near("SVD", attempt(Method::svd, X, sample.y, options).w_hat.subvec(first, 2),
                         exact.subvec(first, 2), tolerance::promised(8));
    }
}

} // namespace
} // namespace melon::verify
