// Newton's method, gradient descent and BFGS on real tables.

#include <melon/harness/harness.hpp>
#include <melon/harness/melons.hpp>
#include <melon/logistic_regression/solver/by_method.hpp>
#include <melon/table/load.hpp>

namespace melon::verify {
namespace {

using namespace logistic_regression;

CHECK(agreement, "3.28", "Each plain method reaches the minimiser of a badly scaled table") {
    const Sample sample = planted_logistic(80, 3);
    const arma::mat X = (sample.X + 100).eval().each_row() % arma::rowvec{1e-5, 1, 1e6};
    for (const double ridge : {0.0, 2.0}) {
        const Fit best = fit(X, sample.y, {.ridge = {ridge}});
        const reference::Minimum exact = reference::logistic(X, sample.y, {.ridge = ridge});
        for (const Method method : {Method::gradient_descent, Method::bfgs, Method::newton}) {
            Path path;
            const arma::vec start = exact.coefficients / 2;
            const auto [found, stop] =
                fit_by(method, X, sample.y, ridge, best,
                       {.start = start, .on_step = [&](const Iterate& at) { path.push_back(at); }});
            expect_true("converged", found.converged && stop == Stop::converged);
            expect_each_near("β", found.beta(), exact.coefficients, tolerance::promised(7));
            expect_near("loss", found.loss, exact.loss, tolerance::promised(11));
            expect_equal("steps", found.iterations, path.size() - 1);
            expect_at_most("few of them", found.iterations, 100);
            expect_each_near("start", path.front().point, start, tolerance::promised(12));
            expect_each_near("its gradient", path.front().gradient,
                             stable_loss(X, sample.y, ridge).gradient(start),
                             tolerance::promised(9));
        }
    }
}

CHECK(invariant, "", "Guessing its rate brings gradient descent along a narrow valley in time") {
    // The line search alone takes more than 2,000 steps here.
    const Dataset data = load({.source = "wine", .classes = {"1", "2"}});
    const arma::vec y = data.is_positive();
    const Fit best = fit(data.design, y, {.ridge = {0.1}});
    const MethodFit found =
        fit_by(Method::gradient_descent, data.design, y, 0.1, best, {.max_steps = 1000});
    expect_true("converged", found.fit.converged);
}

CHECK(known, "3.29", "A plain method that falls short says so") {
    const LogisticMelons melons;
    const Design& design = melons.data.design;
    Fit best = fit(design, melons.y);
    const MethodFit cut =
        fit_by(Method::newton, design, melons.y, 0, best, {.max_steps = 2, .learning_rate = 1});
    expect_near("loss after two steps", cut.fit.loss, melons.newton_losses(2),
                tolerance::quoted(13));
    expect_true("not converged",
                cut.stop == Stop::step_limit && !cut.fit.converged && !cut.fit.standard_errors);
    best.intercepts += 1e-4;
    expect_equal("at rest elsewhere", fit_by(Method::bfgs, design, melons.y, 0, best).stop,
                 Stop::stalled);
}

CHECK(agreement, "3.28", "A plain method is not blamed for the rounding of a large offset") {
    const Sample sample = planted_logistic(80, 2);
    const arma::mat X = sample.X + 1.7e12;
    for (const Method method : {Method::gradient_descent, Method::bfgs, Method::newton}) {
        const Fit found = fit_by(method, X, sample.y, 0, fit(X, sample.y)).fit;
        expect_true("converged", found.converged);
        expect_near("w", found.weights, reference::logistic(X, sample.y).coefficients.head(2),
                    tolerance::promised(7));
    }
}

} // namespace
} // namespace melon::verify
