#pragma once

#include <melon/linear_regression/fit.hpp>
#include <melon/numerics/centred_system.hpp>

#include <armadillo>

namespace melon::linear_regression {

/// Of a fit whose squared residuals add up to `error`.
Statistics statistics(const CentredSystem& system, double error, const FitOptions& options);

} // namespace melon::linear_regression
