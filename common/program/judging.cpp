#include <melon/design/row_weights.hpp>
#include <melon/evaluation/ranking.hpp>
#include <melon/plots/judging.hpp>
#include <melon/plots/models.hpp>
#include <melon/program/judging.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon {
namespace {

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

void add_regression_measures(Report& report, const Judged& judged, Members& members) {
    const arma::vec& weights = judged.rows.design.row_weights();
    const double mae = mean_absolute_error(judged.rows.y, judged.prediction.values, weights);
    const std::optional<double> share = r_squared(judged.rows.y, judged.prediction.values, weights);
    report.value("", "mean absolute error", mae);
    report.value("", "R²", share ? shown(*share) : "none: the target does not vary");
    members.insert(members.end(), {{"mae", mae}, {"r_squared", share}});
}

Detection detection_in(const Judged& judged) {
    const Dataset& rows = judged.rows;
    const arma::vec& weights = rows.design.row_weights();
    return rows.positive ? detection(rows.labels, judged.prediction.labels, *rows.positive, weights)
                         : mean_detection(confusion_matrix(rows.labels, judged.prediction.labels,
                                                           rows.classes.size(), weights));
}

void add_area(Report& report, const Judged& judged, Task task, Members& members) {
    std::optional<double> area = area_under_roc(judged.rows, judged.prediction, judged.folds);
    const bool is_pooled = !area && judged.folds.count > 0;
    if (is_pooled) {
        area = area_under_roc(judged.rows, judged.prediction);
    }
    members.emplace_back("auc", area);
    if (!area) {
        return;
    }
    report.value("", "area under the ROC curve", *area);
    const std::string caveat = "no fold holds rows of two classes, so the area under the ROC curve "
                               "compares the scores of different models and comes out too low. Use "
                               "--cv 10 for it";
    if (is_pooled && task == Task::rare_class) {
        report.warn(caveat);
    } else if (is_pooled) {
        report.note("Here " + caveat + ".");
    }
}

void add_class_measures(Report& report, const Judged& judged, Task task, Members& members) {
    const Dataset& rows = judged.rows;
    const Detection found = detection_in(judged);
    report.say(rows.positive
                   ? fmt::format("With {} as the positive class:", rows.classes[*rows.positive])
                   : "With each class in turn as the positive one, the means are:");
    const auto add = [&](const char* key, const char* name, std::optional<double> share,
                         const char* missing) {
        report.value("", name, share ? percent(*share) : fmt::format("none: {}", missing));
        members.emplace_back(key, share);
    };
    add("precision", "precision", found.precision, "no row was called positive");
    add("recall", "recall", found.recall, "no row is positive");
    add("f1", "F1", found.f1, "no row is positive");
    if (rows.positive) {
        add("balanced_accuracy", "balanced accuracy", found.balanced_accuracy,
            "one class has no rows");
    }
    add_area(report, judged, task, members);
}

bool has_curves(const Judged& judged) {
    return judged.rows.positive && arma::all(judged.rows.class_weights()) &&
           !(judged.prediction.probabilities.is_empty() && judged.prediction.log_odds.is_empty());
}

Ranked ranked(const Judged& judged) {
    const Dataset& rows = judged.rows;
    const arma::uword positive = rows.positive.value_or(1);
    return {roc_curve(rows.labels, belief_in(judged.prediction, positive), positive,
                      rows.design.row_weights()),
            detection_in(judged), judged.name, name_of(rows, rows.classes[positive]),
            judged.folds.count > 0 ? area_under_roc(rows, judged.prediction, judged.folds)
                                   : std::nullopt};
}

} // namespace

Text rows_called(const Dataset& rows, const Text& kind) {
    const std::string count = count_text(rows.design.total_weight(), true);
    return {fmt::format("the {} {} rows", count, kind.en),
            fmt::format("{} 个{}样本", count, kind.zh)};
}

Members describe_error(Report& report, const Dataset& rows, const Prediction& prediction) {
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

void describe_measures(Report& report, const std::string& key, const Judged& judged, Task task) {
    Members members = describe_error(report, judged.rows, judged.prediction);
    members.emplace(members.begin(), "rows", count_value(judged.rows.design.total_weight()));
    if (judged.folds.count > 0) {
        members.emplace(members.begin(), "folds", judged.folds.count);
    }
    if (task == Task::regression) {
        add_regression_measures(report, judged, members);
    } else {
        add_class_measures(report, judged, task, members);
    }
    report.record(key, Value::object(members));
}

void plan_figures(Report& report, const std::vector<Judged>& candidates) {
    const auto has_labels = [](const Judged& judged) { return !judged.rows.labels.is_empty(); };
    if (const auto best = std::ranges::find_last_if(candidates, has_labels); !best.empty()) {
        report.figure("confusion", [judged = best.front()] {
            const Dataset& rows = judged.rows;
            return confusion_figure(rows,
                                    confusion_matrix(rows.labels, judged.prediction.labels,
                                                     rows.classes.size(),
                                                     rows.design.row_weights()),
                                    judged.name);
        });
    }
    if (const auto last = std::ranges::find_last_if(candidates, has_curves); !last.empty()) {
        report.figure("roc", [rows = last.front()] { return roc_figure(ranked(rows)); });
        report.figure("precision-recall",
                      [rows = last.front()] { return precision_recall_figure(ranked(rows)); });
    }
}

} // namespace melon
