#pragma once

#include <melon/kept/model.hpp>
#include <melon/multiclass/fit.hpp>
#include <melon/multiclass/softmax_fit.hpp>

namespace melon::multiclass {

KeptModel keep(const Dataset& training, const Fit& fit);
KeptModel keep(const Dataset& training, const softmax::Fit& fit);

/// It opens both kinds.
extern const ModelReader reader;

} // namespace melon::multiclass
