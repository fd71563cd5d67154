#pragma once

#include <melon/evaluation/metrics.hpp>
#include <melon/evaluation/ridge_choice.hpp>
#include <melon/figure/figure.hpp>

#include <optional>

namespace melon {

/// The axes of a ROC curve, with the diagonal of guessing.
Panel roc_axes();
void add_roc_curve(Panel& panel, const RocCurve& curve, Text label, Style style);
void add_operating_point(Panel& panel, const Detection& found, Text label, int series);

/// How a two-class model ranks some rows, and what it decides of them.
struct Ranked {
    RocCurve curve;
    Detection found;
    Text rows;     ///< which they are: "the 30 held-out rows"
    Text positive; ///< the class
    /// If the curve pools the rows of several folds: the area over the pairs that share a fold.
    std::optional<double> area_within_folds = {};
};
Figure roc_figure(const Ranked& ranked);
Figure precision_recall_figure(const Ranked& ranked);

/// "mean squared error", and so on.
Text name_of(Criterion criterion);
Figure ridge_figure(const RidgePath& path, bool standardised);

} // namespace melon
