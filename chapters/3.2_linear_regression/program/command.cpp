#include "command.hpp"

#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/linear_regression/ridge.hpp>

#include <fmt/format.h>

#include <cmath>

namespace melon::linear_regression {
namespace {

bool out_of_range(double largest, unsigned power = 1) {
    const double magnitude = std::pow(largest, power);
    return largest > 0 &&
           (magnitude > limits::largest_magnitude || magnitude < limits::smallest_magnitude);
}

Design with_powers(const Design& design, unsigned degree) {
    const Design powers = design.with_degree(degree);
    if (powers.n_features() > limits::features) {
        throw InputError(fmt::format("--degree {} makes {} columns, and the limit is {}. Lower it, "
                                     "or choose fewer --features",
                                     degree, fmt::group_digits(powers.n_features()),
                                     fmt::group_digits(limits::features)));
    }
    for (const Feature& feature : powers.features()) {
        if (feature.power == degree &&
            out_of_range(arma::norm(design.values(feature.attribute), "inf"), degree)) {
            throw InputError(fmt::format(
                "--degree {}: the size of {} is outside the limits of {:g} and {:g}. Lower the "
                "degree, or change the column's units",
                degree, feature.name, limits::smallest_magnitude, limits::largest_magnitude));
        }
    }
    return powers;
}

void require_usable_target(const Dataset& data, Link link) {
    if (link == Link::log && data.y.min() <= 0) {
        const arma::uword row = arma::find(data.y <= 0, 1).eval().front();
        throw InputError(
            fmt::format("{}: the target \"{}\" is {}, which has no logarithm. --link log needs "
                        "positive targets: remove the row, or leave the option out",
                        data.place_of(row), data.target, shown(data.y(row))));
    }
    if (out_of_range(arma::norm(data.y, "inf"))) {
        throw InputError(fmt::format("{}: the size of the target \"{}\" is outside the limits of "
                                     "{:g} and {:g}. Change its units",
                                     data.source, data.target, limits::smallest_magnitude,
                                     limits::largest_magnitude));
    }
}

} // namespace

DataRequest sugar_on_density() {
    return {.source = "watermelon-3.0a",
            .kind = TargetKind::number,
            .target = "sugar",
            .features = {"density"}};
}

About Command::about() const {
    return {.number = "3.2",
            .title = "Linear regression (线性回归)",
            .task = Task::regression,
            .check_help = "mark your own weights, intercept last",
            .ridge_help = "add L‖w‖² to the error; the intercept is free",
            .example = sugar_on_density(),
            .examples = {{"", "the lesson"},
                         {"--data randhie --target mdvis --cv 10",
                          "a real table, with its error on new rows"},
                         {"--degree 3 --ridge 0.01 --cv loo", "a cubic in the melons' density"},
                         {"--method gd --learning-rate 0.04 --max-iter 20 --trace",
                          "gradient descent, step by step"},
                         {"--check 0.1407,0.1379", "mark your own slope and intercept"}},
            .reader = &reader};
}

void Command::add_options(Options& options) {
    options.choice<Method>("--method", settings_.method, method_names(),
                           "the solver: auto keeps every digit, and normal is (3.11) as printed");
    options.flag("--no-intercept", no_intercept_, "fix b at zero");
    options.count("--degree", degree_, 1, limits::degree,
                  "use x, x², ... up to this power of each numeric column");
    options.choice<Link>("--link", settings_.link,
                         {{"identity", Link::identity}, {"log", Link::log}},
                         "log fits ln y, as in (3.14), and predicts in y's units");
    settings_.iteration.add_to(options);
}

void Command::prepare(Dataset& data) {
    if (settings_.iteration.descent.learning_rate && settings_.method == Method::automatic) {
        settings_.method = Method::gd;
    }
    if (settings_.iteration.any_given() && settings_.method != Method::gd) {
        throw InputError("--start, --max-iter, --learning-rate and --trace are for gradient "
                         "descent. Add --method gd");
    }
    if (no_intercept_ && data.design.n_features() == 0) {
        throw InputError("--no-intercept leaves nothing to fit, as the table has no features. "
                         "Leave the option out");
    }
    require_usable_target(data, settings_.link);
    if (degree_ > 1) {
        data.design = with_powers(data.design, static_cast<unsigned>(degree_));
    }
    settings_.fitting.intercept = !no_intercept_;
    settings_.iteration.require_dimension(coefficient_names(data.design, !no_intercept_));
}

std::unique_ptr<Model> Command::fit(const Dataset& data, const Fitting& fitting) const {
    Settings settings = settings_;
    settings.fitting.ridge = fitting.ridge.value_or(0);
    settings.standardised = fitting.standardised;
    auto model = std::make_unique<Regression>(data, settings, fitting.for_report);
    const std::optional<std::string> shortfall = model->shortfall();
    if (fitting.for_report) {
        fell_short_ = shortfall.has_value();
    } else if (shortfall && !fell_short_) {
        throw InputError("--cv: in one fold, " + *shortfall);
    }
    return model;
}

RidgePath Command::try_ridges(const Dataset& data, const arma::vec& ridges,
                              const Fitting& fitting) const {
    return ridge_path(data.design, settings_.link == Link::log ? arma::log(data.y) : data.y, ridges,
                      {settings_.fitting.intercept, fitting.standardised});
}

} // namespace melon::linear_regression
