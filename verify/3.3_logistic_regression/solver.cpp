// The default solver on tables that have a minimiser.

#include <melon/harness/harness.hpp>
#include <melon/harness/melons.hpp>
#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/newton.hpp>
#include <melon/logistic_regression/solver/by_method.hpp>
#include <melon/logistic_regression/solver/problem.hpp>
#include <melon/logistic_regression/stable.hpp>

#include <cmath>
#include <numbers>

namespace melon::verify {
namespace {

using namespace logistic_regression;

void expect_reference(const std::string& name, const arma::mat& X, const arma::vec& y, int digits,
                      double ridge = 0) {
    const Context on(name);
    const reference::Minimum exact = reference::logistic(X, y, {.ridge = ridge});
    const Fit found = fit(X, y, {.ridge = {ridge}});
    expect_true("converged, and not separated",
                found.converged && found.separation == Separation::none);
    expect_digits(name, "default", found.beta(), exact.coefficients, digits);
    expect_near("loss", found.loss, exact.loss, tolerance::promised(11));
    if (ridge == 0) {
        expect_each_near("standard errors", found.standard_errors, exact.standard_errors,
                         tolerance::promised(7));
    } else {
        expect_true("no standard errors", !found.standard_errors);
    }
}

CHECK(known, "3.27 3.28", "The default solver gives the known answer for the melons") {
    const LogisticMelons melons;
    const Fit found = fit(melons.data.design, melons.y);
    expect_each_near("β", found.beta(), melons.beta, tolerance::promised(14));
    expect_near("loss", found.loss, melons.loss, tolerance::rounding(17));
    expect_each_near("standard errors", found.standard_errors, melons.standard_errors,
                     tolerance::quoted(12));
    expect_near("probabilities", found.predict(melons.data.design).probabilities,
                arma::join_rows(p0(melons.X, melons.beta), p1(melons.X, melons.beta)),
                tolerance::promised(13));
    expect_true("a handful of steps", found.iterations >= 4 && found.iterations <= 7);
    expect_true("standard errors can be skipped",
                !fit(melons.data.design, melons.y, {.standard_errors = false}).standard_errors);
}

CHECK(agreement, "3.17 3.27",
      "The terms from the margin keep their digits where the printed ones fail") {
    // In long double the printed formulas are good for these margins.
    const arma::vec t{-700, -40, -1, 0, 0.5, 40, 700};
    const RowTerms terms = row_terms(t);
    for (arma::uword i = 0; i < t.n_elem; ++i) {
        const long double e = std::exp(static_cast<long double>(t(i)));
        const auto q = static_cast<double>(1 / (1 + e));
        expect_each_near("loss, q, q(1 − q), σ(−t)",
                         {terms.loss(i), terms.miss(i), terms.curvature(i), logistic(-t)(i)},
                         {static_cast<double>(std::log1p(1 / e)), q,
                          static_cast<double>(e / (1 + e) / (1 + e)), q},
                         tolerance::rounding());
    }
    expect_equal("far out",
                 arma::join_cols(logistic({-1e300, 1e300}), row_terms({-1e300, 1e300}).loss),
                 {0, 1, 1e300, 0});
    const arma::mat one = arma::ones(1, 1);
    expect_true("p₁ is 1 from 37", p1(one, {36.0})(0) < 1 && p1(one, {37.0})(0) == 1);
    expect_true("eᶻ overflows past 709",
                p1(one, {709.0}).is_finite() && !p1(one, {710.0}).is_finite());
}

CHECK(derivative, "3.27 3.30 3.31", "The blocked loss has its derivatives, in any coordinates") {
    const Sample sample = planted_logistic(40, 3);
    const arma::vec beta{1, -2, 0.5, 0.3};
    expect_near("value", stable_loss(sample.X, sample.y, 3).value(beta),
                loss(with_ones(sample.X), sample.y, beta) + (3 * 5.25 / 2),
                tolerance::rounding(40));
    expect_derivatives(stable_loss(sample.X, sample.y, 3), 4);

    const Rows rows{Design(sample.X).weighted(Random().uniform(40, 1)), 2 * sample.y - 1};
    Problem problem(rows, {1, 0, 2}, {0.5, -1, 2});
    expect_near("γ to β and back", problem.coordinates().gamma(problem.coordinates().beta(beta)),
                beta, tolerance::rounding(4));
    problem.whiten(nudged_cholesky(problem.expand(beta, true).hessian));
    const Objective whitened{
        .value = [&](const arma::vec& gamma) { return problem.expand(gamma, false).value; },
        .gradient = [&](const arma::vec& gamma) { return problem.expand(gamma, false).gradient; },
        .hessian = [&](const arma::vec& gamma) -> arma::mat {
            return problem.expand(gamma, true).hessian.dense();
        }};
    expect_derivatives(whitened, 4);
    expect_near("whitened value", whitened.value(beta),
                rows.loss(problem.coordinates().beta(beta)) + problem.penalty(beta),
                tolerance::rounding(40));
}

CHECK(agreement, "3.28", "Units, offsets, near copies and outliers cost no digits") {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const Sample sample = planted_logistic(50, 3, seed);
        const auto changed = [&](const std::string& name, int digits,
                                 const std::function<void(arma::mat&)>& change) {
            arma::mat X = sample.X;
            change(X);
            expect_reference(name, X, sample.y, digits);
            expect_reference(name + ", ridge", X, sample.y, digits, 1e-12);
        };
        changed("units", 12, [](arma::mat& X) { X.each_row() %= arma::rowvec{1e-4, 1, 1e90}; });
        changed("offset", 12, [](arma::mat& X) { X.col(1) += 1.7e9; });
        changed("near copy", 12, [](arma::mat& X) { X.col(2) = X.col(0) + 1e-10 * X.col(2); });
        changed("outlier", 12, [](arma::mat& X) { X(4, 0) = 1e9; });
    }
}

CHECK(known, "3.28", "A row far out on its right side changes nothing, however far it is") {
    const Sample sample = planted_logistic(60, 3);
    const arma::vec exact = reference::logistic(sample.X, sample.y).coefficients;
    for (const double far : {1e6, 1e15, 1e30, 1e99}) {
        for (const arma::rowvec& row : {arma::rowvec{far, 0, 0}, arma::rowvec{far, 1, 1}}) {
            const Context with(fmt::format("the row ({}, {}, {})", row(0), row(1), row(2)));
            const arma::vec label{arma::dot(row, exact.head(3)) > 0 ? 1.0 : 0.0};
            const Fit found =
                fit(arma::mat(arma::join_cols(sample.X, row)), arma::join_cols(sample.y, label));
            expect_true("converged at full rank", found.converged && found.entangled.is_empty());
            expect_each_near("β", found.beta(), exact, tolerance::promised(12));
        }
    }
}

CHECK(known, "3.28", "Rows that hold one huge code throughout are refused") {
    const Sample sample = planted_logistic(60, 3);
    const arma::vec y = arma::join_cols(sample.y, arma::vec{1, 1, 0});
    for (const double code : {1e9, 1e18, 1e30}) {
        const arma::mat X = arma::join_cols(sample.X, arma::mat(3, 3, arma::fill::value(code)));
        expect_refusal("in a tall table", [&] { fit(X, y); },
                       {fmt::format("{:g} for x", code), "limit"});
    }
    const arma::mat wide =
        arma::join_cols(correlated_rows(8, 30), arma::mat(3, 30, arma::fill::value(1e18)));
    expect_refusal("in a wide table", [&] { fit(wide, y.tail(11), {.ridge = {1.0}}); }, {"limit"});
}

CHECK(agreement, "3.28", "Weights that cancel cost the scores no digits") {
    // These sums are exact, so both tables hold the same model.
    Sample sample = planted_logistic(60, 3);
    sample.X = arma::round(64 * sample.X);
    const arma::vec z = with_ones(sample.X) * reference::logistic(sample.X, sample.y).coefficients;
    arma::mat X = sample.X;
    X.col(2) = X.col(0) + 0x1p-34 * X.col(2);
    expect_near("scores", fit(X, sample.y).scores(X), z, tolerance::promised(10));
    const arma::mat more = arma::join_rows(X, 2 * X.col(1), arma::ones(60));
    const Fit dependent = fit(more, sample.y);
    expect_equal("a copy and a constant", dependent.entangled, {1, 3, 4});
    expect_near("change no score", dependent.scores(more), z, tolerance::promised(10));
    expect_near("a row that breaks the copy", dependent.scores(arma::mat{0, 1, 0, 0, 0}),
                dependent.weights(1) + dependent.intercepts(0), tolerance::promised(10));
}

CHECK(agreement, "3.28",
      "A far row changes nothing in a wide table with a ridge on some features") {
    // The rows overlap in the first two features, which have no ridge.
    const arma::mat free{{1, 1}, {-1, -1}, {1, -1}, {-1, 2}, {0.5, 0}};
    const arma::mat X = arma::join_rows(free, correlated_rows(5, 4));
    const arma::vec y{1, 1, 0, 0, 0};
    const arma::vec ridge{0, 0, 1, 1, 1, 1};
    const arma::vec without = fit(X, y, {.ridge = ridge}).beta();
    const arma::rowvec row{1e30, 0, 0, 0, 0, 0};
    const arma::vec label{without(0) > 0 ? 1.0 : 0.0};
    const Fit found =
        fit(arma::mat(arma::join_cols(X, row)), arma::join_cols(y, label), {.ridge = ridge});
    expect_true("converged at full rank", found.converged && found.entangled.is_empty());
    expect_near("β", found.beta(), without, tolerance::promised(12));
}

CHECK(agreement, "3.28", "A wild value costs a wide table no digits") {
    Sample sample = planted_logistic(10, 30);
    sample.X(4, 7) = 1e12;
    expect_reference("10 × 30, outlier, ridge", sample.X, sample.y, 10, 1);
}

CHECK(agreement, "3.28", "Dependent columns share their weight, for the least ‖w‖") {
    const Sample sample = planted_logistic(60, 2);
    const arma::vec b = reference::logistic(sample.X, sample.y).coefficients;
    // With the copy 2x + 5, the shortest (u, v) with u + 2v = w is (w, 2w)/5.
    const arma::mat X = arma::join_rows(sample.X, 2 * sample.X.col(0) + 5, 7 * arma::ones(60));
    const arma::vec shortest{b(0) / 5, b(1), 2 * b(0) / 5, 0, b(2) - (2 * b(0))};
    const Fit found = fit(X, sample.y);
    expect_near("β", found.beta(), shortest, tolerance::promised(13));
    expect_equal("entangled", found.entangled, {0, 2, 3});
    expect_true("no standard errors", found.converged && !found.standard_errors);
    expect_near("the limit of a ridge", fit(X, sample.y, {.ridge = {1e-9}}).beta(), shortest,
                tolerance::promised(5));
    expect_equal("steps from the answer", fit(X, sample.y, {.start = shortest}).iterations, 0);
    for (const Method method : {Method::gradient_descent, Method::bfgs, Method::newton}) {
        expect_near("by a plain method", fit_by(method, X, sample.y, 0, found).fit.beta(), shortest,
                    tolerance::promised(9));
    }
}

CHECK(agreement, "3.28", "A copied column is found however few rows are free of wild values") {
    for (const arma::uword tame : {0U, 1U, 4U, 5U, 30U}) {
        const Context with(fmt::format("{} tame rows", tame));
        Sample sample = planted_logistic(60, 3);
        for (arma::uword i = tame; i < 60; ++i) {
            sample.X(i, 1 + (i % 2)) *= 1e14;
        }
        arma::vec shared = reference::logistic(sample.X, sample.y).coefficients;
        shared(0) /= 2;
        const Fit found = fit(arma::mat(arma::join_rows(sample.X.col(0), sample.X)), sample.y);
        expect_equal("entangled", found.entangled, {0, 1});
        expect_each_near("β", found.beta(), arma::join_cols(shared.head(1), shared),
                         tolerance::promised(11));
    }
}

CHECK(agreement, "3.28", "Row weights are repeated rows, and a start changes only the steps") {
    const Sample sample = planted_logistic(40, 3);
    const arma::uvec rows =
        arma::join_cols(arma::regspace<arma::uvec>(5, 39), arma::uvec{7, 7, 20});
    arma::vec counts(40);
    for (const arma::uword row : rows) {
        ++counts(row);
    }
    const reference::Minimum exact = reference::logistic(sample.X.rows(rows), sample.y(rows));
    for (const arma::vec& start :
         {arma::vec(), arma::vec{1, 1, 1, 1}, arma::vec{1e300, -1e300, 0, 0}}) {
        const Fit found = fit(sample.X, sample.y, {.row_weights = counts, .start = start});
        expect_near("β", found.beta(), exact.coefficients, tolerance::promised(13));
        expect_near("loss", found.loss, exact.loss, tolerance::promised(13));
        expect_near("standard errors", found.standard_errors, exact.standard_errors,
                    tolerance::promised(10));
    }
}

CHECK(agreement, "3.28",
      "A ridge per feature is a ridge on rescaled features, however wide the table") {
    for (const arma::uword d : {3U, 30U}) {
        const Context with(fmt::format("{} features", d));
        const Sample sample = planted_logistic(12, d);
        const arma::mat X =
            (sample.X.each_row() % arma::logspace<arma::rowvec>(-6, 6, d)).eval() + 1e-3;
        const arma::rowvec sd = arma::stddev(X, 1);
        arma::vec exact =
            reference::logistic(X.each_row() / sd, sample.y, {.ridge = 2}).coefficients;
        exact.head(d) /= sd.t();
        expect_each_near("β", fit(X, sample.y, {.ridge = standardised_ridge(X, 2)}).beta(), exact,
                         tolerance::promised(9));
        expect_reference(fmt::format("12 × {}, ridge", d), X, sample.y, 10, 1);
    }
    expect_equal("for a constant column", standardised_ridge(arma::mat(4, 1, arma::fill::value(7))),
                 1);
}

CHECK(agreement, "3.28 3.29",
      "A large table takes few steps from a sample, to Newton's own answer") {
    for (const auto& [m, d, most_steps] :
         {std::tuple{120'000U, 4U, 4}, {30'000U, 40U, 8}, {2000U, 100U, 18}}) {
        const Context on(fmt::format("{} × {}", m, d));
        Sample sample = planted_logistic(m, d);
        sample.X.each_row() += arma::regspace<arma::rowvec>(1, d) / d;
        sample.y.head(m / 2).zeros();
        const Fit found = fit(sample.X, sample.y);
        const arma::mat X = with_ones(sample.X);
        expect_near("a further step of (3.29)", newton_update(X, sample.y, found.beta()),
                    found.beta(), tolerance::promised(12));
        expect_each_near("standard errors", found.standard_errors,
                         arma::sqrt(arma::diagvec(arma::inv(hessian(X, found.beta())))),
                         tolerance::promised(8));
        expect_at_most("steps", found.iterations, most_steps);
    }
    // 1 + (40/40)(1 + 40/80)
    const Problem problem({arma::mat(80, 39), arma::ones(80)}, arma::zeros(39), arma::zeros(39));
    expect_equal("the cost of a Hessian", problem.hessian_cost(), 2.5);
}

CHECK(known, "3.28", "Without features the start, the log odds of the classes, is the answer") {
    const Fit found = fit(arma::mat(4, 0), {1, 0, 0, 1}, {.row_weights = {1, 2, 5, 2}});
    expect_near("b", found.intercepts, std::log(3.0 / 7), tolerance::rounding());
    expect_equal("steps", found.iterations, 0);
}

CHECK(invariant, "3.29", "Only a small table pays for a pass to mend an error of 1e-10") {
    for (const arma::uword m : {24'999U, 25'000U}) {
        const Sample sample = planted_logistic(m, 3);
        const arma::vec start = fit(sample.X, sample.y).beta() * (1 + 1e-10);
        const Fit found = fit(sample.X, sample.y, {.start = start});
        expect_equal("steps", found.iterations, 4 * m < 100'000 ? 1 : 0);
        expect_near("β", found.beta(), newton_update(with_ones(sample.X), sample.y, start),
                    tolerance::promised(12));
    }
}

CHECK(invariant, "", "A sample comes from all over the table, and stands for each class in full") {
    const auto enough = [](arma::uword m) { return worth_sampling(arma::mat(m, 2)); };
    expect_true("500 rows, and 30 a feature", enough(12UL * 561) && !enough(12UL * 560));
    const auto all = arma::regspace<arma::uvec>(100, 1099);
    expect_equal("two runs", evenly_spread(all, 70),
                 arma::join_cols(arma::regspace(100, 131), arma::regspace(600, 631)));
    expect_equal("all there are", evenly_spread(all, 1000), all);

    Rows rows{Design(correlated_rows(7680, 1)).weighted(1 + Random().uniform(7680, 1)),
              -arma::ones(7680)};
    rows.sign.tail(50).ones();
    const Rows some = dynamic_cast<Problem&>(*sample_of(Problem(rows, {0.0}, {0.0}))).rows();
    expect_equal("rows", some.sign.n_elem, (7680 / 24) + 50);
    expect_each_near("counts", {some.count(-1), some.count(1)},
                     {arma::accu(rows.counts().head(7630)), arma::accu(rows.counts().tail(50))},
                     tolerance::rounding(7680));
    expect_near("the rare rows keep theirs", some.counts().tail(50), rows.counts().tail(50),
                tolerance::rounding(50));
}

CHECK(known, "3.28", "The fit finds a planted model, within its standard errors") {
    const Sample sample = planted_logistic(20'000, 4);
    const Fit found = fit(sample.X, sample.y);
    expect_within("errors, in standard errors",
                  (found.beta() - sample.planted) / found.standard_errors.value_or(arma::vec()),
                  arma::zeros(5), tolerance::sampling(1));
}

CHECK(invariant, "3.28", "The default solver has the invariants of every model") {
    const auto model = [](const Dataset& training, const Design& fresh) {
        const Fit found = fit(training.design, arma::conv_to<arma::vec>::from(training.labels));
        return found.predict(fresh);
    };
    expect_invariants(model, {.classes = 2});
}

CHECK(invariant, "", "Arguments that make no sense are refused") {
    const arma::mat X = correlated_rows(3, 3);
    const arma::vec y{0, 1, 0};
    expect_refusal("labels", [&] { fit(X, {0, 2, 1}); }, {"0 or 1"});
    expect_refusal("too few labels", [&] { fit(X, {0, 1}); }, {"each row"});
    for (const arma::vec& bad :
         {arma::vec{1, 1}, arma::vec{1, -0.5, 1}, arma::vec{1, arma::datum::inf, 1}}) {
        expect_refusal("ridge", [&] { fit(X, y, {.ridge = bad}); }, {"ridge"});
        expect_refusal("row weights", [&] { fit(X, y, {.row_weights = bad}); }, {"row weights"});
    }
    expect_refusal("no weight", [&] { fit(X, y, {.row_weights = arma::zeros(3)}); }, {"no rows"});
    expect_refusal("start", [&] { fit(X, y, {.start = y}); }, {"start"});
    for (const double ridge : {0.0, 1.0}) {
        expect_refusal("infinity",
                       [&] { fit(arma::vec{1, arma::datum::inf, 2}, y, {.ridge = {ridge}}); },
                       {"finite"});
    }
}

} // namespace
} // namespace melon::verify
