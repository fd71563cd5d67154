#include "model.hpp"

#include "figures.hpp"

#include <melon/base/input_error.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/evaluation/significance.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linear_regression/ridge.hpp>
#include <melon/linear_regression/solver/accuracy.hpp>
#include <melon/linear_regression/solver/held_out.hpp>
#include <melon/plots/models.hpp>
#include <melon/program/coefficients.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon::linear_regression {
namespace {

constexpr double fewest_digits = 6;

std::string name_of(Method method) {
    const auto names = method_names();
    return std::ranges::find(names, method, &std::pair<std::string, Method>::second)->first;
}

/// A coefficient that is all but zero has no digits to get right. So it is measured against one that
/// would explain a thousandth of the target's spread.
arma::vec negligible_coefficients(const Design& design, const arma::vec& y, bool intercept) {
    const auto [mean, sd] = spread(intercept ? design.with_constant() : design);
    arma::vec size = arma::sqrt(arma::square(mean) + arma::square(sd));
    const double spread_of_y = y.max() > y.min() ? rough_deviation(y, design.row_weights())
                                                 : std::max(std::abs(y(0)), 1e-100);
    return 1e-3 * spread_of_y / size.replace(0, 1);
}

void describe_f_test(Report& report, std::optional<double> r_squared, double features,
                     double freedom) {
    std::optional<double> adjusted;
    std::optional<FTest> test;
    if (r_squared && freedom > 0) {
        adjusted = adjusted_r_squared(*r_squared, features, freedom);
        report.value("", "adjusted R²", *adjusted);
        if (features > 0) {
            test = f_test(*r_squared, features, freedom);
            report.value("", "F, against all weights zero",
                         fmt::format("{} on {} and {} degrees of freedom", shown(test->statistic),
                                     features, count_text(freedom, true)));
            report.value("", "its p-value", shown(test->p_value, 3));
        }
    }
    report.record("adjusted_r_squared", adjusted);
    report.record("f_statistic", test ? Value(test->statistic) : Value());
    report.record("f_p_value", test ? Value(test->p_value) : Value());
}

} // namespace

std::vector<std::pair<std::string, Method>> method_names() {
    return {{"auto", Method::automatic},
            {"normal", Method::normal},
            {"qr", Method::qr},
            {"svd", Method::svd},
            {"gd", Method::gd}};
}

Regression::Regression(const Dataset& data, Settings settings, bool for_report)
    : settings_(std::move(settings)), rows_(data.design.total_weight()) {
    settings_.fitting.statistics = for_report;
    const arma::vec logarithms = settings_.link == Link::log ? linked(data.y) : arma::vec();
    const arma::vec& y = settings_.link == Link::log ? logarithms : data.y;
    const DescentOptions descent =
        for_report ? settings_.iteration.recording(path_) : settings_.iteration.descent;
    if (!settings_.standardised) {
        best_ = solve(data.design, y, descent);
        return;
    }
    best_ = fit_standardised(data.design, y, settings_.fitting);
    answer_.w_hat = w_hat_of(best_, settings_.fitting);
    if (settings_.method != Method::automatic) {
        const Scaling units = standard_units(data.design, settings_.fitting.intercept);
        solve(copy_in(units, data.design), y, descent_in(units, descent));
        answer_.w_hat = units.to_table(answer_.w_hat);
    }
}

Fit Regression::solve(const Design& design, const arma::vec& y, const DescentOptions& descent) {
    const CentredSystem system(design, y, settings_.fitting.intercept, settings_.fitting.ridge);
    Fit best = fit(system, design, y, settings_.fitting);
    const arma::vec exact = w_hat_of(best, settings_.fitting);
    if (settings_.method == Method::automatic) {
        answer_.w_hat = exact;
        return best;
    }
    answer_ = attempt(settings_.method, system, design, y, settings_.fitting, descent);
    if (!answer_.w_hat.is_finite()) {
        throw InputError(fmt::format("--method {} broke down on this table. Use --method auto",
                                     name_of(settings_.method)));
    }
    digits_ = correct_digits(answer_.w_hat, exact,
                             negligible_coefficients(design, y, settings_.fitting.intercept));
    return best;
}

Objective Regression::objective(const Dataset& data) const {
    const FitOptions& options = settings_.fitting;
    if (!settings_.standardised) {
        return penalised_error(data.design, linked(data.y), options);
    }
    const Scaling units = standard_units(data.design, options.intercept);
    return in_table_units(units,
                          penalised_error(copy_in(units, data.design), linked(data.y), options));
}

std::optional<std::string> Regression::shortfall() const {
    if (digits_ >= fewest_digits) {
        return std::nullopt;
    }
    const Stop stop = answer_.descent ? answer_.descent->stop : Stop::converged;
    if (stop == Stop::diverged) {
        const std::optional<double> rate = settings_.iteration.descent.learning_rate;
        return "gradient descent diverged, so these weights are not the answer. Lower "
               "--learning-rate, or leave it out" +
               (rate ? fmt::format(". {}, or half that if you also halve the mean",
                                   about_the_mean(*rate, rows_))
                     : "");
    }
    const std::string digits = counted(static_cast<std::size_t>(digits_), "correct digit");
    if (stop == Stop::step_limit) {
        return fmt::format("gradient descent ran out of steps, with {} in its worst coefficient. "
                           "Raise --max-iter, or use --method auto",
                           digits);
    }
    return fmt::format("--method {} has {} in its worst coefficient, because the columns are "
                       "ill-conditioned. Use --method auto",
                       name_of(settings_.method), digits);
}

arma::vec Regression::weights() const {
    return answer_.w_hat.head(best_.weights.n_rows);
}

std::optional<double> Regression::intercept() const {
    return settings_.fitting.intercept ? std::optional(answer_.w_hat.back()) : std::nullopt;
}

arma::vec Regression::linked(const arma::vec& y) const {
    return settings_.link == Link::log ? arma::log(y) : y;
}

arma::vec Regression::unlinked(arma::vec z) const {
    return settings_.link == Link::log ? arma::exp(z) : std::move(z);
}

arma::vec Regression::linear_part(const Design& design) const {
    if (settings_.method == Method::automatic) {
        return best_.scores(design);
    }
    return product(design, weights()) + intercept().value_or(0);
}

Prediction Regression::predict(const Design& design) const {
    return {.values = unlinked(linear_part(design))};
}

std::optional<KeptModel> Regression::kept(const Dataset& training) const {
    return settings_.method == Method::automatic
               ? keep(training, best_, settings_.link)
               : keep(training, LinearModel{weights(), {intercept().value_or(0)}}, settings_.link);
}

std::optional<Prediction> Regression::shortcut(const Dataset& data, const Folds& folds) const {
    if (settings_.method != Method::automatic) {
        return std::nullopt;
    }
    return Prediction{
        .values =
            unlinked(held_out(data.design, linked(data.y), folds, settings_.fitting).predictions)};
}

void Regression::describe(const Outcome& outcome, Report& report) const {
    const Dataset& data = outcome.data;
    const FitOptions& options = settings_.fitting;
    const std::string target = settings_.link == Link::log ? "ln " + data.target : data.target;
    report.step("model", "The model");
    report.say(fmt::format(
        "{} = wᵀx{}, with the least sum of squared errors (3.9){}.", target,
        options.intercept ? " + b" : "",
        options.ridge > 0 ? fmt::format(" plus {}‖w‖²{}", shown(options.ridge),
                                        settings_.standardised ? " on standardised columns" : "")
                          : ""));
    report.setting({"least squares", "最小二乘"});
    if (settings_.link == Link::log) {
        report.setting({"log link", "对数联系函数"});
    }
    // The statistics are those of the minimiser, and say nothing of an answer that missed it.
    const std::optional<std::string> missed = shortfall();
    const Statistics statistics =
        missed ? Statistics{.rank = best_.statistics.rank} : best_.statistics;
    const double freedom = data.design.total_weight() - static_cast<double>(statistics.rank);
    describe_coefficients(report, data,
                          {weights(), intercept(), statistics.standard_errors, freedom});
    describe_statistics(report, statistics);
    describe_f_test(report, options.ridge > 0 ? std::nullopt : statistics.r_squared,
                    static_cast<double>(statistics.rank) - (options.intercept ? 1 : 0), freedom);
    warn_of_dependence(report, data, best_.entangled);
    if (missed) {
        report.warn(*missed);
    }
    if (answer_.descent) {
        describe_descent(report, data, *answer_.descent);
    }

    if (data.design.n_features() > 0) {
        report.figure("weights", [&data, target, this] {
            Dataset as_fitted = data;
            as_fitted.target = target;
            return weights_figure(as_fitted, weights());
        });
    }
    report.figure("residuals", [&data, this] {
        return residuals_figure(data, linked(data.y), linear_part(data.design),
                                settings_.link == Link::log);
    });
}

void Regression::describe_statistics(Report& report, const Statistics& statistics) const {
    const std::string of = settings_.link == Link::log ? " of ln y" : "";
    report.value("", "method", name_of(settings_.method));
    report.value("", "rank of X",
                 fmt::format("{} of {}", statistics.rank, counted(answer_.w_hat.n_elem, "column")));
    if (statistics.residual_sd) {
        report.value("", "residual standard deviation" + of, *statistics.residual_sd);
    }
    if (statistics.r_squared) {
        report.value("", "R²" + of + (settings_.fitting.intercept ? "" : ", about zero"),
                     *statistics.r_squared);
    }
    if (settings_.method != Method::automatic) {
        report.value("", "digits that agree with auto", fmt::format("{:.1f}", digits_));
        report.record("digits", digits_);
    }
    report.record("method", name_of(settings_.method));
    report.record("rank", statistics.rank);
    report.record("residual_sd", statistics.residual_sd);
    report.record("r_squared", statistics.r_squared);
}

void Regression::describe_descent(Report& report, const Dataset& data,
                                  const Descent& descent) const {
    report.step("gradient-descent", "Gradient descent");
    report.value("", "steps", fmt::to_string(descent.last.step));
    report.value("3.9", "E at the last", descent.last.value);
    report.record("iterations", descent.last.step);
    report.record("converged", !shortfall());
    report.setting({"gradient descent", "梯度下降法"});
    if (const std::optional<double> rate = settings_.iteration.descent.learning_rate) {
        report.setting({"learning rate", "学习率"}, *rate);
    }
    if (shortfall()) {
        report.setting({"not converged", "未收敛"});
    }
    const Objective error = objective(data);
    const arma::vec best = w_hat_of(best_, settings_.fitting);
    describe_path(report, data, error, path_, {best, error.value(best)},
                  settings_.fitting.ridge > 0 ? "E + L‖w‖²" : "E",
                  coefficient_names(data.design, settings_.fitting.intercept),
                  settings_.iteration.trace);
}

} // namespace melon::linear_regression
