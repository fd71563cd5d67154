#pragma once

#include <melon/kept/model.hpp>
#include <melon/linear_regression/fit.hpp>

namespace melon::linear_regression {

/// With `log`, the fit was to ln y, and the model predicts y.
enum class Link { identity, log };

/// Throws InputError if the weights alone cannot predict as the fit does, which takes dependent
/// columns whose terms cancel.
KeptModel keep(const Dataset& training, const Fit& fit, Link link = Link::identity);
/// For weights that were found in any other way.
KeptModel keep(const Dataset& training, const LinearModel& model, Link link = Link::identity);

extern const ModelReader reader;

} // namespace melon::linear_regression
