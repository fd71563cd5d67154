#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/program/results.hpp>
#include <melon/program/table_report.hpp>
#include <melon/table/write.hpp>

#include <fmt/format.h>

namespace melon {
namespace {

std::vector<OutputColumn> columns_of(const Dataset& rows, const Prediction& prediction) {
    std::vector<OutputColumn> columns;
    if (const std::optional<Identifier>& id = rows.identifier) {
        columns.push_back({id->name, arma::conv_to<arma::vec>::from(id->places), *id->cells});
    }
    if (prediction.labels.is_empty()) {
        columns.push_back({"prediction", prediction.values});
    } else {
        columns.push_back(
            {"prediction", arma::conv_to<arma::vec>::from(prediction.labels), rows.classes});
    }
    for (arma::uword k = 0; k < prediction.probabilities.n_cols; ++k) {
        columns.push_back({fmt::format("p({})", rows.classes[k]), prediction.probabilities.col(k)});
    }
    for (arma::uword k = 0; k < prediction.projections.n_cols; ++k) {
        columns.push_back({fmt::format("projection_{}", k + 1), prediction.projections.col(k)});
    }
    for (arma::uword j = 0; j < prediction.shares.n_cols; ++j) {
        columns.push_back(
            {fmt::format("share({})", rows.design.features()[j].name), prediction.shares.col(j)});
    }
    if (const arma::uvec lines = rows.lines(); !lines.is_empty()) {
        columns.push_back({"line", arma::conv_to<arma::vec>::from(lines)});
    }
    return columns;
}

void print_first_rows(Report& report, const std::vector<OutputColumn>& columns) {
    constexpr arma::uword most = 20;
    const arma::uword m = columns.front().values.n_elem;
    Row header{"row"};
    std::vector<Row> lines;
    for (arma::uword i = 0; i < std::min(m, most); ++i) {
        lines.push_back({std::to_string(i + 1)});
    }
    for (const auto& [name, values, levels] : columns) {
        header.push_back(name);
        for (arma::uword i = 0; i < lines.size(); ++i) {
            lines[i].push_back(levels.empty() ? shown(values(i))
                                              : levels[static_cast<std::size_t>(values(i))]);
        }
    }
    report.table(header, lines);
    if (m > most) {
        report.say(fmt::format("These are the first of {}; --save FILE writes them all.",
                               counted(m, "row")));
    }
}

} // namespace

void describe_training(Report& report, const Outcome& outcome, const Model& model, Task task) {
    const Dataset& data = outcome.data;
    if (task == Task::evaluation) {
        print_first_rows(report, columns_of(data, outcome.fitted));
        return;
    }
    report.step("training", "On the training rows");
    report.record("training_error", describe_error(report, data, outcome.fitted).front().second);
    report.say("The model has seen these rows, so this flatters it. --holdout 0.3 or --cv 10 "
               "estimates the error on new ones.");

    const Predictor predict = [&model](const Design& design) { return model.predict(design); };
    if (!data.design.attributes().empty()) {
        report.figure(
            task == Task::regression ? "fit" : "decision", [outcome, &model, predict, task] {
                return task == Task::regression
                           ? fit_figure(outcome.data, outcome.plane, predict, outcome.fitted)
                           : decision_figure(outcome.data, outcome.plane, predict, outcome.fitted,
                                             model.boundary());
            });
    }
}

void describe_cross_validation(Report& report, const Judged& judged, Task task) {
    const Folds& folds = judged.folds;
    report.step("cross-validation", folds.leave_one_out()
                                        ? "Leave-one-out"
                                        : fmt::format("Cross-validation in {} folds", folds.count));
    report.say("Each training row is predicted by a model that was fitted without it.");
    describe_measures(report, "cv", judged, task);
}

void require_finite(const Dataset& rows, const Prediction& prediction) {
    const arma::uvec lost = arma::find_nonfinite(prediction.values);
    if (!lost.is_empty()) {
        throw InputError(fmt::format("{}: the prediction is too large for a double. Remove the "
                                     "row, or change the target's units",
                                     rows.place_of(lost(0))));
    }
}

void describe_predictions(Report& report, const Dataset& rows, const Prediction& prediction) {
    report.step("predictions", "Predictions for " + rows.source);
    pass_on_remarks(report, rows);
    print_first_rows(report, columns_of(rows, prediction));
}

void record_predictions(Report& report, const Dataset& rows, const Prediction& prediction) {
    if (prediction.labels.is_empty()) {
        report.record("predictions", prediction.values);
    } else {
        std::vector<std::string> names;
        names.reserve(prediction.labels.n_elem);
        for (const arma::uword label : prediction.labels) {
            names.push_back(rows.classes[label]);
        }
        report.record("predictions", names);
    }
    if (!prediction.probabilities.is_empty()) {
        report.record("probabilities", prediction.probabilities);
    }
    if (!prediction.shares.is_empty()) {
        report.record("shares", prediction.shares);
    }
    if (!prediction.projections.is_empty()) {
        report.record("projections", prediction.projections);
    }
}

void save_predictions(const std::filesystem::path& file, const Dataset& rows,
                      const Prediction& prediction, const arma::vec& held_out) {
    std::vector<OutputColumn> columns = columns_of(rows, prediction);
    if (!held_out.is_empty()) {
        columns.push_back({"held_out", held_out});
    }
    write_csv(file, columns);
}

} // namespace melon
