#pragma once

#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/program/report.hpp>
#include <melon/table/dataset.hpp>

namespace melon::lda {

/// For --check: judges the reader's w against the first direction of the fit.
void mark_direction(Report& report, const Dataset& data, const Fit& fit, double ridge,
                    const arma::vec& typed);

} // namespace melon::lda
