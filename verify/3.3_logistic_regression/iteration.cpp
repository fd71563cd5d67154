// The two loops: descend() for the plain methods, and minimise() for the default solver.

#include <melon/harness/harness.hpp>
#include <melon/logistic_regression/bfgs.hpp>
#include <melon/logistic_regression/solver/by_method.hpp>
#include <melon/logistic_regression/solver/problem.hpp>

#include <cmath>
#include <numbers>

namespace melon::verify {
namespace {

using namespace logistic_regression;

/// 1 + Σ cⱼ (xⱼ - 1)² / 2
Objective bowl(const arma::vec& c) {
    return {
        .value = [c](const arma::vec& x) { return 1 + (arma::dot(c, arma::square(x - 1)) / 2); },
        .gradient = [c](const arma::vec& x) -> arma::vec { return c % (x - 1); }};
}

Descent go_down(const Objective& objective, const DescentOptions& options = {},
                Method method = Method::gradient_descent) {
    return descend(objective, 2, direction_of(method, objective), options);
}

CHECK(known, "", "The line search goes on when rounding hides the change in value") {
    for (const double scale : {1e-60, 1e-9, 1.0, 1e60}) {
        const Context at(fmt::format("curvature {}", scale));
        const Descent descent = go_down(bowl({scale, 30 * scale}));
        expect_equal("stop", descent.stop, Stop::converged);
        expect_near("minimiser", descent.last.point, {1, 1}, tolerance::promised(12));
    }
}

CHECK(known, "", "BFGS follows Rosenbrock's curved valley to (1, 1)") {
    const Objective valley{.value =
                               [](const arma::vec& x) {
                                   return std::pow(1 - x(0), 2) +
                                          (100 * std::pow(x(1) - (x(0) * x(0)), 2));
                               },
                           .gradient =
                               [](const arma::vec& x) {
                                   const double across = 200 * (x(1) - (x(0) * x(0)));
                                   return arma::vec{(2 * (x(0) - 1)) - (2 * x(0) * across), across};
                               }};
    const Descent descent = go_down(valley, {.start = arma::vec{-1.2, 1}}, Method::bfgs);
    expect_equal("stop", descent.stop, Stop::converged);
    expect_near("minimiser", descent.last.point, {1, 1}, tolerance::promised(12));
}

CHECK(known, "", "Convergence, the step limit, divergence and a stall are told apart") {
    const Objective plain = bowl({1, 4});
    expect_equal("a good rate", go_down(plain, {.learning_rate = 0.3}).stop, Stop::converged);
    expect_equal("from the minimiser", go_down(plain, {.start = arma::vec{1, 1}}).stop,
                 Stop::converged);
    const Descent once = go_down(plain, {.max_steps = 1, .learning_rate = 0.125});
    expect_equal("one step", once.stop, Stop::step_limit);
    expect_equal("where it leads", once.last.point, {0.125, 0.5});
    const Descent wild = go_down(plain, {.learning_rate = 1});
    expect_equal("too large a rate", wild.stop, Stop::diverged);
    expect_true("ends finite", std::isfinite(wild.last.value));
    expect_equal("too small to show", go_down(plain, {.learning_rate = 1e-30}).stop, Stop::stalled);
    Objective wrong = plain;
    wrong.gradient = [&](const arma::vec& x) -> arma::vec { return -plain.gradient(x); };
    expect_equal("a gradient of the wrong sign", go_down(wrong).stop, Stop::stalled);
    expect_refusal("an overflowing start", [&] { go_down(plain, {.start = arma::vec{1e200, 0}}); },
                   {"start"});
}

CHECK(known, "", "The Hessian's root is exact, or that of a slightly raised diagonal") {
    expect_equal("regular", nudged_cholesky(arma::mat{{4, 2}, {-77, 10}}).triangle(),
                 {{2, 1}, {0, 3}});
    const arma::mat singular{{1, 2, 0}, {2, 4, 0}, {0, 0, 0}};
    const arma::mat R = nudged_cholesky(singular).triangle();
    expect_above("pivots", R.diag(), 1e-7);
    expect_near("RᵀR", R.t() * R, singular + arma::diagmat(arma::vec{0, 0, 1}),
                tolerance::promised(11));
    expect_refusal("not finite",
                   [] { nudged_cholesky(arma::mat(1, 1, arma::fill::value(arma::datum::inf))); },
                   {"finite"});
}

CHECK(agreement, "", "The step from an old Hessian is that of the BFGS matrix") {
    const arma::mat R{{2, 1, 0}, {0, 1, -1}, {0, 0, 3}};
    const std::vector<Secant> secants{{{1, 0, 2}, {2, 1, 1}}, {{0, 1, -1}, {1, 3, -2}}};
    const arma::vec g{1, -2, 0.5};
    arma::mat B = arma::inv(R.t() * R);
    const LinearMap inverse = [B](const arma::vec& r) -> arma::vec { return B * r; };
    expect_near("no steps since", estimated_step(inverse, {}, g), -B * g,
                tolerance::conditioned(30));
    const arma::vec& latest = secants.back().v;
    B *= arma::dot(secants.back().s, latest) / arma::dot(latest, B * latest);
    for (const auto& [s, v] : secants) {
        B = bfgs_update(B, s, v);
    }
    expect_near("two steps since", estimated_step(inverse, secants, g), -B * g,
                tolerance::conditioned(30));
}

CHECK(known, "", "A Hessian is due when it has been waited for and is still worth its cost") {
    // The error falls tenfold a pass: to 1e-4 in the next, and to 1e-7 in three more.
    const std::vector<double> errors{1e-1, 1e-2, 1e-3};
    const auto due = [&](const IterationPlan& plan) { return hessian_is_due(errors, plan); };
    expect_true("waited for", due({.hessian_cost = 3.4}) && !due({.hessian_cost = 3.6}));
    expect_true("worth it", due({.hessian_cost = 3, .tolerance = 0.9e-7}) &&
                                !due({.hessian_cost = 3, .tolerance = 1.1e-7}));
    expect_true("the last pass",
                due({.hessian_cost = 9, .final_hessian = true, .tolerance = 9.1e-4}) &&
                    !due({.hessian_cost = 9, .final_hessian = true, .tolerance = 8.9e-4}));
    expect_true("however dear, once the error is small enough",
                due({.hessian_cost = 50, .final_hessian = true, .tolerance = 1.1e-3}) &&
                    !due({.hessian_cost = 50, .final_hessian = true, .tolerance = 0.9e-3}));
    expect_true("a fresh one squares the error",
                hessian_is_due({1e-8}, {.hessian_cost = 9, .final_hessian = true}));
    expect_true("an old one does not",
                !hessian_is_due({1e-7, 1e-8}, {.hessian_cost = 9, .final_hessian = true}));
    expect_true("the rate after one pass",
                hessian_is_due({1e-12, 1e-14},
                               {.hessian_cost = 9, .final_hessian = true, .tolerance = 1e-15}));
}

CHECK(known, "", "A step is doubled on a fading slope, and cut back to where the slope vanishes") {
    const auto fading = [](const arma::vec& x, bool with_hessian) {
        const arma::vec e = arma::exp(-x);
        return Expansion{e(0), -e, with_hessian ? arma::mat(e) : arma::mat()};
    };
    expect_near("doubled five times", minimise(fading, {3.0}, {.max_steps = 1}).point, 3 + 32,
                tolerance::rounding());
    expect_near("until low enough", minimise(fading, {3.0}, {.low_enough = std::exp(-6)}).point,
                3 + 4, tolerance::rounding());

    // The slope of a parabola changes linearly, so a step that is too long is cut back to its minimum.
    const auto parabola = [](const arma::vec& x, bool /*with_hessian*/) {
        return Expansion{arma::dot(x, x), 2 * x};
    };
    for (const double curvature : {0.5, 1.0}) {
        const IterationPlan plan{.hessian = arma::mat(curvature * arma::eye(1, 1)), .max_steps = 1};
        expect_zero("cut back", minimise(parabola, {5.0}, plan).point, 5, tolerance::rounding(10));
    }
}

CHECK(known, "", "A step is doubled only if it ends on a third of its slope or more") {
    // With the curvature of e⁻ˣ understated t times, the step is t and ends on e⁻ᵗ of its slope.
    const auto after_step_of = [](double t) {
        const auto fading = [t](const arma::vec& x, bool /*with_hessian*/) {
            const arma::vec e = arma::exp(-x);
            return Expansion{e(0), -e, arma::mat(e / t)};
        };
        return minimise(fading, {0.0}, {.max_steps = 1}).point;
    };
    const double shorter = std::log(2.99);
    const double longer = std::log(3.01);
    expect_near("just over a third", after_step_of(shorter), 32 * shorter, tolerance::rounding());
    expect_near("just under", after_step_of(longer), longer, tolerance::rounding());
}

CHECK(known, "", "A minimiser between two doubles ends the iteration at the nearer one") {
    // The step from 1 to 1 + 1e-20 is lost in rounding, so the error stays exactly as it is.
    const auto parabola = [](const arma::vec& x, bool with_hessian) {
        const arma::vec off = (x - 1) - 1e-20;
        return Expansion{1 + (arma::dot(off, off) / 2), off,
                         with_hessian ? arma::mat(1, 1, arma::fill::ones) : arma::mat()};
    };
    const Minimum found = minimise(parabola, {1.0}, {.tolerance = 0});
    expect_true("converged", found.converged);
    expect_equal("β", found.point, 1);
    expect_at_most("steps", found.steps, 3);
}

/// A logistic loss that counts how often it is expanded.
struct CountedLoss {
    Sample sample = planted_logistic(200, 5);
    Problem problem{{sample.X, 2 * sample.y - 1}, arma::zeros(5), arma::zeros(5)};
    arma::vec best = reference::logistic(sample.X, sample.y).coefficients;
    int passes = 0;
    int hessians = 0;

    Minimum from(const arma::vec& start, const IterationPlan& plan) {
        passes = hessians = 0;
        const auto expand = [&](const arma::vec& beta, bool with_hessian) {
            ++passes;
            hessians += with_hessian ? 1 : 0;
            return problem.expand(beta, with_hessian);
        };
        return minimise(expand, start, plan);
    }
};

CHECK(agreement, "3.29", "The safeguarded iteration arrives from near and from absurdly far") {
    CountedLoss loss;
    for (const double size : {0.0, 3.0, 30.0, 1e4}) {
        const Context at(fmt::format("start of size {}", size));
        const Minimum found = loss.from(size * Random().normal(6, 1), {});
        expect_true("converged", found.converged);
        expect_near("β", found.point, loss.best, tolerance::promised(13));
        expect_at_most("passes", loss.passes, size == 0 ? 7 : 150);
    }
}

CHECK(invariant, "", "A dear Hessian is reused, and a cheap one is not") {
    CountedLoss loss;
    const arma::vec zero(6);
    const Minimum sparing = loss.from(zero, {.hessian_cost = 50});
    expect_near("β", sparing.point, loss.best, tolerance::promised(13));
    expect_equal("dear Hessians", loss.hessians, 1);
    expect_at_most("passes with them", loss.passes, 20);

    const Minimum ended =
        loss.from(zero, {.hessian_cost = 50, .final_hessian = true, .tolerance = 1e-9});
    expect_equal("with a final one", loss.hessians, 2);
    expect_equal("it is fresh", ended.at.hessian.dense(),
                 loss.problem.expand(ended.point, true).hessian.dense());
    expect_near("β + step", ended.point + ended.step, loss.best, tolerance::promised(14));

    loss.from(loss.best + 0.01,
              {.hessian_cost = 50, .hessian = arma::mat(3 * ended.at.hessian.dense())});
    expect_equal("with an estimate", loss.hessians, 0);
    expect_at_most("passes with one of the wrong scale", loss.passes, 10);

    loss.from(zero,
              {.hessian_cost = 3, .hessian = arma::mat(arma::diagmat(arma::logspace(0, 5, 6)))});
    expect_at_most("passes with a bad estimate", loss.passes, 16);
    loss.from(zero, {});
    expect_at_least("cheap Hessians", loss.hessians, loss.passes - 1);
}

CHECK(invariant, "", "A preconditioner stands in for the Hessian, for good or until one is due") {
    CountedLoss loss;
    const Preconditioner poor = [](const arma::vec&, double) -> LinearMap {
        return [](const arma::vec& g) -> arma::vec { return g / arma::logspace(0, 2, 6); };
    };
    for (const double cost : {5.0, arma::datum::inf}) {
        const Minimum found =
            loss.from(arma::vec(6), {.hessian_cost = cost, .preconditioner = poor});
        expect_true("converged", found.converged);
        expect_near("β", found.point, loss.best, tolerance::promised(12));
        expect_equal("passes", found.passes, loss.passes);
        expect_equal("Hessians", loss.hessians > 0, std::isfinite(cost));
    }
}

CHECK(invariant, "", "The iteration stops where its plan says") {
    CountedLoss loss;
    const arma::vec zero(6);
    const Minimum cut = loss.from(zero, {.max_steps = 2});
    expect_equal("steps, converged", {static_cast<double>(cut.steps), cut.converged ? 1.0 : 0.0},
                 {2, 0});
    expect_equal("low enough", loss.from(zero, {.low_enough = 200 * std::numbers::ln2 - 1}).steps,
                 1);
    expect_equal("too high", loss.from(zero + 100, {.too_high = 200, .max_steps = 0}).point, zero);
    const Minimum rough = loss.from(zero, {.tolerance = 1e-3});
    expect_below("error at a loose tolerance", relative_error(rough.point, loss.best), 1e-2);
    expect_above("which saves steps", relative_error(rough.point, loss.best), 1e-9);
    const Minimum exact = loss.from(zero, {.tolerance = 0});
    expect_true("rounding ends it", exact.converged && exact.steps < 20);
}

} // namespace
} // namespace melon::verify
