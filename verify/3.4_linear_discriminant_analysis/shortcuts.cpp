#include "log_odds.hpp"

#include <melon/harness/harness.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>

namespace melon::verify {
namespace {

void expect_same_as_refitting(const Sample& sample) {
    const Dataset data = sample.dataset();
    for (const arma::uword count : {arma::uword{3}, sample.X.n_rows}) {
        for (const lda::FitOptions& options :
             {lda::FitOptions{lda::Priors::frequency, 0, sample.classes},
              lda::FitOptions{lda::Priors::equal, 1.5, sample.classes}}) {
            const Context with(fmt::format("{} folds, ridge {}", count, options.ridge));
            const Folds folds = make_folds(data, count, default_seed);
            const Prediction slow =
                cross_validate(data, folds, [&](const Dataset& training, arma::uword) -> Predictor {
                    return [model = lda::fit(training.design, training.labels, options)](
                               const Design& test) { return model.predict(test); };
                });
            const Prediction quick = lda::validate(data, folds, options).value_or(Prediction{});
            expect_equal("labels", quick.labels, slow.labels);
            expect_near("probabilities", quick.probabilities, slow.probabilities,
                        tolerance::conditioned(1000));
        }
    }
}

CHECK(agreement, "3.45", "Cross-validation by shortcut equals refitting") {
    expect_same_as_refitting(gaussian_classes({14, 25, 2, 9}, 4));
}

CHECK(agreement, "3.45", "The shortcuts cope with lone rows and a singular S_w") {
    Sample s = gaussian_classes({14, 1, 12, 9}, 5);
    s.X.col(2) = 2 * s.X.col(1);
    s.X.col(3) = arma::conv_to<arma::vec>::from(s.labels == 3);
    s.X.col(4).zeros();
    s.X(5, 4) = 1;
    expect_same_as_refitting(s);
    expect_same_as_refitting(gaussian_classes({2, 1, 1}, 1));
    expect_same_as_refitting(gaussian_classes({4, 5}, 7));
}

CHECK(agreement, "3.39 3.43", "A grouping built from its classes equals a fit to its rows") {
    for (const arma::uword d : {3U, 70U}) { // the wider table is not summarised
        const Sample s = gaussian_classes({14, 25, 1, 9, 11}, d);
        const lda::Groupings groupings(s.X, s.labels, 6);
        for (const arma::ivec& sides : {arma::ivec{1, -1, 0, 0, 0, 0}, {-1, 1, 1, 0, -1, 1}}) {
            const arma::ivec side = sides(s.labels);
            const arma::uvec rows = arma::find(side);
            const lda::Fit direct = lda::fit(s.X.rows(rows), side(rows) > 0, {.ridge = 0.5});
            expect_near("log odds", log_odds(groupings.fit(sides, {.ridge = 0.5}), s.X),
                        log_odds(direct, s.X), tolerance::conditioned(1000));
        }
        expect_refusal("a grouping with no rows", [&] { groupings.fit({0, 0, 0, 0, 0, 1}); },
                       {"one row"});
    }
}

CHECK(invariant, "", "Folds are not summarised if the summaries would outweigh the table") {
    const Dataset data = gaussian_classes({150, 150}, 200).dataset();
    expect_true("2 folds", lda::validate(data, make_folds(data, 2, default_seed)).has_value());
    expect_true("60 folds", !lda::validate(data, make_folds(data, 60, default_seed)).has_value());
}

} // namespace
} // namespace melon::verify
