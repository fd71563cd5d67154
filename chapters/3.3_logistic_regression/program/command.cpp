#include "command.hpp"

#include <melon/logistic_regression/ridge.hpp>

namespace melon::logistic_regression {

About Command::about() const {
    return {.number = "3.3",
            .title = "Logistic regression (对数几率回归)",
            .task = Task::two_classes,
            .check_help = "mark your own weights, intercept last",
            .ridge_help = "add L‖w‖²/2 to (3.27); the intercept is free (default: 0)",
            .example = {.source = "watermelon-3.0a"},
            .examples = {{"", "the lesson"},
                         {"--data iris --classes versicolor,virginica --cv 10",
                          "fit two classes, and estimate the error"},
                         {"--data breast-cancer --ridge 1", "separated classes need a ridge"},
                         {"--method newton --learning-rate 1 --trace",
                          "(3.29) as printed, step by step"},
                         {"--check 3.158,12.521,-4.429", "mark your own answer to exercise 3.3"}},
            .reader = &reader};
}

void Command::add_options(Options& options) {
    options.choice<std::optional<Method>>("--method", settings_.method,
                                          {{"auto", std::nullopt},
                                           {"newton", Method::newton},
                                           {"gd", Method::gradient_descent},
                                           {"bfgs", Method::bfgs}},
                                          "how to minimise (3.27). With --learning-rate auto means "
                                          "gd, and with another option about the iteration newton");
    options.number("--threshold", "P", settings_.threshold, Range::probability,
                   "predict the positive class when its probability exceeds P (default: 0.5)");
    settings_.iteration.add_to(options);
}

void Command::prepare(Dataset& data) {
    settings_.iteration.require_dimension(coefficient_names(data.design));
    if (settings_.iteration.any_given()) {
        settings_.method = settings_.method.value_or(
            settings_.iteration.descent.learning_rate ? Method::gradient_descent : Method::newton);
    }
}

std::unique_ptr<Model> Command::fit(const Dataset& data, const Fitting& fitting) const {
    Settings settings = settings_;
    settings.ridge = fitting.ridge.value_or(0);
    settings.standardised = fitting.standardised;
    return std::make_unique<LogisticModel>(settings, data, fitting.for_report);
}

RidgePath Command::try_ridges(const Dataset& data, const arma::vec& ridges,
                              const Fitting& fitting) const {
    return ridge_path(data, ridges, fitting.standardised, fitting.seed);
}

} // namespace melon::logistic_regression
