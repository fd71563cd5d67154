#include "fitted_model.hpp"

#include "figures.hpp"
#include "methods.hpp"

#include <melon/base/limits.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/plots/models.hpp>
#include <melon/program/coefficients.hpp>
#include <melon/program/experiments.hpp>
#include <melon/table/write.hpp>

#include <fmt/format.h>

namespace melon::class_imbalance {
namespace {

/// The members' tables one below the other, with a last column that numbers them.
Sample stacked(const std::vector<Sample>& samples) {
    const Design& first = samples.front().design;
    const arma::uword size = first.n_rows();
    limits::require_memory(
        static_cast<double>(size * samples.size() * (first.attributes().size() + 4)),
        "the members' tables");
    arma::mat values(size * samples.size(), first.attributes().size());
    arma::vec y(values.n_rows);
    arma::vec member(values.n_rows);
    for (arma::uword k = 0; k < samples.size(); ++k) {
        const arma::span rows(k * size, ((k + 1) * size) - 1);
        for (arma::uword a = 0; a < values.n_cols; ++a) {
            values(rows, a) = samples[k].design.values(a);
        }
        y(rows) = samples[k].y;
        member(rows).fill(static_cast<double>(k + 1));
    }
    return {first.with_values(std::move(values)).with_column(member, "ensemble_member"), y};
}

} // namespace

FittedModel::FittedModel(const Dataset& data, FitOptions options,
                         std::optional<std::string> resampled_file)
    : data_(&data), options_(std::move(options)), resampled_file_(std::move(resampled_file)) {
    arma::wall_clock clock;
    clock.tic();
    if (draws_rows(options_.method) && !data.design.row_weights().is_empty()) {
        repeated_ = data.repeated("--method " + words_for(options_.method).option);
    }
    const std::vector<Sample> samples = resampled();
    resampling_seconds_ = clock.toc();
    members_ = samples.size();
    fit_ = fit_samples(samples, options_);
}

Prediction FittedModel::predict(const Design& design) const {
    return with_positive_at(positive(), fit_.predict(design));
}

std::optional<KeptModel> FittedModel::kept(const Dataset& training) const {
    return keep(training, fit_);
}

void FittedModel::describe(const Outcome& outcome, Report& report) const {
    describe_remedy(report);
    report.step("model", "The model");
    report.say(fmt::format("The score wᵀx + b is the log odds of class {} among the rows fitted.",
                           data_->classes[positive()]));
    describe_coefficients(report, *data_, {fit_.weights, fit_.intercepts(0)});
    describe_detection(outcome, report);
    warn_of_caveats(report);

    report.figure("weights", [this] { return weights_figure(*data_, fit_.weights); });
    if (draws_rows(options_.method)) {
        report.figure("resampled", [this, plane = outcome.plane] {
            return resampled_figure(source(), as_table(resampled().front()), plane,
                                    options_.method);
        });
    }
}

void FittedModel::describe_remedy(Report& report) const {
    const MethodWords& words = words_for(options_.method);
    const arma::vec sizes = data_->class_weights();
    const auto counts = [&](double positives, double negatives) {
        return fmt::format("{} of class {} (positive), {} of class {}", counted_rows(positives),
                           data_->classes[positive()], counted_rows(negatives),
                           data_->classes[1 - positive()]);
    };
    report.step("remedy", "The remedy: " + words.name.en);
    report.say(words.account);
    report.value("", "in the table", counts(sizes(positive()), sizes(1 - positive())));
    if (draws_rows(options_.method)) {
        report.value("", members_ > 1 ? "fitted by each member" : "fitted",
                     counts(fit_.positives, fit_.negatives));
    }
    if (options_.method == Method::easy_ensemble) {
        report.value("", "members", std::to_string(members_));
        report.record("members", members_);
    }
    if (options_.method == Method::smote) {
        const arma::uword neighbours =
            std::min(options_.neighbours, source().class_sizes().min() - 1);
        report.value("", "neighbours", std::to_string(neighbours));
        report.record("neighbours", neighbours);
    }
    const char* equation = options_.method == Method::threshold ? "3.47" : "3.46";
    if (options_.method == Method::cost) {
        equation = "3.48";
        report.value("", "cost of a miss", options_.costs.miss);
        report.value("", "cost of a false alarm", options_.costs.false_alarm);
    }
    report.value(equation, "threshold on the probability", fit_.threshold.probability);
    report.value("", "threshold on the score", fit_.threshold.score);

    report.setting({"logistic regression", "对数几率回归"});
    report.setting(words.name);
    if (fit_.separated) {
        report.setting({"ridge 1 on standardised columns", "岭系数 1（属性已标准化）"});
    }
    report.setting({"threshold", "阈值"}, fit_.threshold.probability);
    report.record("method", words.option);
    report.record("threshold", fit_.threshold.probability);
    report.record("counts", Value::object({{"positive", count_value(fit_.positives)},
                                           {"negative", count_value(fit_.negatives)}}));
}

void FittedModel::describe_detection(const Outcome& outcome, Report& report) const {
    const arma::vec& counts = data_->design.row_weights();
    const Detection found = detection(data_->labels, outcome.fitted.labels, positive(), counts);
    report.step("finding-positive-class", "Finding the positive class");
    report.say("Accuracy hides how a rare class fares, so the classes are scored apart, here on "
               "the training rows.");
    const auto show = [&](std::string_view name, std::optional<double> share) {
        report.value("", name, share ? percent(*share) : "none: no row is called positive");
    };
    show("recall", found.recall);
    show("specificity", found.specificity);
    show("precision", found.precision);
    show("balanced accuracy", found.balanced_accuracy);
    report.record("training", Value::object({{"recall", found.recall},
                                             {"precision", found.precision},
                                             {"balanced_accuracy", found.balanced_accuracy}}));
    if (options_.method == Method::cost) {
        report.value("", "cost per row",
                     mean_cost(data_->labels == positive(), outcome.fitted.labels == positive(),
                               options_.costs, counts));
    }
}

void FittedModel::warn_of_caveats(Report& report) const {
    report.record("separated", fit_.separated);
    if (fit_.separated) {
        std::vector<std::string> names;
        for (const arma::uword a : fit_.separating) {
            names.push_back(data_->design.attributes()[a].name);
        }
        report.warn(fmt::format(
            "the rows to fit are separated by {}, so (3.27) has no finite minimiser. A ridge of 1 "
            "on standardised columns was used; --ridge chooses another",
            names.empty() ? "a combination of columns" : "values of " + listed(names)));
    }
    if (!fit_.converged) {
        report.warn("the fit stopped short of the minimum of (3.27). A larger --ridge makes it "
                    "easier to reach");
    }
    if (options_.method == Method::smote && source().class_sizes().min() == 1 &&
        fit_.positives > 1) {
        report.warn("the rare class has a single row, so SMOTE has no neighbour to move towards "
                    "and only copies it");
    }
    if (options_.method == Method::cost && options_.costs.miss == options_.costs.false_alarm) {
        report.warn("both mistakes cost the same, so the threshold stays at 0.5. Give their costs "
                    "with --cost-fn and --cost-fp");
    }
    warn_of_dependence(report, *data_, fit_.entangled);
}

std::vector<std::pair<std::string, double>> FittedModel::timings() const {
    return {{"resample", resampling_seconds_}};
}

std::vector<Sample> FittedModel::resampled() const {
    return resample(source().design, source().is_positive(), options_);
}

Dataset FittedModel::as_table(const Sample& rows) const {
    Dataset table = *data_;
    table.design = rows.design;
    table.labels = rows.y == static_cast<double>(positive());
    return table;
}

void FittedModel::save() const {
    if (resampled_file_) {
        const std::vector<Sample> samples = resampled();
        write_csv(*resampled_file_,
                  as_table(options_.method == Method::easy_ensemble ? stacked(samples)
                                                                    : samples.front()));
    }
}

} // namespace melon::class_imbalance
