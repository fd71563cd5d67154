#pragma once

#include <melon/logistic_regression/fit.hpp>
#include <melon/program/report/report.hpp>
#include <melon/table/dataset.hpp>

#include <string>

namespace melon::logistic_regression {

/// The cause, what is still right, and what to do. `stopped_early` is for a plain method's iterate.
std::string separation_warning(const Dataset& data, const Fit& fit, bool stopped_early);

/// For the JSON: null unless the classes are separated.
Value separation_cause(const Dataset& data, const Fit& fit);

} // namespace melon::logistic_regression
