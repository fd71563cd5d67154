#pragma once

#include <melon/design/scaling.hpp>
#include <melon/figure/figure.hpp>
#include <melon/optimise/descent.hpp>
#include <melon/plots/models.hpp>
#include <melon/program/options.hpp>
#include <melon/program/report/report.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

#include <optional>
#include <string>
#include <vector>

namespace melon {

/// --start, --max-iter, --learning-rate and --trace, for a section with iterative methods.
struct IterationOptions {
    DescentOptions descent;
    bool trace = false;

    void add_to(Options& options);
    bool any_given() const;
    /// The options, set to keep the steps in `path`: with --trace all, else ever fewer, and the last.
    DescentOptions recording(std::vector<Iterate>& path) const;
    /// Throws InputError unless --start has one value per coefficient.
    void require_dimension(const std::vector<std::string>& coefficients) const;
};

/// For a descent on columns in other units, whose start and steps are in the table's.
DescentOptions descent_in(const Scaling& units, DescentOptions options);
/// The values of an objective on such columns, by the table's coefficients.
Objective in_table_units(const Scaling& units, const Objective& objective);

/// That a rate meant for the mean over these rows is too large for their sum, and what to give instead.
std::string about_the_mean(double rate, double rows);

/// Plans the figure "path" and, if `trace`, prints and records the steps. `name` is the objective's
/// letter.
void describe_path(Report& report, const Dataset& data, const Objective& objective,
                   const std::vector<Iterate>& path, const Goal& goal, const std::string& name,
                   const std::vector<std::string>& coefficients, bool trace);

/// The features' names, and then "intercept" if there is one.
std::vector<std::string> coefficient_names(const Design& design, bool has_intercept = true);

/// Throws InputError unless the value of `option` has one number per coefficient.
void require_one_each(const arma::vec& typed, const std::vector<std::string>& coefficients,
                      const std::string& option);

/// Warns that these features depend on each other, so that the weights are those of least norm.
void warn_of_dependence(Report& report, const Dataset& data, const arma::uvec& entangled);

} // namespace melon
