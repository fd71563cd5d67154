#pragma once

#include <melon/linalg/centred_system.hpp>
#include <melon/linear_regression/fit.hpp>

#include <armadillo>

namespace melon::linear_regression {

/// Of a fit whose squared residuals add up to `error`.
Statistics statistics(const CentredSystem& system, double error, const FitOptions& options);

} // namespace melon::linear_regression
