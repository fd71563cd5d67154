#include "tables.hpp"

#include <melon/design/indices.hpp>
#include <melon/harness/harness.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/linear_regression/ridge.hpp>
#include <melon/linear_regression/solver/held_out.hpp>
#include <melon/logistic_regression/solver/solve.hpp>
#include <melon/multiclass/fit.hpp>
#include <melon/multiclass/softmax_fit.hpp>

namespace melon::verify {
namespace {

/// NaN, for an arbitrary weight, becomes -1, and no errors at all become -2.
arma::vec comparable(const std::optional<arma::vec>& standard_errors) {
    return standard_errors.value_or(arma::vec{-2.0}).replace(arma::datum::nan, -1);
}

CHECK(agreement, "", "Least squares on packed levels is that on the matrix") {
    for (const TextTable& table : text_tables()) {
        const arma::vec y = table.numbers();
        for (const linear_regression::FitOptions options : {linear_regression::FitOptions{},
                                                            {.ridge = 2},
                                                            {.ridge = 1e-9},
                                                            {.intercept = false}}) {
            const auto got = linear_regression::fit(table.design, y, options);
            const auto expected = linear_regression::fit(table.written_out(), y, options);
            expect_near("weights: " + table.name, got.coefficients(), expected.coefficients(),
                        tolerance::promised(10));
            expect_near("predictions", got.scores(table.design),
                        expected.scores(table.written_out()), tolerance::promised(12));
            expect_equal("rank", got.statistics.rank, expected.statistics.rank);
            expect_equal("entangled: " + table.name, got.entangled, expected.entangled);
            expect_each_near("standard errors", comparable(got.statistics.standard_errors),
                             comparable(expected.statistics.standard_errors),
                             tolerance::promised(9));
        }
    }
}

CHECK(agreement, "", "Logistic regression on packed levels is that on the matrix") {
    for (const TextTable& table : text_tables()) {
        const arma::vec y = arma::conv_to<arma::vec>::from(table.labels(2));
        for (const double ridge : {0.0, 1.0}) {
            const auto got = logistic_regression::fit(table.design, y, {.ridge = {ridge}});
            const auto expected =
                logistic_regression::fit(table.written_out(), y, {.ridge = {ridge}});
            expect_equal("separated rows: " + table.name, got.separated, expected.separated);
            expect_equal("arbitrary weights", got.arbitrary, expected.arbitrary);
            expect_equal("entangled", got.entangled, expected.entangled);
            expect_equal("converged", got.converged, expected.converged);
            const arma::uvec overlapping = all_but(got.separated, y.n_elem);
            expect_near("scores: " + table.name, got.scores(table.design)(overlapping),
                        expected.scores(table.written_out())(overlapping), tolerance::promised(9));
            expect_each_near("standard errors", comparable(got.standard_errors),
                             comparable(expected.standard_errors), tolerance::promised(7));
        }
    }
}

CHECK(agreement, "", "LDA and OvR on packed levels are those on the matrix") {
    for (const TextTable& table : text_tables()) {
        const arma::uvec labels = table.labels(3);
        for (const double ridge : {0.0, 2.0}) {
            const lda::Fit got = lda::fit(table.design, labels, {.ridge = ridge});
            const lda::Fit expected = lda::fit(table.written_out(), labels, {.ridge = ridge});
            expect_equal("rank", got.rank, expected.rank);
            expect_near("eigenvalues", got.eigenvalues, expected.eigenvalues,
                        tolerance::promised(9));
            expect_near("directions: " + table.name, got.directions, expected.directions,
                        tolerance::promised(8));
            expect_near("probabilities", got.predict(table.design).probabilities,
                        expected.predict(table.written_out()).probabilities,
                        tolerance::promised(8));
        }
        const multiclass::FitOptions ovr{.code = multiclass::one_vs_rest(3)};
        expect_near("OvR: " + table.name,
                    multiclass::fit(table.design, labels, ovr).scores(table.design),
                    multiclass::fit(table.written_out(), labels, ovr).scores(table.written_out()),
                    tolerance::promised(7));
    }
}

CHECK(agreement, "", "Softmax on packed levels is that on the matrix") {
    for (const TextTable& table : {text_table(600, {40}), text_table(900, {2, 25, 6, 9})}) {
        const arma::uvec labels = table.labels(3);
        for (const std::optional<double> ridge : {std::optional<double>(), std::optional(2.0)}) {
            const auto got = multiclass::softmax::fit(table.design, labels, {.ridge = ridge});
            const auto expected =
                multiclass::softmax::fit(table.written_out(), labels, {.ridge = ridge});
            expect_true("converged", got.converged);
            expect_near("weights", got.coefficients(), expected.coefficients(),
                        tolerance::promised(8));
        }
    }
}

CHECK(known, "", "Levels that give the class away decide LDA with certainty") {
    const Design design = text_table(600, {40}).design;
    const arma::uvec labels = arma::conv_to<arma::uvec>::from(design.values(2)) / 14;
    const lda::Fit fit = lda::fit(design, labels);
    expect_equal("exact directions", arma::find_nonfinite(fit.eigenvalues), {0, 1});
    expect_equal("labels", fit.predict(design).labels, labels);
}

CHECK(agreement, "", "Leaving one row out of a table with levels is refitting without it") {
    const TextTable table = text_table(150, {18, 4});
    const Design& X = table.design;
    const arma::uword m = X.n_rows();
    const arma::vec y = table.numbers();
    const arma::uvec labels = table.labels(2);
    const logistic_regression::Rows rows{X, 2 * arma::conv_to<arma::vec>::from(labels) - 1};
    arma::mat refitted(m, 4);
    for (arma::uword i = 0; i < m; ++i) {
        const arma::uvec others = all_but({i}, m);
        const Design training = X.with_rows(others);
        const Design row = X.with_rows({i});
        refitted.row(i) = arma::join_rows(
            linear_regression::fit(training, y(others)).scores(row),
            lda::fit(training, labels(others)).predict(row).probabilities.col(1),
            logistic_regression::solve(rows.only(others), {}).scores(row),
            logistic_regression::solve(rows.only(others), {.ridge = {0.5}}).scores(row));
    }
    const Folds each{m, counting_from(0, m)};
    Dataset data;
    data.design = X;
    data.labels = labels;
    const Tolerance allowed = tolerance::promised(8);
    expect_within("least squares", linear_regression::held_out(X, y, each).predictions,
                  refitted.col(0), allowed);
    expect_within("LDA", lda::by_leaving_out(data, {.classes = 2}).probabilities.col(1),
                  refitted.col(1), allowed);
    expect_within("logistic", logistic_regression::scores_left_out(rows, {}), refitted.col(2),
                  allowed);
    expect_within("with a ridge", logistic_regression::scores_left_out(rows, {0.5}),
                  refitted.col(3), allowed);
}

CHECK(agreement, "",
      "With many levels, each ridge gets the error that one decomposition gives it") {
    const TextTable table = text_table(900, {150});
    const arma::vec y = table.numbers();
    for (const bool standardised : {false, true}) {
        const arma::vec ridges = usual_ridges(table.design, standardised);
        const linear_regression::PathOptions options{.standardised = standardised};
        expect_each_near(
            "errors", linear_regression::ridge_path(table.design, y, ridges, options).errors,
            linear_regression::ridge_path(table.written_out(), y, ridges, options).errors,
            tolerance::promised(6));
    }
}

CHECK(invariant, "", "Thousands of levels leave only a few columns to factor") {
    const Design X = text_table(12'000, {4000}).design;
    const Design fold = X.with_rows(counting_from(0, 6000));
    for (const Design& design : {X, fold}) {
        const Factor factor = find_dependences(design).factor;
        expect_at_most("columns of the inverse", factor.root.inverse().shared.n_cols, 4);
        expect_at_most("columns of the dependences", factor.dependence.n_cols, 1);
        const arma::vec seen = arma::unique(design.values(2));
        expect_equal("rank", factor.rank(), 2 + seen.n_elem - 1);
    }
}

} // namespace
} // namespace melon::verify
