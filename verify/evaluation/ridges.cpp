#include "tables.hpp"

#include <melon/evaluation/metrics.hpp>
#include <melon/linear_discriminant_analysis/ridge.hpp>
#include <melon/linear_regression/ridge.hpp>
#include <melon/logistic_regression/ridge.hpp>

namespace melon::verify {
namespace {

arma::mat z_scores(arma::mat X, bool centred = true) {
    const arma::rowvec sd = arma::stddev(X, 1);
    X.each_row() -= (centred ? 1 : 0) * arma::mean(X);
    return X.each_row() / sd;
}

std::vector<std::pair<std::string, Design>> designs_of_30_rows() {
    const arma::mat X = correlated_rows(30, 3);
    return {{"tall", arma::mat(X + 5)},
            {"of mixed units", arma::mat(X * arma::diagmat(arma::vec{1e-2, 1e7, 10}))},
            {"dependent", arma::mat(arma::join_rows(X, X.col(0) + X.col(1)))},
            {"wide", correlated_rows(30, 70)},
            {"with levels", design_of(X.col(0), some_levels(30, 6))},
            {"with powers", Design(arma::mat(X.col(0) + 30)).with_degree(4)}};
}

double error_by_refitting(const Design& X, const arma::vec& y,
                          const linear_regression::FitOptions& options) {
    const Dataset data{.design = X, .y = y};
    const auto learn = [&](const Dataset& rows, arma::uword) -> Predictor {
        return std::bind_front(&linear_regression::Fit::predict,
                               linear_regression::fit(rows.design, rows.y, options));
    };
    return mean_squared_error(y, cross_validate(data, make_folds(data, y.n_elem, 1), learn).values);
}

CHECK(agreement, "", "One decomposition gives each ridge the error that refitting gives") {
    const arma::vec y = planted_line(30, 3, 1).y;
    const arma::vec ridges{3, 1e-3, 200};
    for (const auto& [name, design] : designs_of_30_rows()) {
        for (const bool intercept : {true, false}) {
            for (const bool standardised : {false, true}) {
                const Context on(fmt::format("{}, intercept {}, standardised {}", name, intercept,
                                             standardised));
                const Design X = standardised ? z_scores(design.matrix(), intercept) : design;
                arma::vec expected = ridges;
                expected.transform(
                    [&](double L) { return error_by_refitting(X, y, {intercept, L}); });
                expect_each_near(
                    "errors",
                    linear_regression::ridge_path(design, y, ridges, {intercept, standardised})
                        .errors,
                    expected, tolerance::promised(6));
            }
        }
    }
}

CHECK(invariant, "", "A row that counts three times chooses the ridge as three rows do") {
    Dataset data = planted_logistic(20, 2).dataset();
    data.design = data.design.weighted(arma::repmat(arma::vec{1, 3}, 10, 1));
    data.y = data.is_positive();
    const Dataset copies = data.repeated("");
    const arma::vec ridges{0.1, 10};
    expect_near("least squares", linear_regression::ridge_path(data.design, data.y, ridges).errors,
                linear_regression::ridge_path(copies.design, copies.y, ridges).errors,
                tolerance::rounding(40));
    expect_equal("logistic", logistic_regression::ridge_path(data, ridges, true, 1).errors,
                 logistic_regression::ridge_path(copies, ridges, true, 1).errors);
}

CHECK(agreement, "", "A classifier's path has the log loss of fitting each fold afresh") {
    for (const auto& [name, design] : designs_of_30_rows()) {
        for (const bool standardised : {false, true}) {
            const Context on(fmt::format("{}, standardised {}", name, standardised));
            Dataset data = planted_logistic(30, 3).dataset();
            data.design = design;
            const arma::vec ridges{3, 0.1, 200, 30};
            const auto afresh = [&](const auto& fit) {
                return arma::vec(ridges)
                    .transform([&](double ridge) {
                        const auto learn = [&](const Dataset& rows, arma::uword) -> Predictor {
                            arma::vec unit = arma::var(rows.design.matrix(), 1).t();
                            unit = standardised ? unit.replace(0, 1) : unit.ones();
                            return [model = fit(rows, ridge, unit)](const Design& X) {
                                return model.predict(X);
                            };
                        };
                        return log_loss(
                            data.labels,
                            cross_validate(data, make_folds(data, 5, 1), learn).probabilities);
                    })
                    .eval();
            };
            expect_each_near("logistic",
                             logistic_regression::ridge_path(data, ridges, standardised, 1).errors,
                             afresh([](const Dataset& rows, double L, const arma::vec& unit) {
                                 return logistic_regression::fit(rows.design, rows.is_positive(),
                                                                 {.ridge = L * unit});
                             }),
                             tolerance::promised(3));
            expect_each_near(
                "LDA",
                lda::ridge_path(data, ridges, lda::Priors::frequency, standardised, 1).errors,
                afresh([](const Dataset& rows, double L, const arma::vec& unit) {
                    return lda::fit(rows.design, rows.labels, {.ridge = L, .unit_ridge = unit});
                }),
                tolerance::promised(6));
        }
    }
}

/// One table in odd units, with a text column, and the same with every feature standardised.
void write_both_forms(const Scratch& folder) {
    const Sample sample = planted_logistic(60, 2);
    const arma::mat X = sample.X * arma::diagmat(arma::vec{1e3, 1e-2}) + 7;
    const arma::uvec levels = some_levels(60, 7);
    folder.write("raw.csv", table_of(X, levels, sample.y));
    folder.write("z.csv", table_of(z_scores(design_of(X, levels).matrix()), {}, sample.y));
}

CHECK(program, "", "--standardise fits what a standardised table would, in the table's units") {
    const Scratch folder;
    write_both_forms(folder);
    std::vector<std::string> commands(every_model.begin(), every_model.end() - 1);
    commands.insert(
        commands.end(),
        {"melon-3.2-linear-regression --method qr",
         "melon-3.2-linear-regression --method gd --learning-rate 0.002 --max-iter 3",
         "melon-3.3-logistic-regression --method gd --learning-rate 0.02 --max-iter 3"});
    for (const std::string& command : commands) {
        const Context of(command);
        const Json raw =
            folder.json(command + " --data raw.csv --predict raw.csv --ridge 9 --standardize");
        const Json z = folder.json(command + " --data z.csv --predict z.csv --ridge 9");
        const auto same = [&](const char* what, const Numbers& got, const Numbers& expected) {
            expect_near(what, got, expected, tolerance::promised(7));
        };
        if (raw.has("probabilities")) {
            same("probabilities", raw["probabilities"].mat(), z["probabilities"].mat());
        } else if (raw.has("classes")) {
            expect_equal("area", raw["test"]["auc"].number(), z["test"]["auc"].number());
            expect_equal("classes", raw["predictions"].texts(), z["predictions"].texts());
        } else {
            same("predictions", raw["predictions"].vec(), z["predictions"].vec());
            expect_equal("rank", raw["rank"].number(), z["rank"].number());
        }
    }
}

CHECK(program, "", "--ridge auto tries twenty, and fits the best as if it had been typed") {
    const Scratch folder;
    write_both_forms(folder);
    for (const std::string model : every_model) {
        const Context of(model);
        const std::string command = model + " --data raw.csv --predict raw.csv --standardise";
        const Json chosen = folder.json(command + " --ridge auto");
        const Json path = chosen["ridge_path"];
        expect_equal("candidates", path.size(), 20);
        std::size_t best = 0;
        for (std::size_t k = 0; k < path.size(); ++k) {
            best = path[k]["cv_error"].number() <= path[best]["cv_error"].number() ? k : best;
        }
        expect_equal("ridge", chosen["ridge"].number(), path[best]["ridge"].number());
        const Json typed = folder.json(command + " --ridge " + chosen["ridge"].dump());
        expect_equal("measures", chosen["test"].dump(), typed["test"].dump());
        expect_status(folder.run(command + " --ridge 0,1,10 --figure ridge"), 0);
    }
    expect_refusal(folder.run("melon-3.4-lda --ridge 1,-1"), {"--ridge", "positive"});
    expect_refusal(folder.run("melon-3.4-lda --ridge 1 --standardise --check 1,2"), {"--check"});
}

} // namespace
} // namespace melon::verify
