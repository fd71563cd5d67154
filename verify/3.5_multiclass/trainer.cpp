#include <melon/harness/harness.hpp>
#include <melon/multiclass/files/examples.hpp>
#include <melon/multiclass/fit.hpp>
#include <melon/multiclass/random_codes.hpp>
#include <melon/table/load.hpp>

namespace melon::verify {
namespace {

using multiclass::Code, multiclass::Fit, multiclass::Learner, multiclass::one_vs_one,
    multiclass::one_vs_rest;

arma::mat scene_scores(const multiclass::Scene& scene, const Code& M) {
    return multiclass::fit(scene.data.design, scene.data.labels, {.code = M, .ridge = scene.ridge})
        .scores(scene.sample);
}

CHECK(known, "", "Trained classifiers give the answers of the book's figure 3.4") {
    const multiclass::Scene scene = multiclass::four_classes();
    // The pairs 12, 13, 14, 23, 24, 34 vote C1, C3, C1, C3, C2, C3.
    expect_equal("OvO", arma::sign(scene_scores(scene, one_vs_one(4))), {1, -1, 1, -1, 1, 1});
    expect_equal("OvR", arma::sign(scene_scores(scene, one_vs_rest(4))), {-1, -1, 1, -1});
    expect_equal("the result",
                 multiclass::fit(scene.data.design, scene.data.labels).predict(scene.sample).labels,
                 2);
    expect_equal("the pinwheel's votes go round",
                 one_vs_one(3) *
                     arma::sign(scene_scores(multiclass::pinwheel(), one_vs_one(3))).t(),
                 {0, 0, 0});
}

CHECK(known, "", "On the irises OvO and OvR give what scikit-learn gives") {
    // scikit-learn 1.2.1 with newton-cholesky and C = 1, on raw columns or after StandardScaler.
    const Dataset iris = load({.source = "iris"});
    const auto expect_fit = [&](const multiclass::FitOptions& options, const arma::vec& flower_71,
                                const arma::uvec& missed) {
        const Fit fit = multiclass::fit(iris.design, iris.labels, options);
        expect_within("scores", fit.scores(iris.design).row(70), flower_71, tolerance::decimals(7));
        expect_equal("the rows missed", arma::find(fit.predict(iris.design).labels != iris.labels),
                     missed);
        expect_true("converged", fit.unconverged.is_empty());
    };
    expect_fit({.ridge = 1}, {-5.897103848, -3.275701370, -0.017861184}, {70, 77, 83, 106});
    expect_fit({}, {-4.361196664, -2.633683424, 0.008543904}, {77, 83, 106, 133});
    expect_fit({.code = one_vs_rest(3), .ridge = 1}, {-5.960400073, -1.234014212, 0.017827686},
               {56, 70, 77, 83, 85, 106, 119});
    expect_fit({.code = one_vs_rest(3)}, {-4.481848715, -1.600519904, -0.008792227},
               {56, 70, 77, 85, 106, 119, 133, 134});
    expect_equal("without a ridge, setosa's two pairs are separable",
                 multiclass::fit(iris.design, iris.labels, {.ridge = 0}).unconverged, {0, 1});
}

/// The log odds of the rows with y = 1, from the references in 50 digits.
arma::vec reference_beta(const arma::mat& X, const arma::uvec& y, Learner learner, double ridge) {
    if (learner == Learner::logistic) {
        return reference::logistic(X, arma::conv_to<arma::vec>::from(y), {.ridge = ridge})
            .coefficients;
    }
    const auto m = static_cast<double>(y.n_elem);
    const auto ones = static_cast<double>(arma::accu(y));
    const arma::vec w = -(m - 2) * reference::fisher_direction(X, y, ridge);
    const arma::rowvec middle =
        (arma::mean(X.rows(arma::find(y))) + arma::mean(X.rows(arma::find(y == 0)))) / 2;
    return arma::join_cols(w, std::log(ones / (m - ones)) - middle * w);
}

CHECK(agreement, "", "Each column's classifier is the base learner's on that column's rows") {
    const Sample sample = gaussian_classes({9, 40, 7, 12}, 2);
    const Code M{{1, 1, -1}, {0, -1, 1}, {-1, 1, 0}, {0, -1, -1}};
    for (const Learner learner : {Learner::logistic, Learner::lda}) {
        const Fit fit =
            multiclass::fit(sample.X, sample.labels, {.code = M, .learner = learner, .ridge = 3});
        for (arma::uword j = 0; j < M.n_cols; ++j) {
            const arma::vec side = M.col(j).eval()(sample.labels);
            const arma::uvec rows = arma::find(side);
            expect_near("β", fit.coefficients().col(j),
                        reference_beta(sample.X.rows(rows), side(rows) > 0, learner, 3),
                        tolerance::promised(10));
        }
    }
    expect_near("LDA has no ridge by default",
                multiclass::fit(sample.X, sample.labels, {one_vs_rest(4), Learner::lda})
                    .coefficients()
                    .col(1),
                reference_beta(sample.X, sample.labels == 1, Learner::lda, 0),
                tolerance::promised(10));
}

CHECK(agreement, "", "OvO and OvR by hand equal OvO and OvR by code matrix") {
    constexpr arma::uword N = 4;
    const Sample sample = gaussian_classes({8, 10, 7, 9}, 2, 0.5);
    const arma::mat fresh = with_ones(Random().normal(5000, 2));
    arma::mat votes(fresh.n_rows, N);
    arma::mat confidence(fresh.n_rows, N);
    arma::mat against_rest(fresh.n_rows, N);
    for (arma::uword k = 0; k < N; ++k) {
        against_rest.col(k) =
            fresh * reference_beta(sample.X, sample.labels == k, Learner::logistic, 1);
        for (arma::uword l = 0; l < N; ++l) {
            if (l != k) {
                const arma::uvec rows = arma::find(sample.labels == k || sample.labels == l);
                const arma::vec f =
                    fresh * reference_beta(sample.X.rows(rows), sample.labels(rows) == k,
                                           Learner::logistic, 1);
                votes.col(k) += arma::conv_to<arma::vec>::from(f > 0);
                confidence.col(k) += f;
            }
        }
    }
    const auto by_code = [&](const Code& M) {
        return multiclass::fit(sample.X, sample.labels, {.code = M, .ridge = 1})
            .predict(fresh.head_cols(2))
            .labels;
    };
    expect_true("some votes tie", arma::any(arma::max(votes, 1) < N - 1));
    expect_equal("OvO", by_code(one_vs_one(N)),
                 arma::index_max(votes + arma::atan(confidence) / 4, 1));
    expect_equal("OvR", by_code(one_vs_rest(N)), arma::index_max(against_rest, 1));
}

CHECK(agreement, "", "A class without rows changes nothing, and is never predicted") {
    const Sample sample = gaussian_classes({12, 1, 9}, 2, 2);
    const arma::uvec spread_out{1, 2, 4};
    const arma::mat fresh = 3 * Random().normal(300, 2);
    for (const Learner learner : {Learner::logistic, Learner::lda}) {
        for (const auto make : {one_vs_one, one_vs_rest}) {
            const Fit few = multiclass::fit(sample.X, sample.labels, {make(3), learner});
            const Fit all = multiclass::fit(sample.X, spread_out(sample.labels),
                                            {make(6), learner, multiclass::Distance::euclidean});
            expect_equal("classes", all.classes, spread_out);
            expect_equal("predictions", all.predict(fresh).labels,
                         spread_out(few.predict(fresh).labels));
            expect_equal("classifiers that speak", arma::accu(arma::any(all.coefficients())), 3);
            expect_true("converged", all.unconverged.is_empty());
        }
    }
    expect_equal("a single class", multiclass::fit(fresh, arma::uvec(300)).predict(sample.X).labels,
                 arma::uvec(22));
    expect_refusal("a label past the code",
                   [&] { multiclass::fit(sample.X, sample.labels, {one_vs_one(2)}); }, {"below 2"});
    expect_refusal("too few labels", [&] { multiclass::fit(fresh, sample.labels); }, {"each row"});
}

CHECK(invariant, "", "OvO, OvR and ECOC have the invariants of every model, on both learners") {
    for (const Learner learner : {Learner::logistic, Learner::lda}) {
        for (const auto make : {one_vs_one, one_vs_rest, multiclass::exhaustive_code}) {
            expect_invariants(
                [=](const Dataset& training, const Design& fresh) {
                    const Fit fit = multiclass::fit(training.design, training.labels,
                                                    {make(training.classes.size()), learner});
                    return fit.predict(fresh);
                },
                {.classes = 4});
        }
    }
}

CHECK(invariant, "", "A start changes no classifier, whether or not its sides are separable") {
    const Sample sample = gaussian_classes({30, 30, 30}, 3, 3);
    for (const double ridge : {0.0, 1.0}) {
        const arma::mat whole =
            multiclass::fit(sample.X, sample.labels, {.ridge = ridge}).coefficients();
        const auto on_most_rows = [&](const arma::mat& start) {
            return multiclass::fit(sample.X.head_rows(70), sample.labels.head(70),
                                   {.ridge = ridge, .start = start})
                .coefficients();
        };
        expect_near("B", on_most_rows(whole), on_most_rows({}), tolerance::promised(10));
        expect_refusal("a wrong shape", [&] { on_most_rows(whole.t()); }, {"start"});
    }
}

} // namespace
} // namespace melon::verify
