#pragma once

#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/program/marking.hpp>
#include <melon/table/dataset.hpp>

namespace melon::lda {

/// For --check of the fit's first direction.
Marking marking_of_direction(const Dataset& data, const Fit& fit, const FitOptions& options);

} // namespace melon::lda
