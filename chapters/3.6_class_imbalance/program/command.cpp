#include "command.hpp"

#include "fitted_model.hpp"
#include "methods.hpp"

#include <melon/base/input_error.hpp>
#include <melon/base/output_file.hpp>
#include <melon/logistic_regression/ridge.hpp>

#include <fmt/format.h>

namespace melon::class_imbalance {

About Command::about() const {
    return {.number = "3.6",
            .title = "Class imbalance (类别不平衡问题)",
            .task = Task::rare_class,
            .ridge_help = "add L‖w‖²/2 to (3.27); the intercept is free (default: 0)",
            .example = {.source = "randhie"},
            .examples = {{"", "the lesson"},
                         {"--data randhie --cv 10",
                          "move the threshold, and measure recall on unseen rows"},
                         {"--data randhie --method cost --cost-fn 20 --cost-fp 1",
                          "a miss costs as much as twenty false alarms"},
                         {"--data iris --positive virginica --method smote --resampled irises.csv",
                          "write the table with SMOTE's new rows"}},
            .reader = &reader};
}

void Command::add_options(Options& options) {
    std::vector<std::pair<std::string, Method>> methods;
    for (const MethodWords& words : all_methods()) {
        methods.emplace_back(words.option, words.method);
    }
    options.choice("--method", method_, methods, "the remedy for the imbalance");
    options.number("--cost-fn", "A", cost_fn_, Range::positive,
                   "for cost: the cost of missing a positive row (default: 1)");
    options.number("--cost-fp", "B", cost_fp_, Range::positive,
                   "for cost: the cost of a false alarm (default: 1)");
    options.count("--neighbours", neighbours_, 1, Options::unlimited,
                  "for smote: how many neighbours of a rare row to choose from (default: 5)");
    options.count(
        "--members", members_, 1, 10'000,
        "for easy-ensemble: how many models (default: enough to use every row, up to 100)");
    options.text("--resampled", "FILE", resampled_, "write the resampled table as CSV");
}

void Command::prepare(Dataset& /*data*/) {
    const auto only_for = [&](Method method, std::string_view option, bool given) {
        if (given && method_ != method) {
            throw InputError(
                fmt::format("{} has no effect on --method {}. Use --method {}, or leave it out",
                            option, words_for(method_).option, words_for(method).option));
        }
    };
    only_for(Method::cost, "--cost-fn", cost_fn_.has_value());
    only_for(Method::cost, "--cost-fp", cost_fp_.has_value());
    only_for(Method::smote, "--neighbours", neighbours_.has_value());
    only_for(Method::easy_ensemble, "--members", members_.has_value());

    if (resampled_) {
        if (!draws_rows(method_)) {
            throw InputError(fmt::format(
                "--method {} leaves the table as it is, so --resampled has nothing to write. "
                "Use --method undersample, oversample, smote or easy-ensemble",
                words_for(method_).option));
        }
        claim_output(*resampled_);
    }
}

FitOptions Command::options_for(std::uint64_t seed) const {
    FitOptions options{.method = method_, .members = members_, .seed = seed};
    options.costs = {cost_fn_.value_or(1), cost_fp_.value_or(1)};
    options.neighbours = neighbours_.value_or(options.neighbours);
    return options;
}

std::unique_ptr<Model> Command::fit(const Dataset& data, const Fitting& fitting) const {
    FitOptions options = options_for(fitting.seed);
    if (const double ridge = fitting.ridge.value_or(0); ridge > 0) {
        options.ridge = ridge * unit_ridge(data.design, fitting.standardised);
    }
    return std::make_unique<FittedModel>(data, options, resampled_);
}

/// Each fold is resampled once. A model of resampled rows expects equal classes, and is judged so.
RidgePath Command::try_ridges(const Dataset& data, const arma::vec& ridges,
                              const Fitting& fitting) const {
    const auto learn = [&](const Dataset& rows, arma::uword fold, const arma::vec& falling) {
        const arma::vec unit = unit_ridge(rows.design, fitting.standardised);
        const std::vector<Sample> samples =
            resample(rows.design, rows.is_positive(), options_for(fitting.seed + fold + 1));
        arma::mat sum(unit.n_elem + 1, falling.n_elem);
        for (const auto& [design, y] : samples) {
            sum += logistic_regression::fit_path(design, y, falling, unit);
        }
        return logistic_regression::predictors_of(sum / static_cast<double>(samples.size()),
                                                  rows.positive.value_or(1));
    };
    if (!draws_rows(method_)) {
        return validate_ridges(data, ridges, fitting.seed, learn);
    }
    return validate_ridges(data.repeated("--method " + words_for(method_).option), ridges,
                           fitting.seed, learn, Criterion::balanced_log_loss);
}

} // namespace melon::class_imbalance
