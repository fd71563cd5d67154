#pragma once

#include <melon/figure/figure.hpp>
#include <melon/optimise/descent.hpp>
#include <melon/program/options.hpp>
#include <melon/program/report.hpp>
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
    /// Throws InputError unless --start has one value per coefficient.
    void require_dimension(const std::vector<std::string>& coefficients) const;
};

/// Plans the figure "path" and, if `trace`, prints and records the steps. `name` is the objective's
/// letter.
void describe_path(Report& report, const Dataset& data, const Objective& objective,
                   const std::vector<Iterate>& path, const std::string& name,
                   const std::vector<std::string>& coefficients, bool trace);

/// Throws InputError unless the value of `option` has one number per coefficient.
void require_one_each(const arma::vec& typed, const std::vector<std::string>& coefficients,
                      const std::string& option);

/// What a usual mistake would have given, and how to put it to the reader.
struct Suspect {
    std::string cause;
    arma::vec answer;
};

/// For --check: the right answer, and the means to tell what went wrong with another.
struct Marking {
    std::string equation; ///< of the objective
    std::string name;     ///< the objective's letter
    Objective objective;
    arma::vec right;
    bool has_intercept = true;
    bool direction_only = false;        ///< any multiple of `right` is right
    std::vector<Suspect> suspects = {}; ///< beyond sign, order, a ridge and too few steps
};

/// Prints and records the verdict on the reader's answer.
void mark(Report& report, const arma::vec& answer, const Marking& marking);

/// Prints the weights and the intercept beside their names, with standard errors if there are any,
/// and records `weights`, `intercept` and `standard_errors`.
void describe_coefficients(Report& report, const Dataset& data, const arma::vec& weights,
                           std::optional<double> intercept,
                           const std::optional<arma::vec>& standard_errors);

/// Warns that these features depend on each other, so that the weights are those of least norm.
void warn_of_dependence(Report& report, const Dataset& data, const arma::uvec& entangled);

} // namespace melon
