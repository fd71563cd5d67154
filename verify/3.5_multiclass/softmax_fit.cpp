#include <melon/harness/harness.hpp>
#include <melon/multiclass/softmax.hpp>
#include <melon/multiclass/softmax_fit.hpp>
#include <melon/multiclass/solver/softmax_loss.hpp>
#include <melon/table/load.hpp>

namespace melon::verify {
namespace {

namespace softmax = multiclass::softmax;

/// At the minimiser the loss's gradient balances the ridge's pull. Returns the fit.
softmax::Fit expect_minimiser(const arma::mat& X, const arma::uvec& labels, double ridge) {
    softmax::Fit fit = softmax::fit(X, labels, {.ridge = ridge});
    const Design design = Design(X).with_constant();
    arma::mat pull = ridge * fit.coefficients();
    pull.tail_rows(1).zeros();
    const Expansion found = softmax::loss_and_gradient(design, labels, fit.coefficients());
    const arma::mat at_zero =
        softmax::loss_and_gradient(design, labels, 0 * fit.coefficients()).gradient;
    expect_true("converged", fit.converged);
    expect_zero("the gradient", found.gradient + arma::vectorise(pull), arma::abs(at_zero).max(),
                tolerance::promised(9));
    expect_near("the loss", fit.loss, found.value, tolerance::promised(9));
    expect_zero("the sum over the classes", arma::sum(fit.coefficients(), 1),
                arma::abs(fit.coefficients()).max(), tolerance::promised(9));
    return fit;
}

CHECK(known, "", "Softmax on the irises gives what scikit-learn and statsmodels give") {
    // scikit-learn 1.2.1 with newton-cg and C = 1, on raw columns and after StandardScaler.
    const Dataset iris = load({.source = "iris"});
    const softmax::Fit raw = softmax::fit(iris.design, iris.labels, {.ridge = 1});
    expect_within("setosa's β", raw.coefficients().col(0),
                  {-0.4235099, 0.9673506, -2.5171524, -1.0793366, 9.8495678},
                  tolerance::decimals(5));
    expect_within("flower 71", raw.predict(iris.design).probabilities.row(70),
                  {0.0023098, 0.4400810, 0.5576092}, tolerance::decimals(6));
    const Prediction usual = softmax::fit(iris.design, iris.labels).predict(iris.design);
    expect_within("flower 71 by default", usual.probabilities.row(70),
                  {0.0120121, 0.4403262, 0.5476616}, tolerance::decimals(6));
    expect_equal("the rows missed", arma::find(usual.labels != iris.labels), {70, 77, 83, 133});

    // statsmodels' MNLogit on the sepal width alone, with no ridge.
    const softmax::Fit plain =
        softmax::fit(iris.design.with_features({1}), iris.labels, {.ridge = 0});
    expect_each_near("β less setosa's",
                     plain.coefficients().tail_cols(2).eval().each_col() -
                         plain.coefficients().col(0),
                     {{-6.118961539543, -4.079098098174}, {18.858436609225, 12.997324400569}},
                     tolerance::promised(9));
    expect_near("ℓ", plain.loss, 126.26847940385946, tolerance::promised(12));
    expect_true("a minimiser is proved", plain.converged && plain.entangled.is_empty());
}

CHECK(search, "", "Softmax's fit is where a search of the written loss ends") {
    const Sample sample = gaussian_classes({15, 25, 10}, 1);
    const arma::mat X = with_ones(sample.X);
    const arma::mat Y = softmax::one_hot(sample.labels, 3);
    const auto completed = [](const arma::vec& v) -> arma::mat {
        return arma::join_rows(v.head(2), v.tail(2), -v.head(2) - v.tail(2));
    };
    const auto objective = [&](const arma::vec& v) {
        return softmax::loss(X, Y, completed(v)) +
               (3.0 / 2 * arma::accu(arma::square(completed(v).row(0))));
    };
    expect_near("B", softmax::fit(sample.X, sample.labels, {.ridge = 3}).coefficients(),
                completed(search_minimum(objective, arma::vec(4))), tolerance::search(100));
}

CHECK(agreement, "", "Two-class softmax is logistic regression at half the ridge") {
    const Dataset melons = load({.source = "watermelon-3.0a"});
    for (const double ridge : {0.0, 1e-6, 2.0, 1e6}) {
        const arma::mat B =
            softmax::fit(melons.design, melons.labels, {.ridge = ridge}).coefficients();
        expect_near("β", B.col(1) - B.col(0),
                    reference::logistic(melons.design, melons.is_positive(), {.ridge = ridge / 2})
                        .coefficients,
                    tolerance::promised(9));
    }
}

CHECK(agreement, "", "A wild outlier does not stop softmax short") {
    Sample sample = gaussian_classes({40, 60}, 2, 2);
    const arma::vec beta = reference::logistic(sample.X, sample.y, {.ridge = 0.5}).coefficients;
    // A row far out on its own side adds nothing to the loss.
    sample.X.insert_rows(0, 1);
    sample.labels.insert_rows(0, arma::uvec{1});
    for (const double far : {1e6, 1e9, 1e12}) {
        const Context on(fmt::format("{:g}", far));
        sample.X(0, 0) = far * beta(0);
        const arma::mat B = softmax::fit(sample.X, sample.labels, {.ridge = 1}).coefficients();
        expect_near("β", B.col(1) - B.col(0), beta, tolerance::promised(8));
    }
}

CHECK(agreement, "", "With a wild value softmax is right, or says that it has not converged") {
    const Sample sample = gaussian_classes({40, 60, 50}, 2);
    for (const double ridge : {0.0, 1.0}) {
        const softmax::Fit without = softmax::fit(sample.X, sample.labels, {.ridge = ridge});
        for (const double far : {1e15, 1e30}) {
            const Context on(fmt::format("{:g}, ridge {}", far, ridge));
            const arma::mat row{far, 0};
            const arma::mat X = arma::join_cols(sample.X, row);
            const auto as_class = [&](const arma::uvec& label) {
                return softmax::fit(X, arma::join_cols(sample.labels, label), {.ridge = ridge});
            };
            const arma::uvec own = without.predict(row).labels;
            expect_true("on its own side, converged", as_class(own).converged);
            expect_near("and nothing changes", as_class(own).coefficients(), without.coefficients(),
                        tolerance::promised(9));
            expect_true("on the wrong side, unconfirmed", !as_class({(own(0) + 1) % 3}).converged);
            const arma::mat pair = arma::join_cols(sample.X, arma::mat{far, far});
            expect_refusal(
                "two in a row",
                [&] { softmax::fit(pair, arma::join_cols(sample.labels, own), {.ridge = ridge}); },
                {"x1", "x2", "limit"});
        }
    }
}

CHECK(agreement, "",
      "The default ridge on a wide table is a ridge of 1 on its standardised columns") {
    const Sample sample = gaussian_classes({5, 6, 7}, 60);
    const arma::mat X = sample.X.each_row() % arma::logspace<arma::rowvec>(-3, 3, 60);
    const arma::rowvec sd = arma::stddev(X, 1);
    arma::mat B = expect_minimiser(X.each_row() / sd, sample.labels, 1).coefficients();
    B.head_rows(60).each_col() /= sd.t();
    expect_each_near("B", softmax::fit(X, sample.labels).coefficients(), B, tolerance::promised(7));
    expect_true("with repeated rows", softmax::fit(arma::repmat(X.head_rows(12), 2, 1),
                                                   arma::repmat(sample.labels.head(12), 2, 1))
                                          .converged);
}

CHECK(agreement, "", "Softmax fits a wide table with a wild value") {
    Sample sample = gaussian_classes({5, 6}, 30);
    sample.X(4, 7) = 1e12;
    const softmax::Fit fit = softmax::fit(sample.X, sample.labels, {.ridge = 2});
    expect_true("converged", fit.converged);
    expect_near("β", 2 * fit.coefficients().col(1),
                reference::logistic(sample.X, sample.y, {.ridge = 1}).coefficients,
                tolerance::promised(8));
}

CHECK(invariant, "", "Softmax has the invariants of every model") {
    expect_invariants(
        [](const Dataset& training, const Design& fresh) {
            return softmax::fit(training.design, training.labels,
                                {.classes = training.classes.size()})
                .predict(fresh);
        },
        {.classes = 3, .tolerance = tolerance::promised(9)});
}

CHECK(invariant, "", "Softmax reaches its minimiser in few passes, whatever the table's shape") {
    const auto expect_quick = [](const std::string& shape, const Sample& sample, double ridge,
                                 double passes) {
        const Context on(shape);
        const softmax::Fit fit = expect_minimiser(sample.X, sample.labels, ridge);
        expect_at_most("passes", fit.passes, passes);
        expect_above("a pass for each step, and the start", fit.passes,
                     static_cast<double>(fit.steps));
    };
    expect_quick("tall", gaussian_classes({9000, 3000, 8000}, 3, 2), 1, 16);
    expect_quick("wide", gaussian_classes({5, 6, 7}, 900), 1, 85);
    expect_quick("many classes", gaussian_classes(std::vector<arma::uword>(130, 3), 20, 3), 1, 160);
    expect_quick("many classes, many rows",
                 gaussian_classes(std::vector<arma::uword>(130, 20), 20, 3), 1, 65);
    expect_quick("many classes, nearly separable",
                 gaussian_classes(std::vector<arma::uword>(130, 8), 20, 3), 1e-4, 600);
    expect_quick("nearly separable", gaussian_classes({30, 1, 40, 30}, 6, 5), 1e-6, 110);
    Sample entangled = gaussian_classes({150, 120, 180, 80}, 40, 1);
    entangled.X *= with_condition(40, 40, 1e4);
    expect_quick("ill conditioned", entangled, 1e-9, 120);
}

CHECK(invariant, "", "The sample that starts a tall table keeps every class, however rare") {
    for (const arma::uword rare : {1U, 2U, 9U}) {
        const Sample sample = gaussian_classes({2000, rare, 1500}, 2);
        expect_minimiser(sample.X, sample.labels, 1);
    }
}

CHECK(known, "", "Without a ridge, softmax tells separable classes from overlapping ones") {
    const Dataset iris = load({.source = "iris"});
    const softmax::Fit quasi = softmax::fit(iris.design, iris.labels, {.ridge = 0});
    expect_true("setosa can be cut off", !quasi.converged);
    const Dataset two = load({.source = "iris", .classes = {"versicolor", "virginica"}});
    expect_near(
        "the boundary of the other two", quasi.coefficients().col(2) - quasi.coefficients().col(1),
        reference::logistic(two.design, two.is_positive()).coefficients, tolerance::promised(6));

    const Dataset wine = load({.source = "wine"});
    const softmax::Fit complete = softmax::fit(wine.design, wine.labels, {.ridge = 0});
    expect_true("the wines are separable", !complete.converged);
    expect_equal("and are all classified", complete.predict(wine.design).labels, wine.labels);
    expect_below("the descent stops soon", complete.steps, 15);

    const auto proved = [](const softmax::Loss& loss, const arma::mat& B) {
        const Evidence evidence =
            examine(loss, minimise(loss, arma::vectorise(B), {.max_steps = 0}));
        return evidence.overlap && evidence.movement < 1e-4;
    };
    // On the way to infinity the Hessian is still regular, but Newton's step stays long.
    const arma::mat X = with_ones(arma::vec{-2, -1, 1, 2});
    const arma::mat B{{-1, 1}, {0, 0}};
    expect_true("separated", !proved({X, {0, 0, 1, 1}, 2, arma::vec(1)}, B));
    const softmax::Loss overlapping{X, {0, 1, 0, 1}, 2, arma::vec(1)};
    const double w = reference::logistic(X.col(0), {0, 1, 0, 1}).coefficients(0);
    expect_true("overlapping, at the minimiser", proved(overlapping, w / 2 * B));
    expect_true("and beside it", !proved(overlapping, 1.001 * w / 2 * B));
}

CHECK(known, "", "No Hessian is formed to prove a minimum of over 2,500 coefficients") {
    // Every class has the same n independent rows, so B = 0 is the minimiser.
    const auto proved = [](arma::uword n, arma::uword N) {
        const arma::mat X = arma::repmat(arma::eye(n, n - 1), N, 1);
        const arma::uvec labels = arma::regspace<arma::uvec>(0, (n * N) - 1) / n;
        return softmax::fit(X, labels, {.ridge = 0}).converged;
    };
    expect_true("11 × 13", proved(11, 13));
    expect_true("41 × 61 = 2,501", !proved(41, 61));
}

CHECK(agreement, "",
      "Constant and dependent columns, and classes without rows, change no probability") {
    const Sample sample = gaussian_classes({20, 30, 25}, 2);
    const softmax::Fit plain = softmax::fit(sample.X, sample.labels, {.ridge = 0});
    const arma::mat wider = arma::join_rows(sample.X, 2 * sample.X.col(0) + 1000, arma::ones(75));
    const arma::uvec spread_out{1, 2, 4};
    const softmax::Fit fit =
        softmax::fit(wider, spread_out(sample.labels), {.ridge = 0, .classes = 6});
    arma::mat expected(75, 6);
    expected.cols(spread_out) = plain.predict(sample.X).probabilities;
    expect_near("probabilities", fit.predict(wider).probabilities, expected,
                tolerance::promised(9));
    expect_equal("labels", fit.predict(wider).labels, spread_out(plain.predict(sample.X).labels));
    expect_near("the shortest weights", fit.coefficients()(arma::uvec{0, 2, 3}, spread_out),
                arma::vec{0.2, 0.4, 0} * plain.coefficients().row(0), tolerance::promised(9));
    expect_equal("entangled", fit.entangled, {0, 2, 3});
    expect_true("converged", fit.converged);

    const softmax::Fit alone = softmax::fit(sample.X, arma::ones<arma::uvec>(75));
    expect_equal("a single class", alone.predict(sample.X).probabilities,
                 arma::repmat(arma::rowvec{0, 1}, 75, 1));
    const softmax::Fit bare = softmax::fit(arma::mat(75, 0), sample.labels);
    expect_near("no features", bare.predict(arma::mat(1, 0)).probabilities,
                arma::vec{20, 30, 25} / 75, tolerance::rounding(3));
    expect_equal("and no step to take", bare.steps, 0);
}

} // namespace
} // namespace melon::verify
