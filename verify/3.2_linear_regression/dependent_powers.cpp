// The shortest weights, where powers or offsets magnify the rounding of a dependence.

#include <melon/base/input_error.hpp>
#include <melon/harness/harness.hpp>
#include <melon/linear_regression/solver/held_out.hpp>
#include <melon/linear_regression/solver/methods.hpp>

namespace melon::verify {
namespace {

using namespace linear_regression;

constexpr double epoch = 1.7e9;

arma::vec whole_numbers(arma::uword m, double below, Random& random) {
    return arma::floor(below * random.uniform(m, 1));
}

/// In hundredths, so that sums are exact.
arma::vec awkward_column(arma::uword m, Random& random) {
    switch (random.below(7)) {
    case 0:
        return 100 * whole_numbers(m, 2, random);
    case 1:
        return 100 * (1990 + whole_numbers(m, 35, random));
    case 2:
        return 100 * (epoch + whole_numbers(m, 1e5, random));
    case 3:
        return 100 * (epoch + 4321 * whole_numbers(m, 3, random));
    case 4:
        return arma::join_cols(arma::vec{-999'900}, 100 * whole_numbers(m - 1, 300, random));
    default:
        return whole_numbers(m, 2000, random) - 1000;
    }
}

arma::vec derived_column(const arma::mat& X, Random& random) {
    arma::vec x = X.col(random.below(X.n_cols));
    switch (random.below(4)) {
    case 0:
        return x + X.col(random.below(X.n_cols));
    case 1:
        return x + 27'315;
    case 2:
        return 12 * x;
    default:
        return x;
    }
}

/// The last row keeps none of the dependences.
arma::mat awkward_table(arma::uword m, arma::uword plain, arma::uword derived, Random& random) {
    arma::mat X(m, 0);
    for (arma::uword j = 0; j < plain + derived; ++j) {
        X.insert_cols(j, j < plain ? awkward_column(m, random) : derived_column(X, random));
    }
    for (arma::uword j = 0; j < X.n_cols; ++j) {
        X(m - 1, j) = X(random.below(m - 1), j);
    }
    return X / 100;
}

/// Fits all but the last three rows, and predicts them all.
void expect_shortest(const Design& all, const FitOptions& options, Random& random) {
    const arma::uword m = all.n_rows() - 3;
    const Design fitted = all.with_rows(arma::regspace<arma::uvec>(0, m - 1));
    const arma::vec y = random.normal(m, 1);
    const reference::Shortest exact =
        reference::shortest_as_typed(fitted, y, all, {options.ridge, options.intercept});
    const Fit model = fit(fitted, y, options);
    const arma::vec scale = 1 + arma::abs(exact.predictions);
    expect_within("predictions", model.scores(all) / scale, exact.predictions / scale,
                  tolerance::promised(8));
    // The reference's vanishing ridge leaves a trace where the weights are all zero.
    expect_near("weights", model.weights + 1e-60,
                exact.coefficients.head(model.weights.n_rows) + 1e-60, tolerance::promised(8));
}

CHECK(agreement, "", "Timestamps, codes and copies get the shortest weights of the typed values") {
    arma::uword refused = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const Context on(fmt::format("seed {}", seed));
        Random random(seed);
        const arma::uword m = 7 + random.below(14);
        const arma::uword plain = 1 + random.below(3);
        const arma::mat X = awkward_table(m, plain, random.below(3), random);
        const FitOptions options{.intercept = seed % 3 > 0, .ridge = seed % 4 == 0 ? 0.01 : 0};
        const auto degree = 1 + static_cast<unsigned>(random.below(4));
        try {
            expect_shortest(Design(X).with_degree(degree), options, random);
        } catch (const InputError& refusal) {
            expect_contains("refusal", refusal.what(), "code for missing values");
            expect_at_least("the degree of a refused table", degree, 3);
            ++refused;
        }
    }
    expect_at_most("tables refused", refused, 1);
}

CHECK(agreement, "", "So do tables that are too large to be rotated as a whole") {
    for (const FitOptions& options : {FitOptions{}, {.intercept = false, .ridge = 0.01}}) {
        Random random;
        expect_shortest(Design(awkward_table(63, 30, 3, random)).with_degree(2), options, random);
    }
}

CHECK(agreement, "3.12",
      "Without an intercept, a timestamp and its shifted copy cross-validate to all digits") {
    Random random;
    const arma::vec start = epoch + whole_numbers(12, 1000, random);
    const Dataset data{
        .design = Design(arma::join_rows(start, start + 3600, whole_numbers(12, 9, random))),
        .y = random.normal(12, 1)};
    for (const arma::uword count : {4U, 12U}) {
        const Folds folds = make_folds(data, count, default_seed);
        arma::vec exact(12);
        for (arma::uword fold = 0; fold < count; ++fold) {
            const arma::uvec rest = folds.training_rows(fold);
            const arma::uvec test = folds.test_rows(fold);
            exact(test) =
                reference::shortest_as_typed(data.design.with_rows(rest), data.y(rest),
                                             data.design.with_rows(test), {.intercept = false})
                    .predictions;
        }
        expect_near("predictions",
                    held_out(data.design, data.y, folds, {.intercept = false}).predictions, exact,
                    tolerance::promised(12));
    }
}

CHECK(invariant, "", "The rounding of a computed square is not fitted, and the weight is shared") {
    Random random;
    const arma::vec x = 1e6 * random.normal(20, 1);
    const arma::vec y = random.normal(20, 1);
    for (const bool intercept : {true, false}) {
        const Fit model =
            fit(Design(arma::join_rows(x, x % x)).with_degree(2), y, {.intercept = intercept});
        const Fit plain =
            fit(Design(x).with_degree(4).with_features({0, 1, 3}), y, {.intercept = intercept});
        expect_equal("rank", model.statistics.rank, plain.statistics.rank);
        expect_each_near(
            "weights", model.weights,
            {plain.weights(0), plain.weights(1) / 2, plain.weights(1) / 2, plain.weights(2)},
            tolerance::promised(11));
        expect_equal("entangled", model.entangled, {1, 2});
    }
}

CHECK(invariant, "", "A dependence that holds only to within rounding makes no constant") {
    Random random;
    const arma::vec x = 1 + random.uniform(30, 1);
    const arma::vec u = 1 + random.uniform(30, 1);
    const Fit model = fit(Design(arma::join_rows(x, u, arma::sqrt(x % x + u % u))).with_degree(2),
                          random.normal(30, 1), {.intercept = false});
    expect_equal("rank of a right triangle's sides and their squares", model.statistics.rank, 5);
    expect_zero("the weights' part along the dependence",
                model.weights(1) + model.weights(3) - model.weights(5), arma::norm(model.weights),
                tolerance::promised(10));
}

CHECK(invariant, "", "Nor does a computed total, with no row to spare") {
    Random random;
    arma::mat X = random.normal(5, 5);
    X.col(4) = arma::sum(X.head_cols(4), 1);
    const arma::vec y = random.normal(5, 1);
    const Fit model = fit(X, y, {.intercept = false});
    expect_equal("rank", model.statistics.rank, 4);
    expect_near("weights", model.weights, arma::pinv(X, 1e-9) * y, tolerance::promised(12));
}

CHECK(invariant, "", "A rotation of some columns does not hide the rounding of their total") {
    Random random;
    arma::mat X = arma::round(1000 * random.normal(20'000, 12));
    X.col(0) = 1000 * arma::round(1e5 + (10 * X.col(0)));
    X.col(11) = arma::sum(X.head_cols(11), 1);
    const Fit model = fit(X / 1000, random.normal(X.n_rows, 1), {.intercept = false});
    expect_equal("rank", model.statistics.rank, 11);
    expect_equal("entangled", model.entangled.n_elem, 12);
}

CHECK(agreement, "", "With a code in several columns, the fit is right or the row is refused") {
    arma::uword refused = 0;
    constexpr std::uint64_t tables = 60;
    for (std::uint64_t seed = 0; seed < tables; ++seed) {
        const Context on(fmt::format("seed {}", seed));
        Random random(seed);
        arma::mat X = arma::floor(100 * random.uniform(20, 3));
        X.col(2) = X.col(0) + X.col(1);
        X /= 10;
        const double code = arma::vec{9999, 99'999'999, 1e20}(seed % 3);
        X.submat(0, 0, arma::uvec{0, 2, 11}(random.below(3)), 1 + random.below(2)).fill(code);
        const Design design = Design(X).with_degree(1 + static_cast<unsigned>(random.below(2)));
        const arma::vec y = random.normal(20, 1);
        const bool intercept = seed % 2 == 0;
        try {
            expect_within(
                "fitted values", fit(design, y, {.intercept = intercept}).scores(design),
                reference::shortest_as_typed(design, y, design, {0, intercept}).predictions,
                tolerance::promised(6));
        } catch (const InputError& refusal) {
            expect_contains("refusal", refusal.what(), "code for missing values");
            expect_above("the code of a refused table", code, 9999);
            ++refused;
        }
    }
    expect_below("tables refused", refused, 2.0 * tables / 3);

    arma::mat few = Random().uniform(6, 3);
    few.submat(0, 0, 0, 1).fill(999'999'999);
    expect_refusal("as many columns as rows",
                   [&] { fit(Design(few).with_degree(2), few.col(2), {.ridge = 1}); },
                   {"code for missing values"});
}

CHECK(invariant, "", "A table is refused if the way to its shortest weights would spoil the fit") {
    const arma::vec year = arma::regspace(1997, 2016);
    const arma::mat X = arma::join_rows(year, 4 * year, 4 * year % year, year - 4 * year % year);
    expect_refusal("high powers of the year and its square",
                   [&] { fit(Design(X).with_degree(4), Random().normal(20, 1)); },
                   {"x3^4", "rounding", "`ignore`"});
}

CHECK(invariant, "", "So is one with more copies than a rotation can afford") {
    const auto copies = [](arma::uword m, arma::uword pairs, Random& random) {
        const arma::mat start = epoch + arma::floor(1e5 * random.uniform(m, pairs));
        return Design(arma::join_rows(start, start + 3600, random.uniform(m, 5))).with_degree(2);
    };
    Random random;
    expect_shortest(copies(13, 5, random), {}, random);
    // Left to doubles, these weights would have no correct digit.
    const Design many = copies(40, 35, random);
    for (const double ridge : {0.0, 1.0}) {
        expect_refusal("35 pairs", [&] { fit(many, random.normal(40, 1), {.ridge = ridge}); },
                       {"the columns x", "^2", "six digits"});
    }
    // Nor would the small ones of these, where the ridge leaves no dependence to warn of.
    const arma::mat feet = arma::floor(1e5 * random.uniform(60, 25)) / 10;
    const Design lengths(arma::join_rows(feet, 12 * feet, random.uniform(60, 5)));
    expect_refusal("feet and inches",
                   [&] { fit(lengths.with_degree(3), random.normal(60, 1), {.ridge = 1}); },
                   {"^3", "six digits"});
}

CHECK(invariant, "", "A rotation copes with powers whose squares doubles cannot hold") {
    Random random;
    const arma::vec x = 1 + random.uniform(40, 1);
    const arma::vec y = random.normal(40, 1);
    const Design tiny = Design(0x1p-40 * x).with_degree(20);
    const Design plain = Design(x).with_degree(20);
    expect_near("predictions", fit(tiny, y, {.intercept = false}).scores(tiny),
                fit(plain, y, {.intercept = false}).scores(plain), tolerance::promised(12));

    const Design huge = Design(0x1p40 * x).with_degree(20);
    expect_near("with a ridge that means nothing", fit(huge, y, {.ridge = 1e-30}).scores(huge),
                fit(plain, y).scores(plain), tolerance::promised(12));
    const Fit ridged = fit(tiny, y, {.ridge = 1});
    expect_each_near("with a ridge that decides all", ridged.weights,
                     tiny.matrix().t() * (y - arma::mean(y)), tolerance::promised(10));
    expect_equal("its rank", ridged.statistics.rank, 21);

    const Fit model = fit(Design(arma::round(x)).with_degree(4), y);
    const arma::vec wild{1e100, arma::datum::inf, arma::datum::nan};
    expect_equal("finite predictions",
                 arma::find_finite(model.scores(Design(wild).with_degree(4))).eval().n_elem, 0);
}

} // namespace
} // namespace melon::verify
