// Tables are built so that their verdict is known.

#include <melon/harness/harness.hpp>
#include <melon/logistic_regression/solver/by_method.hpp>
#include <melon/logistic_regression/solver/solve.hpp>
#include <melon/table/load.hpp>

#include <cmath>
#include <numbers>

namespace melon::verify {
namespace {

using namespace logistic_regression;

/// Whole numbers on either side of a slanted plane, to which rows on the plane can be added.
struct Divided {
    Random random;
    arma::vec w;
    arma::mat X;
    arma::vec y;
    arma::uword clear = 0; ///< the first so many rows are off the plane

    explicit Divided(std::uint64_t seed)
        : random(seed), w(1 + arma::floor(3 * random.uniform(1 + (seed % 4), 1))) {
        w(0) = 1;
        const arma::mat rows = arma::round(30 * random.normal(40, w.n_elem));
        X = rows.rows(arma::find(rows * w != 3));
        y = arma::conv_to<arma::vec>::from(X * w > 3);
        clear = y.n_elem;
    }

    arma::mat on_plane(arma::uword count) {
        arma::mat rows = arma::round(30 * random.normal(count, w.n_elem));
        rows.col(0) -= rows * w - 3;
        return rows;
    }

    void add(arma::mat rows, double label, double shift = 0) {
        rows.col(0) += shift;
        X = arma::join_cols(X, rows);
        y = arma::join_cols(y, label * arma::ones(rows.n_rows));
    }

    Rows rows() const { return {X, 2 * y - 1}; }
};

void expect_verdict(const std::function<void(Divided&)>& plant, Separation truth) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const Context with(fmt::format("seed {}", seed));
        Divided table(seed);
        plant(table);
        // As typed with one decimal place, in units of their own, and off centre.
        table.X = (table.X + static_cast<double>(1000 * (seed % 3))) / 10;
        table.X.each_row() %= arma::exp10(arma::round(10 * table.random.normal(1, table.X.n_cols)));
        const Fit found = fit(table.X, table.y);
        expect_equal("verdict", found.separation, truth);
        expect_equal("converged", found.converged, truth == Separation::none);
        expect_equal("has standard errors", found.standard_errors.has_value(),
                     truth == Separation::none);
        const arma::vec margins = table.rows().margins(found.beta());
        expect_above("margins", truth == Separation::complete ? margins : margins.head(table.clear),
                     0.5);
        expect_near("loss", 1 + found.loss, 1 + table.rows().loss(found.beta()),
                    tolerance::promised(3));
    }
}

void plant_slab(Divided& table, double shift_of_ones) {
    const arma::mat rows = table.on_plane(table.w.n_elem + 2);
    table.add(rows, 0);
    table.add(rows, 1, shift_of_ones);
}

CHECK(known, "3.28",
      "A gap between the classes is complete separation, even of 1e-9 of the spread") {
    expect_verdict([](Divided&) {}, Separation::complete);
    expect_verdict([](Divided& table) { plant_slab(table, 3e-8); }, Separation::complete);
}

CHECK(known, "3.28", "An overlap of 1e-9 of the spread is not separation") {
    expect_verdict([](Divided& table) { plant_slab(table, -3e-8); }, Separation::none);
}

CHECK(known, "3.28", "Ties on the plane are quasi-separation, also where only the decimals tie") {
    expect_verdict([](Divided& table) { plant_slab(table, 0); }, Separation::quasi);
    const auto between = [](Divided& table) {
        const arma::mat ends = table.on_plane(2);
        table.add(ends, 1);
        table.add(arma::mean(ends), 0);
    };
    expect_verdict(between, Separation::quasi);
}

CHECK(known, "3.28",
      "A level with one class is quasi-separation, and the rest is fitted as without it") {
    for (const arma::uword m : {60U, 12'000U}) {
        const Sample sample = planted_logistic(m, 2);
        arma::vec level(m);
        level(arma::find(sample.y == 1, 3, "last")).ones();
        const arma::uvec rest = arma::find(level == 0);
        const Fit without = fit(sample.X.rows(rest), sample.y(rest));
        const arma::mat X = arma::join_rows(sample.X, level);
        const Fit found = fit(X, sample.y);
        expect_equal("verdict", found.separation, Separation::quasi);
        expect_near("other weights", found.weights.head_rows(2), without.weights,
                    tolerance::promised(6));
        expect_near("loss", found.loss, without.loss, tolerance::promised(6));
        expect_equal("a ridge on the others", fit(X, sample.y, {.ridge = {1, 1, 0}}).separation,
                     Separation::quasi);
        expect_true("a ridge on the level", fit(X, sample.y, {.ridge = {0, 0, 1e-30}}).converged);
    }
}

CHECK(known, "3.28", "More columns than rows separate, unless two rows contradict each other") {
    Sample sample = planted_logistic(15, 40);
    expect_equal("wide", fit(sample.X, sample.y).separation, Separation::complete);
    expect_true("with a faint ridge", fit(sample.X, sample.y, {.ridge = {1e-30}}).converged);
    sample.X.row(0) = sample.X.row(1);
    sample.y(0) = 1 - sample.y(1);
    const Fit found = fit(sample.X, sample.y);
    expect_equal("contradicted", found.separation, Separation::quasi);
    expect_near("loss of the pair", found.loss, 2 * std::numbers::ln2, tolerance::promised(6));
}

CHECK(known, "3.28", "The built-in tables have their known verdicts, whatever the method") {
    const std::vector<std::pair<DataRequest, Separation>> known{
        {{.source = "watermelon-3.0a"}, Separation::none},
        {{.source = "watermelon-3.0"}, Separation::complete},
        {{.source = "watermelon-3.0", .ignore = {"density", "sugar"}}, Separation::quasi},
        {{.source = "iris", .classes = {"setosa", "versicolor"}}, Separation::complete},
        {{.source = "iris", .classes = {"versicolor", "virginica"}}, Separation::none},
        {{.source = "breast-cancer"}, Separation::complete}};
    for (const auto& [request, truth] : known) {
        const Context on(request.source);
        const Dataset data = load(request);
        const arma::vec y = data.is_positive();
        const Fit best = fit(data.design, y);
        expect_equal("default", best.separation, truth);
        expect_equal("by the programme alone",
                     separate(Rows{data.design, 2 * y - 1}, 100 * arma::ones(best.beta().n_elem))
                         .verdict(y.n_elem),
                     truth);
        if (truth != Separation::none) {
            const Fit plain = fit_by(Method::gradient_descent, data.design, y, 0, best).fit;
            expect_true("by gradient descent",
                        plain.separation == truth && !plain.converged && plain.iterations <= 30);
            expect_equal("its boundary", plain.beta(), best.beta());
            expect_equal("a start leaves no trace",
                         fit(data.design, y, {.start = 2 * best.beta()}).beta(), best.beta());
            expect_equal("the reader's own steps",
                         fit_by(Method::bfgs, data.design, y, 0, best, {.max_steps = 0}).fit.beta(),
                         0 * best.beta());
        }
    }
}

CHECK(known, "", "The programme lifts every row that can be lifted, and no other") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Divided table(seed);
        plant_slab(table, 0);
        const arma::mat A = with_ones(table.X).eval().each_col() % (2 * table.y - 1);
        const Certificate found = separate(A);
        expect_equal("strict rows", arma::sort(found.strict),
                     arma::regspace(0, static_cast<double>(table.clear) - 1));
        expect_parallel("direction", found.direction, arma::join_cols(table.w, arma::vec{-3.0}),
                        tolerance::promised(10));
        const Certificate all = separate(A.head_rows(table.clear));
        expect_equal("without the ties", all.verdict(table.clear), Separation::complete);
        expect_above("their heights", A.head_rows(table.clear) * all.direction, 0);
    }
    // The first corner, (1, 1), leaves the last row on the plane.
    const arma::mat A{{1, 0}, {0, 1}, {0, 1}, {0, 1}, {1, -1}};
    expect_above("after a second round", A * separate(A).direction, 0);
    expect_equal("opposite rows", separate(arma::mat{{1, 0}, {0, 1}, {-1, -1}}).verdict(3),
                 Separation::none);
}

CHECK(known, "", "Two directions combine so that the rows of both stay positive") {
    expect_equal("multiple", multiple_needed({6, 1, -9, 5}, {2, 0.5, -1, 0}), 3);
    for (const double unit : {0x1p-60, 0x1p60}) {
        const arma::vec wanted{6, 2, -9, 5};
        const arma::vec heights{2, 0.5, -1, 0};
        expect_equal("in any units", multiple_needed(unit * wanted, unit * heights), 4);
    }
    expect_equal("none needed", multiple_needed({-1.0}, {1.0}), 0);
    // For the rows (2, -6) and (0, 1): the second direction costs the first row 3 times its height.
    Certificate found{{1, 0}, {0}};
    found.extend({{0, 1}, {1}}, {2, 0}, {-6, 1});
    expect_equal("direction", found.direction, {7, 1});
    expect_equal("rows", found.strict, {0, 1});
}

CHECK(invariant, "3.29", "Newton's step proves overlap where there is some, and never otherwise") {
    const Sample sample = planted_logistic(50, 2);
    const Rows rows{sample.X, 2 * sample.y - 1};
    const Attempt done = attempt(rows, arma::zeros(2), {});
    expect_true("overlap", done.evidence.overlap && !done.separates);
    const arma::mat H = done.minimum.at.hessian.dense();
    expect_near("condition", done.evidence.condition,
                arma::dot(H.diag(), arma::diagvec(arma::inv(H))), tolerance::conditioned(10));

    Minimum moved = done.minimum;
    for (const double shift : {0.49, -0.51}) {
        moved.step = {0, 0, shift};
        const Evidence evidence = examine(done.problem, moved);
        expect_equal("movement", evidence.movement, std::abs(shift));
        expect_equal("below ½", evidence.overlap, shift > 0);
    }
    moved = done.minimum;
    moved.root = moved.root.scaled(1e-7 * arma::ones(3));
    expect_true("too few digits", !examine(done.problem, moved).overlap);
    moved = done.minimum;
    moved.root = moved.root.scaled(1e-8 * arma::ones(3));
    moved.at.hessian.scale(1e-8 * arma::ones(3));
    expect_true("too much doubt", !examine(done.problem, moved).overlap);

    expect_equal("separating loss",
                 {done.problem.separating_value(),
                  Problem({Design(arma::vec{1, 2}).weighted({3, 0.5}), {-1, 1}}, {0.0}, {0.0})
                      .separating_value()},
                 {std::numbers::ln2 / 2, std::numbers::ln2 / 4});
}

CHECK(invariant, "3.29", "Finishing steps on while scores move or digits are short, not for ever") {
    const Sample sample = planted_logistic(50, 2);
    const arma::vec exact = reference::logistic(sample.X, sample.y).coefficients;
    const Attempt arrived = attempt({sample.X, 2 * sample.y - 1}, arma::zeros(2), {});
    const auto steps_on = [&](double movement, double condition) {
        Attempt state = arrived;
        state.evidence.movement = movement;
        state.evidence.condition = condition;
        expect_true("finished", finish(state));
        expect_near("β", state.beta(), exact, tolerance::promised(13));
        return state.steps > arrived.steps;
    };
    expect_true("a score moves by 1e-6", steps_on(1.01e-6, 3) && !steps_on(0.99e-6, 3));
    expect_true("nine digits are lost", steps_on(0, 1.01e9) && !steps_on(0, 0.99e9));
    for (const std::size_t steps : {1999U, 2000U}) {
        Attempt state = arrived;
        state.steps = steps;
        expect_equal("it gives up after 2,000 steps", finish(state), steps < 2000);
    }
}

CHECK(known, "3.27", "Rows of one class get Laplace's odds") {
    for (const double label : {0.0, 1.0}) {
        const Fit found = fit(correlated_rows(3, 2), label * arma::ones(3));
        expect_near("β", found.beta(), {0, 0, ((2 * label) - 1) * std::log(4)},
                    tolerance::rounding());
        expect_near("loss", found.loss, -3 * std::log(0.8), tolerance::rounding());
        expect_equal("verdict", found.separation, Separation::complete);
    }
}

} // namespace
} // namespace melon::verify
