#pragma once

#include <melon/kept/model.hpp>
#include <melon/logistic_regression/fit.hpp>

namespace melon::logistic_regression {

/// For a fit to training.is_positive(), of two classes. The model predicts the positive one for a
/// score above the threshold.
KeptModel keep(const Dataset& training, const Fit& fit, double threshold = 0);

extern const ModelReader reader;

/// The same for another section's score and threshold.
KeptModel keep(const Dataset& training, const LinearModel& rounded, const PreciseScores& precise,
               double threshold, const ModelReader& as);
Predictor restore(const Record& model, const Dataset& table);

} // namespace melon::logistic_regression
