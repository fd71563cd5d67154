#include "program/command.hpp"
#include "program/figures.hpp"

#include <melon/evaluation/metrics.hpp>
#include <melon/linear_regression/attributes.hpp>
#include <melon/linear_regression/fit.hpp>
#include <melon/linear_regression/generalised.hpp>
#include <melon/linear_regression/gradient_descent.hpp>
#include <melon/linear_regression/many_minimisers.hpp>
#include <melon/linear_regression/normal_equations.hpp>
#include <melon/linear_regression/simple_regression.hpp>
#include <melon/linear_regression/solver/accuracy.hpp>

#include <fmt/format.h>

#include <cmath>

namespace melon::linear_regression {
namespace {

/// What rounding leaves of a zero differs from machine to machine.
std::string nearly_zero(const arma::mat& values) {
    const double largest = arma::abs(values).max();
    return largest < 1e-12 ? "0, to within rounding" : shown(largest);
}

void attributes_as_numbers(Report& report) {
    report.step("attributes-as-numbers", "Attributes as numbers");
    report.say("Height has an order, and becomes one number. The kind of gourd has none, and "
               "becomes three.");
    const Row heights{"low (低)", "middle (中)", "high (高)"};
    const Row kinds{"cucumber (黄瓜)", "pumpkin (南瓜)", "watermelon (西瓜)"};
    std::vector<Row> rows;
    for (arma::uword k = 0; k < 3; ++k) {
        rows.push_back({heights[k], shown(ordered_code(k, 3)), kinds[k], shown(one_hot(k, 3))});
    }
    report.table({"height", "code", "kind", "code"}, rows);
    report.notice("Any two kinds are equally far apart. On your own table text is one-hot encoded, "
                  "unless --ordinal gives its order.");
}

void one_attribute(Report& report, const Melons& melons) {
    const auto& [x, y] = melons;
    report.step("one-attribute", "One attribute");
    report.say("We predict the sugar y of the book's 17 melons from their density x. First a "
               "guess, w = 0 and b = 0.1, and then the closed form.");
    report.value("3.4", "E at the guess", E(x, y, 0, 0.1));
    report.value("3.5", "∂E/∂w there", dE_dw(x, y, 0, 0.1));
    report.value("3.6", "∂E/∂b there", dE_db(x, y, 0, 0.1));
    const double w = best_slope(x, y);
    const double b = best_intercept(x, y, w);
    report.value("3.7", "best slope w", w);
    report.value("", "covariance over variance", centred_slope(x, y));
    report.value("3.8", "best intercept b", b);
    report.value("3.3", "f at melon 1, whose y is " + shown(y(0)), f(x, w, b)(0));
    report.value("3.4", "E at the best line", E(x, y, w, b));
    report.value("3.5", "∂E/∂w there", nearly_zero({dE_dw(x, y, w, b)}));
    report.value("3.6", "∂E/∂b there", nearly_zero({dE_db(x, y, w, b)}));
    report.value("", "slope by perpendicular distance", perpendicular_slope(x, y));
    report.notice("At the guess both derivatives are negative, so w and b should rise. At the best "
                  "line both vanish, though E does not.");
    report.figure("misses", [=] { return misses_figure(melons); });
    report.figure("slope", [=] { return slope_figure(melons); });
    report.figure("intercept", [=] { return intercept_figure(melons); });
    report.figure("line", [=] { return line_figure(melons); });
    report.figure("error-surface", [=] { return error_surface_figure(melons); });
}

void normal_equations(Report& report, const arma::mat& X, const arma::vec& y) {
    report.step("normal-equations", "The normal equations");
    report.say("We add a second attribute: 1 for a good melon and 0 for a bad one. A row of X is "
               "now (density, good, 1).");
    const arma::vec w_hat = closed_form(X, y);
    report.matrix("", "XᵀX", X.t() * X);
    report.value("", "Xᵀy", arma::vec(X.t() * y));
    report.value("3.11", "ŵ* = (w; b)", w_hat);
    report.value("3.9", "E at ŵ*", E(X, y, w_hat));
    report.value("", "yᵀy − 2ŵᵀXᵀy + ŵᵀXᵀXŵ", E_by_terms(X, y, w_hat));
    report.value("3.10", "gradient at ŵ*", nearly_zero(gradient(X, y, w_hat)));
    report.value("", "eigenvalues of the Hessian", arma::vec(arma::eig_sym(hessian(X))));
    report.value("3.12", "f at melon 1", prediction(X.row(0).t(), X, y));
    report.notice("The eigenvalues are positive, so ŵ* is the only minimum. The weight of density "
                  "has changed: it now compares melons of the same quality.");
}

void projection(Report& report, const arma::mat& X, const arma::vec& y) {
    report.step("fit-as-projection", "The fit as a projection");
    report.say("The matrix P = X(XᵀX)⁻¹Xᵀ takes the 17 targets to the 17 predictions, and leaves "
               "the residual r = y − Py.");
    const arma::mat P = hat_matrix(X);
    const arma::vec fitted = P * y;
    const arma::vec r = y - fitted;
    report.value("", "P² − P", nearly_zero(P * P - P));
    report.value("", "Xᵀr", nearly_zero(X.t() * r));
    report.value("", "‖Py‖² + ‖r‖²", arma::dot(fitted, fitted) + arma::dot(r, r));
    report.value("", "‖y‖²", arma::dot(y, y));
    report.notice("The residual is at right angles to every column, so Pythagoras holds.");
    report.figure("projection", projection_figure);
}

void many_minimisers(Report& report, const Melons& melons) {
    report.step("many-minimisers", "Many minimisers");
    report.say(
        "From just two melons, the good number 6 and the bad number 17, we learn to predict 1 or 0 "
        "from density and sugar. That is two equations for three unknowns. The last column tries "
        "each answer on melon 9.");
    const arma::mat all = augmented(arma::join_rows(melons.x, melons.y));
    const arma::mat X = all.rows(arma::uvec{5, 16});
    const arma::vec y{1, 0};
    std::vector<Row> rows;
    const auto add = [&](const std::string& choice, const arma::vec& w_hat) {
        rows.push_back({choice, shown(w_hat, 4), fmt::format("{:.4f}", E(X, y, w_hat)),
                        fmt::format("{:.3f}", arma::norm(w_hat.head(2))),
                        fmt::format("{:.3f}", arma::dot(all.row(8), w_hat))});
    };
    const arma::vec by_sugar = closed_form(X.tail_cols(2), y);
    add("sugar alone", {0, by_sugar(0), by_sugar(1)});
    add("least ‖(w; b)‖", shortest_overall(X, y));
    add("least ‖w‖", shortest_weights(X, y));
    for (const double lambda : {0.001, 0.1, 10.0}) {
        add("ridge, λ = " + shown(lambda), ridge(X, y, lambda));
    }
    report.table({"choice", "(w; b)", "E", "‖w‖", "melon 9"}, rows);
    report.notice("The first three all fit exactly, and disagree on a new melon. A ridge gives up "
                  "some fit for shorter weights, and tends to the third as λ falls.");
    report.figure("minimisers", [=] { return minimisers_figure(X, y); });
}

void log_linear(Report& report, const Melons& melons) {
    const auto& [x, y] = melons;
    report.step("log-linear-regression", "Log-linear regression");
    report.say("We fit the curve y = exp(wx + b) to sugar against density in two ways: by least "
               "squares on ln y, and on y itself.");
    const auto describe = [&](const std::string& equation, const std::string& way,
                              const arma::vec& w_hat) {
        const arma::vec curve = generalised_model(melons.x, w_hat.head(1), w_hat(1),
                                                  [](double z) { return std::exp(z); });
        report.value(equation, "(w; b) " + way, w_hat);
        report.value("3.13", "  wx + b at melon 1",
                     linear_model(melons.x, w_hat.head(1), w_hat(1))(0));
        report.value("", "  mean squared error in ln y",
                     mean_squared_error(arma::log(melons.y), arma::log(curve)));
        report.value("", "  mean squared error in y", mean_squared_error(melons.y, curve));
    };
    describe("3.14", "fitted to ln y", log_linear_fit(x, y));
    describe("3.15", "fitted to y", log_link_fit(x, y));
    report.notice("They are different models, and each wins by its own measure.");
    report.figure("log-linear", log_linear_figure);
}

void descent(Report& report, const Melons& melons) {
    report.step("gradient-descent", "Gradient descent");
    report.say("We find the first line again from w = −0.5 and b = 0.6, at the best fixed learning "
               "rate: on the density as measured, and standardised.");
    const arma::vec start{-0.5, 0.6};
    std::vector<Row> rows;
    const auto walk = [&](const std::string& name, const arma::vec& x) {
        const arma::mat X = augmented(x);
        const Rates rates = learning_rates(X);
        const arma::vec exact = closed_form(X, melons.y);
        Walk result{{x, melons.y}, {}};
        std::size_t steps = 0;
        gradient_descent(
            X, melons.y,
            {.start = start, .learning_rate = rates.best, .on_step = [&](const Iterate& at) {
                 result.path.push_back(at);
                 steps += correct_digits(at.point, exact, arma::zeros(2)) < 6 ? 1U : 0U;
             }});
        rows.push_back({name, shown(rates.limit, 3), shown(rates.best, 3),
                        fmt::format("{:.3f}", std::abs(rates.contraction)), std::to_string(steps)});
        return result;
    };
    const Walk raw = walk("as measured", melons.x);
    const Walk standardised =
        walk("standardised", (melons.x - arma::mean(melons.x)) / arma::stddev(melons.x, 1));
    report.table(
        {"density", "largest rate", "best rate", "error left per step", "steps to 6 digits"}, rows);
    report.notice("It is the same model, and only the shape of the valley differs.");
    report.figure("learning-rate", [=] { return learning_rate_figure(melons, start); });
    report.figure("descent", [=] { return descent_figure(raw, standardised); });
}

void choosing_the_degree(Report& report, Random random) {
    report.step("choosing-degree", "Choosing the degree");
    report.say(
        "A polynomial is linear in its weights, so least squares fits it. We take 16 noisy points "
        "on a sine wave, and score each degree by leave-one-out, from one fit apiece.");
    const arma::vec x = arma::linspace(0, 1, 16);
    const Wave wave{x, Wave::truth(x) + 0.25 * random.normal(x.n_elem, 1)};
    arma::mat errors(Wave::highest_degree, 2);
    std::vector<Row> rows;
    for (unsigned n = 1; n <= Wave::highest_degree; ++n) {
        errors.row(n - 1) = wave.errors(n);
        rows.push_back({std::to_string(n), fmt::format("{:.4f}", errors(n - 1, 0)),
                        fmt::format("{:.4f}", errors(n - 1, 1))});
    }
    report.table({"degree", "training error", "leave-one-out error"}, rows);
    report.notice(fmt::format(
        "The training error can only fall. The error on rows left out is least at degree {}.",
        errors.col(1).index_min() + 1));
    report.figure("degree", [=] { return degree_figure(wave); });
    report.figure("shrinkage", [=] { return shrinkage_figure(wave); });
}

void five_solvers(Report& report, const arma::mat& X, const arma::vec& y) {
    report.step("five-solvers", "Five solvers");
    report.say("We solve for sugar from density and quality again, by every --method.");
    std::vector<Row> rows;
    for (const auto& [name, method] : method_names()) {
        rows.push_back({name, shown(attempt(method, X.head_cols(2), y).w_hat, 9)});
    }
    report.table({"method", "(w; b)"}, rows);
    report.value("", "condition number κ of X", arma::cond(X));
    report.value("", "standard errors",
                 fit(X.head_cols(2), y).statistics.standard_errors.value_or(arma::vec()));
    report.notice("With so small a κ the method does not matter. What limits this answer is the "
                  "data: the weight of density is smaller than its standard error.");
}

void digits(Report& report, const Random& random) {
    report.step("digits", "Digits against the condition number");
    report.say(
        "Two attributes grow ever more alike, in a problem whose answer is exactly (3; −2; 1). We "
        "count the correct digits of the worst coefficient: on the left of each bar when the fit "
        "is exact, and on the right with residuals of ±1.");
    const DigitsByCondition exact_fit = digits_by_condition(0, random);
    const DigitsByCondition noisy = digits_by_condition(1, random);
    std::vector<Row> rows;
    for (arma::uword i = 0; i < noisy.kappa.n_elem; i += 2) {
        rows.push_back({fmt::format("{:.0e}", noisy.kappa(i))});
        for (arma::uword k = 0; k < noisy.digits.n_cols; ++k) {
            rows.back().push_back(
                fmt::format("{:2.0f} | {:2.0f}", exact_fit.digits(i, k), noisy.digits(i, k)));
        }
    }
    report.table({"κ", "(3.11)", "QR", "SVD", "default"}, rows);
    report.notice(
        "(3.11) has nothing left by κ = 1e8. QR and SVD lose digits half as fast, but only if "
        "the fit is close. The default does not notice κ.");
    report.figure("digits", [=] { return digits_figure(exact_fit, noisy); });
}

void lesson(Report& report, std::uint64_t seed) {
    const Dataset table = load({.source = "watermelon-3.0a"});
    const Melons melons{table.design.column(0), table.design.column(1)};
    const arma::mat X = augmented(arma::join_rows(melons.x, table.is_positive()));
    attributes_as_numbers(report);
    one_attribute(report, melons);
    normal_equations(report, X, melons.y);
    projection(report, X, melons.y);
    many_minimisers(report, melons);
    log_linear(report, melons);
    descent(report, melons);
    choosing_the_degree(report, Random(seed));
    five_solvers(report, X, melons.y);
    digits(report, Random(seed));
}

} // namespace
} // namespace melon::linear_regression

int main(int argc, char** argv) {
    melon::linear_regression::Command command;
    return melon::run(command, melon::linear_regression::lesson, argc, argv);
}
