#pragma once

#include <melon/linear_regression/kept.hpp>
#include <melon/linear_regression/solver/methods.hpp>
#include <melon/program/experiments.hpp>
#include <melon/program/section.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace melon::linear_regression {

struct Settings {
    Method method = Method::automatic;
    Link link = Link::identity;
    FitOptions fitting;
    bool standardised = false;
    IterationOptions iteration;
};

/// As --method spells them, the default first.
std::vector<std::pair<std::string, Method>> method_names();

/// A table's fit by the chosen method. The default solver always runs, as the referee of the others.
class Regression : public Model {
public:
    Regression(const Dataset& data, Settings settings, bool for_report);

    Prediction predict(const Design& design) const override;
    std::optional<KeptModel> kept(const Dataset& training) const override;
    void describe(const Outcome& outcome, Report& report) const override;
    std::optional<Marking> marking(const Dataset& data) const override;
    std::optional<Prediction> shortcut(const Dataset& data, const Folds& folds) const override;

    /// Why the chosen method's answer is not the minimiser, and what to do, if it is not.
    std::optional<std::string> shortfall() const;

private:
    /// Fits the design by the default solver, which it returns, and by the chosen method.
    Fit solve(const Design& design, const arma::vec& y, const DescentOptions& descent);
    /// What gradient descent minimises, by the table's coefficients.
    Objective objective(const Dataset& data) const;
    arma::vec weights() const;
    std::optional<double> intercept() const;
    /// The model before the link is undone.
    arma::vec linear_part(const Design& design) const;
    arma::vec linked(const arma::vec& y) const;
    arma::vec unlinked(arma::vec z) const;
    void describe_statistics(Report& report, const Statistics& statistics) const;
    void describe_descent(Report& report, const Dataset& data, const Descent& descent) const;

    Settings settings_;
    Fit best_;
    Attempt answer_;
    double rows_;
    double digits_ = 16; ///< of answer_ that agree with best_
    std::vector<Iterate> path_;
};

} // namespace melon::linear_regression
