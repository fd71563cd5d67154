#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/plots/models.hpp>
#include <melon/program/results.hpp>
#include <melon/program/table_report.hpp>
#include <melon/table/write.hpp>

#include <fmt/format.h>

namespace melon {
namespace {

using Members = std::vector<std::pair<std::string, Value>>;

bool has_target(const Dataset& rows) {
    return !rows.y.is_empty() || !rows.labels.is_empty();
}

void print_confusion(Report& report, const Dataset& data, const arma::mat& confusion) {
    constexpr std::size_t most_classes = 20;
    if (data.classes.size() > most_classes) {
        return;
    }
    Row header{"true \\ predicted"};
    std::vector<Row> rows;
    for (arma::uword i = 0; i < confusion.n_rows; ++i) {
        header.push_back(data.classes[i]);
        rows.push_back({data.classes[i]});
        for (arma::uword j = 0; j < confusion.n_cols; ++j) {
            rows.back().push_back(count_text(confusion(i, j)));
        }
    }
    report.table(header, rows);
}

/// Prints how far the prediction is from the rows' target, and returns the same for the JSON.
Members score(Report& report, const Dataset& rows, const Prediction& prediction) {
    const arma::vec& weights = rows.design.row_weights();
    if (rows.labels.is_empty()) {
        const double error = mean_squared_error(rows.y, prediction.values, weights);
        report.value("", "mean squared error", error);
        report.value("", "its root, in the target's units", std::sqrt(error));
        return {{"error", error}};
    }
    const double error = error_rate(rows.labels, prediction.labels, weights);
    const arma::mat confusion =
        confusion_matrix(rows.labels, prediction.labels, rows.classes.size(), weights);
    const double total = rows.design.total_weight();
    report.value("", "error rate",
                 fmt::format("{} ({} of {})", percent(error),
                             count_text(arma::accu(confusion - arma::diagmat(confusion)), true),
                             counted_rows(total)));
    print_confusion(report, rows, confusion);
    return {{"error", error}, {"confusion", count_value(confusion)}};
}

/// Models of different folds have different intercepts, so only rows of one fold are compared.
double held_out_area(Report& report, const Dataset& data, const Folds& folds,
                     const Prediction& held_out) {
    const arma::uword positive = data.positive.value_or(1);
    // The log odds rank the rows even where their probabilities have all rounded to 1.
    const arma::mat logs = arma::log(held_out.probabilities);
    const arma::vec scores = logs.col(positive) - logs.col(1 - positive);
    double pairs = 0;
    double rightly_ordered = 0;
    for (arma::uword fold = 0; fold < folds.count && !folds.leave_one_out(); ++fold) {
        const arma::uvec rows = folds.test_rows(fold);
        const arma::uvec truth = data.labels(rows);
        const auto here =
            static_cast<double>(arma::accu(truth == positive) * arma::accu(truth != positive));
        pairs += here;
        rightly_ordered += here > 0 ? here * roc_curve(truth, scores(rows), positive).area : 0;
    }
    if (pairs > 0) {
        return rightly_ordered / pairs;
    }
    report.warn("no fold holds rows of both classes, so the area under the ROC curve compares the "
                "scores of different models and comes out too low. Use --cv 10 for it");
    return roc_curve(data.labels, scores, positive).area;
}

void add_detection(Report& report, const Dataset& data, const Folds& folds,
                   const Prediction& held_out, Members& members) {
    const arma::uword positive = data.positive.value_or(1);
    const Detection found = detection(data.labels, held_out.labels, positive);
    const double area = held_out_area(report, data, folds, held_out);
    const auto add = [&](const char* key, const char* name, std::optional<double> share) {
        report.value("", name, share ? percent(*share) : "none: no row was called positive");
        members.emplace_back(key, share);
    };
    add("recall", "recall", found.recall);
    add("precision", "precision", found.precision);
    add("balanced_accuracy", "balanced accuracy", found.balanced_accuracy);
    report.value("", "area under the ROC curve", area);
    members.emplace_back("auc", area);
}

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
    report.record("training_error", score(report, data, outcome.fitted).front().second);
    report.say("The model has seen these rows, so this flatters it. --cv 10 estimates the error on "
               "new ones.");

    const Predictor predict = [&model](const Design& design) { return model.predict(design); };
    if (!data.design.attributes().empty()) {
        report.figure(task == Task::regression ? "fit" : "decision",
                      [&data, plane = outcome.plane, predict, task] {
                          return task == Task::regression ? fit_figure(data, plane[0], predict)
                                                          : decision_figure(data, plane, predict);
                      });
    }
    if (task != Task::regression) {
        report.figure("confusion", [&data, &labels = outcome.fitted.labels] {
            return confusion_figure(data, confusion_matrix(data.labels, labels, data.classes.size(),
                                                           data.design.row_weights()));
        });
    }
}

void describe_cross_validation(Report& report, const Dataset& data, const Folds& folds,
                               const Prediction& held_out, Task task) {
    report.step("cross-validation", folds.leave_one_out()
                                        ? "Leave-one-out"
                                        : fmt::format("Cross-validation in {} folds", folds.count));
    report.say("Each row is predicted by a model that was fitted without it.");
    Members members = score(report, data, held_out);
    members.emplace(members.begin(), "folds", folds.count);
    if (task == Task::rare_class) {
        add_detection(report, data, folds, held_out, members);
    }
    report.record("cv", Value::object(members));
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
    if (has_target(rows)) {
        report.record("test", Value::object(score(report, rows, prediction)));
    }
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
                      const Prediction& prediction) {
    write_csv(file, columns_of(rows, prediction));
}

} // namespace melon
