#pragma once

#include <melon/linear_regression/fit.hpp>
#include <melon/program/experiments.hpp>

namespace melon::linear_regression {

/// For --check: the right answer, and what the usual mistakes of this section give instead.
Marking marking(const Design& design, const arma::vec& y, const FitOptions& options,
                const Fit& best);

} // namespace melon::linear_regression
