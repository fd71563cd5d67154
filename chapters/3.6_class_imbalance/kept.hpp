#pragma once

#include <melon/class_imbalance/fit.hpp>
#include <melon/kept/model.hpp>

namespace melon::class_imbalance {

/// For a fit to training.is_positive(), of two classes.
KeptModel keep(const Dataset& training, const Fit& fit);

extern const ModelReader reader;

} // namespace melon::class_imbalance
