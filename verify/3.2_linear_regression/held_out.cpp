// The shortcuts of cross-validation against refitting.

#include "tables.hpp"

#include <melon/linear_regression/solver/held_out.hpp>

namespace melon::verify {
namespace {

using namespace linear_regression;

void expect_as_refitting(const Design& design, arma::uword count, const FitOptions& options,
                         arma::uword refits) {
    const Context on(
        fmt::format("{} folds of {} × {}", count, design.n_rows(), design.n_features()));
    const Dataset data{.design = design, .y = 3 + Random(2).normal(design.n_rows(), 1)};
    const Folds folds = make_folds(data, count, default_seed);
    const Prediction slow =
        cross_validate(data, folds, [&](const Dataset& training, arma::uword) -> Predictor {
            return [model = fit(training.design, training.y, options)](const Design& rows) {
                return model.predict(rows);
            };
        });
    const HeldOut quick = held_out(design, data.y, folds, options);
    expect_near("predictions", quick.predictions, slow.values, tolerance::promised(9));
    expect_equal("folds refitted", quick.refits, refits);
}

CHECK(agreement, "3.12", "The shortcuts of cross-validation equal refitting") {
    constexpr arma::uword m = 30;
    const arma::mat X = uneven_line(m, 3).X;
    arma::vec lone(m);
    lone(4) = 1;
    for (const arma::uword count : {arma::uword{5}, m}) {
        for (const FitOptions& options : {FitOptions{}, {.intercept = false}, {.ridge = 2}}) {
            expect_as_refitting(X, count, options, 0);
            expect_as_refitting(uneven_line(m, 70).X, count, options, 0);
            expect_as_refitting(Design(X.col(0)).with_degree(3), count, options, 0);
        }
        expect_as_refitting(entangled_columns(m), count, {}, 0);
        expect_as_refitting(arma::mat(m, 0), count, {}, 0);
        expect_as_refitting(Design(uneven_line(m, 20).X).with_degree(2), count, {}, count);
        // One row has a leverage of one, and then of all but one.
        expect_as_refitting(arma::join_rows(X, lone), count, {}, 1);
        expect_as_refitting(arma::join_rows(X, lone + 1e-6 * Random(3).normal(m, 1)), count, {}, 1);
    }
}

CHECK(agreement, "3.12", "An offset costs the shortcut for a wide table no digits") {
    const arma::mat X = arma::round(64 * Random().normal(8, 30)) / 64;
    const Dataset data{.design = Design(X + 8192), .y = Random(2).normal(8, 1)}; // an exact sum
    const Folds folds = make_folds(data, 4, default_seed);
    arma::vec exact(8);
    for (arma::uword fold = 0; fold < folds.count; ++fold) {
        const arma::uvec test = folds.test_rows(fold);
        arma::uvec rest = arma::regspace<arma::uvec>(0, 7);
        rest.shed_rows(test);
        exact(test) = with_ones(X.rows(test)) *
                      reference::least_squares(X.rows(rest), data.y(rest), {1}).coefficients;
    }
    const HeldOut quick = held_out(data.design, data.y, folds, {.ridge = 1});
    expect_equal("folds refitted", quick.refits, 0);
    expect_near("predictions", quick.predictions, exact, tolerance::rounding(8));
}

CHECK(agreement, "", "A wide table with a repeated row, or all but, is refitted") {
    for (const double gap : {0.0, 1e-9}) {
        arma::mat X = uneven_line(8, 20).X;
        X.row(1) = X.row(0) + gap * X.row(1);
        // Each of two twins predicts the other, unless the fit can tell them apart.
        expect_as_refitting(X, 8, {}, gap > 0 ? 8 : 6);
    }
}

} // namespace
} // namespace melon::verify
