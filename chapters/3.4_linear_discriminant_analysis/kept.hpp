#pragma once

#include <melon/kept/model.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>

namespace melon::lda {

KeptModel keep(const Dataset& training, const Fit& fit);

extern const ModelReader reader;

} // namespace melon::lda
