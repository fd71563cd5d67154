#pragma once

#include <melon/program/report/report.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

#include <optional>

namespace melon {

/// A linear score, and what is known of its uncertainty. In the lists, the intercept counts last.
struct Coefficients {
    arma::vec weights;
    std::optional<double> intercept;
    std::optional<arma::vec> standard_errors = {};
    std::optional<double> freedom = {}; ///< for t tests; without it they are Wald's
    arma::uvec arbitrary = {};
};

/// Prints them beside their names, with their tests if they have standard errors, and records
/// `weights`, `intercept`, `standard_errors`, `statistics`, `p_values` and `intervals`.
void describe_coefficients(Report& report, const Dataset& data, const Coefficients& coefficients);

/// For a score that is log odds: prints and records e to the power of each weight.
void describe_odds_ratios(Report& report, const Dataset& data, const Coefficients& coefficients);

} // namespace melon
