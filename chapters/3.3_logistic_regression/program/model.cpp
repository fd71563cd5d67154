#include "model.hpp"

#include "descent_figures.hpp"
#include "figures.hpp"
#include "separation.hpp"

#include <melon/design/row_weights.hpp>
#include <melon/logistic_regression/sigmoid.hpp>
#include <melon/logistic_regression/solver/solve.hpp>
#include <melon/logistic_regression/stable.hpp>
#include <melon/plots/models.hpp>
#include <melon/program/coefficients.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon::logistic_regression {
namespace {

std::string why_it_stopped(Stop stop, std::size_t steps, const Settings& settings) {
    const bool fixed_rate = settings.iteration.descent.learning_rate.has_value();
    const bool by_default = !settings.method;
    const std::string after = counted(steps, "step");
    if (stop == Stop::diverged) {
        return fmt::format("the iteration diverged in {}: its steps are too long. Lower "
                           "--learning-rate, or leave it out for a line search",
                           after);
    }
    if (stop == Stop::step_limit) {
        return fmt::format("the iteration had not converged after {}, so these weights are not the "
                           "minimiser. Raise --max-iter, {}or use --method auto",
                           after, fixed_rate ? "change --learning-rate, " : "");
    }
    return fmt::format("the iteration stalled after {}, short of the minimiser. Look for wild "
                       "values in the table{}",
                       after, by_default ? "" : ", or use --method auto");
}

/// Whether the loss still went up in the later half of the path.
bool still_rises(const Path& path) {
    for (std::size_t k = (path.size() / 2) + 1; k < path.size(); ++k) {
        if (path[k].value > (1 + 1e-6) * path[k - 1].value) {
            return true;
        }
    }
    return false;
}

Figure finite_scores(const Dataset& data, const Fit& fit, double threshold) {
    if (fit.separation != Separation::quasi) {
        Figure figure = scores_figure(data, fit.scores(data.design), threshold);
        if (fit.separation == Separation::complete) {
            figure.title = {"One of many boundaries: the scale of these scores is arbitrary",
                            "众多分类边界之一：线性输出的尺度是任意的"};
        }
        return figure;
    }
    const Dataset rest = data.with_rows(all_but(fit.separated, data.design.n_rows()));
    Figure figure = scores_figure(rest, fit.scores(rest.design), threshold);
    figure.notes.push_back(about_separated(fit.separated.n_elem));
    return figure;
}

} // namespace

std::string word_for(Separation separation) {
    if (separation == Separation::none) {
        return "none";
    }
    return separation == Separation::quasi ? "quasi" : "complete";
}

LogisticModel::LogisticModel(Settings settings, const Dataset& data, bool for_report,
                             const arma::vec& guess)
    : settings_(std::move(settings)), positive_(data.positive.value_or(1)) {
    const arma::vec y = data.is_positive();
    arma::vec ridge{settings_.ridge};
    if (settings_.standardised) {
        units_ = standard_units(data.design);
        ridge = settings_.ridge / arma::square(units_.scale);
    }
    best_ = fit(data.design, y, {.ridge = ridge, .start = guess, .standard_errors = for_report});
    chosen_ = {best_, best_.converged ? Stop::converged : Stop::stalled};
    // Where there is no minimiser, a method is run only for a reader who wants to watch it.
    if (!settings_.method ||
        (best_.separation != Separation::none && !settings_.iteration.any_given())) {
        return;
    }
    const DescentOptions descent =
        for_report ? settings_.iteration.recording(path_) : settings_.iteration.descent;
    chosen_ = settings_.standardised
                  ? fit_standardised(*settings_.method, data.design, y, descent)
                  : fit_by(*settings_.method, data.design, y, settings_.ridge, best_, descent);
}

MethodFit LogisticModel::fit_standardised(Method method, const Design& design, const arma::vec& y,
                                          const DescentOptions& descent) const {
    Fit best = best_;
    best.set_beta(units_.from_table(best_.beta()));
    MethodFit found = fit_by(method, copy_in(units_, design), y, settings_.ridge, best,
                             descent_in(units_, descent));
    found.fit.set_beta(units_.to_table(found.fit.beta()));
    return found;
}

Objective LogisticModel::objective(const Design& rows, const arma::vec& y) const {
    return settings_.standardised
               ? in_table_units(units_, stable_loss(copy_in(units_, rows), y, settings_.ridge))
               : stable_loss(rows, y, settings_.ridge);
}

Prediction LogisticModel::predict(const Design& design) const {
    return with_positive_at(positive_,
                            decide(chosen_.fit.scores(design), log_odds(settings_.threshold)));
}

std::optional<KeptModel> LogisticModel::kept(const Dataset& training) const {
    return keep(training, chosen_.fit, log_odds(settings_.threshold));
}

std::optional<Prediction> LogisticModel::shortcut(const Dataset& data, const Folds& folds) const {
    if (folds.leave_one_out() && !settings_.method && data.class_sizes().min() > 1) {
        const arma::vec scores =
            scores_left_out({data.design, 2 * data.is_positive() - 1}, {settings_.ridge});
        return with_positive_at(positive_, decide(scores, log_odds(settings_.threshold)));
    }
    if (!best_.converged) {
        return std::nullopt;
    }
    return cross_validate(
        data, folds, [this](const Dataset& training, arma::uword /*fold*/) -> Predictor {
            const auto model =
                std::make_shared<LogisticModel>(settings_, training, false, best_.beta());
            return [model](const Design& design) { return model->predict(design); };
        });
}

void LogisticModel::describe(const Outcome& outcome, Report& report) const {
    const Dataset& data = outcome.data;
    const Fit& result = chosen_.fit;
    if (!path_.empty()) {
        show_path(data, report);
    }
    report.step("model", "The model");
    report.say(fmt::format("By (3.22), wᵀx + b is the log odds of the class {}.",
                           data.classes[positive_]));
    const Coefficients coefficients{.weights = result.weights,
                                    .intercept = result.intercepts(0),
                                    .standard_errors = result.standard_errors,
                                    .arbitrary = result.arbitrary};
    describe_coefficients(report, data, coefficients);
    describe_odds_ratios(report, data, coefficients);
    report.value("3.27", settings_.ridge > 0 ? "loss ℓ, without the penalty" : "loss ℓ",
                 shown(result.loss, 12));
    describe_settings(report);
    report.value(
        "", "steps",
        fmt::format("{}, {}", result.iterations, result.converged ? "converged" : "not converged"));
    report.value("", "separation", word_for(result.separation));
    report.record("loss", result.loss);
    report.record("iterations", result.iterations);
    report.record("converged", result.converged);
    report.record("separation", word_for(result.separation));
    report.record("separation_cause", separation_cause(data, result));
    report.record("threshold", settings_.threshold);
    warn(data, report);

    report.figure("scores", [&, this] { return finite_scores(data, result, settings_.threshold); });
    if (!result.weights.is_empty()) {
        report.figure("weights", [&] {
            const arma::uvec features = arma::find(result.arbitrary < result.weights.n_elem);
            return weights_figure(data, result.weights, result.arbitrary(features));
        });
    }
}

void LogisticModel::describe_settings(Report& report) const {
    const std::optional<Method> method = path_.empty() ? std::nullopt : settings_.method;
    report.value("", "method", method ? method_name(*method).en : "the default solver");
    report.setting({"logistic regression", "对数几率回归"});
    if (method) {
        report.setting(method_name(*method));
    }
    if (const std::optional<double> rate = settings_.iteration.descent.learning_rate) {
        report.setting({"learning rate", "学习率"}, *rate);
    }
    if (method && !chosen_.fit.converged && best_.separation == Separation::none) {
        report.setting({"not converged", "未收敛"});
    }
    report.setting({"threshold", "阈值"}, settings_.threshold);
}

void LogisticModel::warn(const Dataset& data, Report& report) const {
    const Fit& result = chosen_.fit;
    const bool separated = result.separation != Separation::none;
    if (separated) {
        const DescentOptions& descent = settings_.iteration.descent;
        report.warn(separation_warning(data, result, descent.max_steps || descent.learning_rate));
    }
    if (chosen_.stop == Stop::diverged || (!separated && !result.converged)) {
        const std::optional<double> rate = settings_.iteration.descent.learning_rate;
        // A rate that is too large may bounce for ever, below the loss that it started from.
        const bool bounces = rate && settings_.method == Method::gradient_descent &&
                             (chosen_.stop == Stop::diverged || still_rises(path_));
        report.warn(
            why_it_stopped(bounces ? Stop::diverged : chosen_.stop, result.iterations, settings_) +
            (bounces ? ". " + about_the_mean(*rate, data.design.total_weight()) : ""));
    }
    warn_of_dependence(report, data, result.entangled);
}

void LogisticModel::show_path(const Dataset& data, Report& report) const {
    const IterationOptions& iteration = settings_.iteration;
    report.step("iteration", "The iteration");
    report.say(
        iteration.descent.learning_rate
            ? fmt::format("Each step is the method's direction times the learning rate, {}in "
                          "the table's own units.",
                          settings_.standardised ? "on standardised features. It is shown " : "")
            : "A line search chooses each step's length. The method works on standardised "
              "features, and its steps are shown in the table's own units.");

    if (best_.separation != Separation::none && !iteration.descent.max_steps &&
        !iteration.descent.learning_rate) {
        report.say("The path has no end, so the model below is the default solver's boundary. With "
                   "--max-iter it would be the last iterate.");
    }

    // The contours take a thousand passes, so a large table is represented by some of its rows.
    const Dataset some = some_rows(data);
    const arma::uword n = some.design.n_rows();
    const Design standing_for_all = some.design.weighted(
        weight_of_each(some.design) * (data.design.total_weight() / some.design.total_weight()));
    if (n < data.design.n_rows()) {
        report.say(fmt::format("The contours in the figure of the path are estimated from {}.",
                               counted(n, "row")));
    }
    const Goal goal{best_.beta(), objective(data.design, data.is_positive()).value(best_.beta()),
                    best_.arbitrary};
    describe_path(report, data, objective(standing_for_all, some.is_positive()), path_, goal,
                  settings_.ridge > 0 ? "ℓ + penalty" : "ℓ", coefficient_names(data.design),
                  iteration.trace);
}

} // namespace melon::logistic_regression
