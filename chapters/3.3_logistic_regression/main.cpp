#include "program/command.hpp"
#include "program/descent_figures.hpp"
#include "program/figures.hpp"

#include <melon/logistic_regression/comparison.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/newton.hpp>
#include <melon/logistic_regression/sigmoid.hpp>
#include <melon/logistic_regression/stable.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace melon::logistic_regression {
namespace {

struct Melons {
    Dataset data = load({.source = "watermelon-3.0a"});
    arma::mat X = data.design.with_constant().matrix();
    arma::vec y = data.is_positive();
    Fit best = fit(data.design, y);
};

std::string arrival(const Path& path, double best) {
    const std::size_t steps = steps_to_arrive(path, best);
    return steps < path.size() ? std::to_string(steps) : fmt::format("over {}", path.size() - 1);
}

void score_to_probability(Report& report) {
    report.step("probability", "From a score to a probability");
    report.say("A linear model gives a score z. We turn a few scores into classes and into "
               "probabilities, and then turn each probability back.");
    std::vector<Row> rows;
    for (const double z : {-4.0, -1.0, 0.0, 1.0, std::log(4.0), 4.0}) {
        const double y = sigmoid(z);
        rows.push_back({fmt::format("{:.4f}", z), fmt::format("{:.1f}", unit_step(z)),
                        fmt::format("{:.4f}", y), fmt::format("{:.4f}", odds(y)),
                        fmt::format("{:.4f}", log_odds(y))});
    }
    report.table({"score z", "step (3.16)", "y (3.17)", "odds (3.20)", "log odds (3.21)"}, rows);
    report.notice("The last column repeats the first: the score is the log odds, as (3.19) says. A "
                  "probability of 0.8 is odds of 4 to 1.");
    report.figure("sigmoid", sigmoid_figure);
    report.figure("weight", weight_figure);
    report.figure("odds", odds_figure);
}

void likelihood_and_loss(Report& report, const Melons& melons) {
    const auto& [data, X, y, best] = melons;
    report.step("loss", "The likelihood and the loss");
    report.say("The data are the 17 melons of watermelon 3.0α, with x = (density; sugar) and y = 1 "
               "for a good one. We guess a model, and ask how probable it makes the first melon's "
               "label, and then all of them.");
    const arma::vec guess{2, 10, -3};
    report.value("", "the guess β = (w; b)", guess);
    report.value("", "first melon (x; 1), a good one", arma::vec(X.row(0).t()));
    report.value("3.22", "its log odds", posterior_log_odds(X, guess)(0));
    report.value("3.18", "the output y", output(X.row(0).head(2).t(), guess.head(2), guess(2)));
    report.value("3.23", "p(y = 1 | x)", p1(X, guess)(0));
    report.value("3.24", "p(y = 0 | x)", p0(X, guess)(0));
    report.value("3.26", "probability of its label", p_of_label(X, y, guess)(0));
    report.value("", "product over 17 melons", likelihood(X, y, guess));
    report.value("3.25", "log-likelihood", log_likelihood(X, y, guess));
    report.value("3.27", "loss", loss(X, y, guess));
    const arma::mat many_X = arma::repmat(X, 200, 1);
    const arma::vec many_y = arma::repmat(y, 200, 1);
    report.value("", "product over 200 copies", likelihood(many_X, many_y, guess));
    report.value("3.25", "their log-likelihood", log_likelihood(many_X, many_y, guess));
    report.notice("The loss is the log-likelihood with its sign changed. On 3,400 rows the product "
                  "has underflowed, and the sum of logarithms has not.");
    report.figure("posterior", posterior_figure);
    report.figure("underflow", [=] { return underflow_figure(melons.X, melons.y, guess); });
    report.figure("loss", loss_figure);
}

void learning_rate(Report& report, const Melons& melons) {
    const auto& [data, X, y, best] = melons;
    report.step("learning-rate", "The learning rate");
    report.say("Gradient descent starts at β = 0 and steps against the gradient. We try three "
               "fixed rates η, and count the steps until the loss is within 1e-10 of its minimum.");
    report.value("3.30", "gradient at 0", gradient(X, y, arma::zeros(3)));
    report.value("3.31", "eigenvalues of H at the minimum",
                 arma::vec(arma::eig_sym(arma::symmatu(hessian(X, best.beta())))));
    report.value("", "largest stable rate 2/λ", largest_stable_rate(X, best.beta()));
    std::vector<Row> rows;
    for (const double rate : {0.03, 0.3, 0.6}) {
        const Path path =
            path_of(Method::gradient_descent, X, y, {.max_steps = 5000, .learning_rate = rate});
        rows.push_back({fmt::format("{:.2f}", rate), fmt::format("{:.6f}", path[100].value),
                        fmt::format("{:.6f}", path.back().value), arrival(path, best.loss)});
    }
    report.table({"η", "ℓ after 100 steps", "ℓ at the end", "steps needed"}, rows);
    report.notice("Above 2/λ the loss never reaches its minimum. Below it progress is slow, "
                  "because the smallest eigenvalue is so much smaller than the largest.");
    report.figure("learning-rate",
                  [=] { return learning_rate_figure(melons.X, melons.y, melons.best); });
}

void newtons_method(Report& report, const Melons& melons) {
    const auto& [data, X, y, best] = melons;
    report.step("newton-method", "Newton's method");
    report.say("From the same start we apply (3.29) exactly as printed.");
    arma::vec beta(3);
    report.matrix("3.31", "Hessian at 0", hessian(X, beta));
    std::vector<Row> rows;
    for (int step = 0; step <= 5; ++step, beta = newton_update(X, y, beta)) {
        rows.push_back({std::to_string(step), fmt::format("{:.12f}", loss(X, y, beta)),
                        fmt::format("{:.0e}", arma::norm(gradient(X, y, beta))), shown(beta, 8)});
    }
    report.table({"step", "ℓ (3.27)", "‖gradient‖ (3.30)", "β (3.29)"}, rows);
    report.value("3.28", "β*, by the default solver", shown(best.beta(), 8));
    report.value("", "its standard errors", best.standard_errors.value_or(arma::vec()));
    const arma::uvec missed = arma::find(p_of_label(X, y, best.beta()) < 0.5) + 1;
    report.value("", "melons on the wrong side", fmt::format("{}", fmt::join(missed, ", ")));
    report.notice("Near the end, the gradient's exponent doubles from step to step. A standard "
                  "error tells how much a coefficient would vary from one sample of melons to "
                  "another. These are large: 17 melons say little about the weights.");
    report.figure("boundary", [=] { return boundary_figure(melons.data, melons.best.beta()); });
}

void overshoot(Report& report, const Melons& melons) {
    report.step("overshoot", "A full step can diverge");
    report.say("Now we start at β = (2, 2, 2), where the model is sure that every melon is good. "
               "We take full Newton steps, and then let a line search shorten them.");
    const arma::vec start{2, 2, 2};
    const Objective safe = stable_loss(melons.data.design, melons.y);
    Path full;
    descend(safe, 3, newton_direction(safe),
            {.start = start, .max_steps = 2, .learning_rate = 1, .on_step = [&](const Iterate& at) {
                 full.push_back(at);
             }});
    const Path damped = path_of(Method::newton, melons.X, melons.y, {.start = start});
    std::vector<Row> rows;
    for (std::size_t step = 0; step <= steps_to_arrive(damped, melons.best.loss); ++step) {
        rows.push_back({std::to_string(step), fmt::format("{:.6f}", damped[step].value),
                        step < full.size() ? shown(full[step].value, 4) : ""});
    }
    report.table({"step", "ℓ with a line search", "ℓ with full steps (3.29)"}, rows);
    report.notice("After two full steps the Hessian has underflowed to zero, and (3.29) cannot go "
                  "on. The direction was never at fault, only the length.");
    report.figure("overshoot", [=] { return overshoot_figure(safe, full, damped); });
}

std::vector<NamedPath> race(const arma::mat& X, const arma::vec& y, double rate,
                            const arma::vec& start) {
    const auto run = [&](Text name, Method method, std::optional<double> fixed_rate = {}) {
        return NamedPath{std::move(name), method,
                         path_of(method, X, y, {.start = start, .learning_rate = fixed_rate})};
    };
    return {run({"gradient descent, fixed rate", "梯度下降法（固定学习率）"},
                Method::gradient_descent, rate),
            run(method_name(Method::bfgs), Method::bfgs),
            run(method_name(Method::newton), Method::newton)};
}

void three_methods(Report& report, const Melons& melons) {
    report.step("three-methods", "Three methods");
    report.say("Each starts at 0 and runs until rounding hides any further gain. The fixed rate is "
               "0.3; the others have a line search.");
    std::vector<NamedPath> paths = race(melons.X, melons.y, 0.3, arma::zeros(3));
    paths.push_back({{"gradient descent, line search", "梯度下降法（线搜索）"},
                     Method::gradient_descent,
                     path_of(Method::gradient_descent, melons.X, melons.y)});
    std::vector<Row> rows;
    for (const auto& [name, method, path] : paths) {
        rows.push_back({name.en, arrival(path, melons.best.loss), shown(path.back().point, 8)});
    }
    report.table({"method", "steps needed", "β* (3.28)"}, rows);
    report.notice("The loss is convex, so all of them end at the same β. The more a method knows "
                  "of the curvature, the sooner it gets there.");
    const arma::mat sugar = melons.X.tail_cols(2);
    const std::vector<NamedPath> by_sugar = race(sugar, melons.y, 0.44, {0, 1});
    for (const auto& [name, method] : {std::pair("descent-steps", Method::gradient_descent),
                                       {"newton-steps", Method::newton},
                                       {"bfgs-steps", Method::bfgs}}) {
        report.figure(name, [=, y = melons.y] { return steps_figure(sugar, y, by_sugar, method); });
    }
    report.figure("paths",
                  [=, y = melons.y] { return paths_figure(printed_loss(sugar, y), by_sugar); });
    report.figure("convergence",
                  [paths, best = melons.best.loss] { return convergence_figure(paths, best); });
}

void cost_as_d_grows(Report& report, std::uint64_t seed) {
    report.step("cost", "The cost as d grows");
    report.say("We count the steps, and the millions of multiplications, that each method needs on "
               "made-up tables of 2,000 rows and d correlated features.");
    const arma::uvec features{2, 8, 32, 128};
    const std::vector<Method> methods{Method::gradient_descent, Method::bfgs, Method::newton};
    arma::mat work(features.n_elem, methods.size());
    std::vector<Row> rows;
    for (arma::uword i = 0; i < features.n_elem; ++i) {
        rows.push_back({std::to_string(features(i))});
        for (arma::uword k = 0; k < methods.size(); ++k) {
            const Effort spent = effort(methods[k], 2000, features(i), seed);
            work(i, k) = spent.multiplications;
            rows.back().push_back(std::to_string(spent.steps));
            rows.back().push_back(fmt::format("{:.2f}", spent.multiplications / 1e6));
        }
    }
    report.table(
        {"d", "descent: steps", "millions", "BFGS: steps", "millions", "Newton: steps", "millions"},
        rows);
    report.notice("Newton's method needs the same few steps whatever d is, but the work in each "
                  "grows as d². With many features BFGS is the cheaper.");
    report.figure("cost", [=] {
        return cost_figure(arma::conv_to<arma::vec>::from(features), methods, work);
    });
}

void overflow(Report& report) {
    report.step("scores-that-overflow", "Scores that overflow");
    report.say("We give one bad melon ever larger scores, and compute its probability of being bad "
               "and its loss: as printed, and from its margin.");
    std::vector<Row> rows;
    const arma::mat X(1, 1, arma::fill::ones);
    for (const double z : {10.0, 30.0, 40.0, 710.0}) {
        const double left = 1 - p1(X, {z})(0);
        const double printed = loss(X, {0.0}, {z});
        rows.push_back({shown(z), std::isfinite(left) ? shown(left) : "∞/∞",
                        shown(logistic({-z})(0)), std::isfinite(printed) ? shown(printed) : "∞",
                        shown(row_terms({-z}).loss(0))});
    }
    report.table({"z", "1 − p₁ by (3.23)", "σ(−z)", "ℓ by (3.27)", "ℓ from the margin"}, rows);
    report.notice("The subtraction loses digits at 30 and all of them at 40. At 710 the printed "
                  "formulas overflow.");
}

void separated_classes(Report& report) {
    report.step("separated-classes", "Separated classes");
    report.say("With all eight attributes of watermelon 3.0, a plane divides the good melons from "
               "the bad. We run Newton's method all the same. A melon's margin is its score, "
               "signed so that it is positive if the melon is classified correctly.");
    const Dataset all = load({.source = "watermelon-3.0"});
    const arma::vec y = all.is_positive();
    const Fit best = fit(all.design, y);
    std::vector<Row> rows;
    const auto note = [&](const Iterate& at) {
        if (at.step % 5 == 0) {
            rows.push_back({std::to_string(at.step), fmt::format("{:.0e}", at.value),
                            fmt::format("{:.0e}", arma::norm(at.gradient)),
                            fmt::format("{:.1f}", arma::min((2 * y - 1) %
                                                            (all.design.with_constant().matrix() *
                                                             at.point)))});
        }
    };
    fit_by(Method::newton, all.design, y, 0, best,
           {.max_steps = 20, .learning_rate = 1, .on_step = note});
    report.table({"step", "ℓ (3.27)", "‖gradient‖", "smallest margin"}, rows);
    const Design words = load({.source = "watermelon-3.0", .ignore = {"density", "sugar"}}).design;
    report.value("", "separation, all attributes", word_for(best.separation));
    report.value("", "the six text columns alone", word_for(fit(words, y).separation));
    report.value("", "all, with a ridge of 1",
                 word_for(fit(all.design, y, {.ridge = {1.0}}).separation));
    report.notice(
        "The gradient fades as if the method had converged, yet every step adds about 1 to the "
        "margin, without end. A ridge makes large weights costly, and brings back a minimiser.");
    report.figure("separation", separation_figure);
}

void lesson(Report& report, std::uint64_t seed) {
    const Melons melons;
    score_to_probability(report);
    likelihood_and_loss(report, melons);
    learning_rate(report, melons);
    newtons_method(report, melons);
    overshoot(report, melons);
    three_methods(report, melons);
    cost_as_d_grows(report, seed);
    overflow(report);
    separated_classes(report);
}

} // namespace
} // namespace melon::logistic_regression

int main(int argc, char** argv) {
    melon::logistic_regression::Command command;
    return melon::run(command, melon::logistic_regression::lesson, argc, argv);
}
