#pragma once

#include <melon/program/section.hpp>

#include <string>
#include <utility>
#include <vector>

namespace melon {

/// Rows with known answers, and what a model said of them. Both outlive the figures.
struct Judged {
    const Dataset& rows;
    const Prediction& prediction;
    Text name = {};   ///< for figures: "the 30 held-out rows"
    Folds folds = {}; ///< if each of them had a model of its own
};

/// "the 30 new rows", if their kind is "new".
Text rows_called(const Dataset& rows, const Text& kind);

using Members = std::vector<std::pair<std::string, Value>>;

/// Prints how far the prediction is from the rows' target, and returns the same for the JSON, the
/// error first.
Members describe_error(Report& report, const Dataset& rows, const Prediction& prediction);
/// Prints that and every other measure, and records them under `key`.
void describe_measures(Report& report, const std::string& key, const Judged& judged, Task task);

/// Plans the confusion matrix of the last of these that has classes, and the ROC and precision-recall
/// curves of the last that has both of two.
void plan_figures(Report& report, const std::vector<Judged>& candidates);

} // namespace melon
