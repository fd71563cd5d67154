#pragma once

#include <melon/logistic_regression/kept.hpp>
#include <melon/logistic_regression/solver/by_method.hpp>
#include <melon/program/experiments.hpp>
#include <melon/program/section.hpp>

#include <armadillo>

#include <optional>

namespace melon::logistic_regression {

struct Settings {
    std::optional<Method> method; ///< empty for the default solver
    double ridge = 0;
    bool standardised = false;
    double threshold = 0.5;
    IterationOptions iteration;
};

/// "none", "quasi" or "complete"
std::string word_for(Separation separation);

/// A fit as the program predicts with it and reports it.
class LogisticModel : public Model {
public:
    /// `guess` only speeds up the default solver.
    LogisticModel(Settings settings, const Dataset& data, bool for_report,
                  const arma::vec& guess = {});

    Prediction predict(const Design& design) const override;
    std::optional<KeptModel> kept(const Dataset& training) const override;
    void describe(const Outcome& outcome, Report& report) const override;
    std::optional<Marking> marking(const Dataset& data) const override;
    Boundary boundary() const override { return {settings_.threshold, best_.separated}; }
    std::optional<Prediction> shortcut(const Dataset& data, const Folds& folds) const override;

private:
    /// The reader's method on standardised columns, with its answer in the table's units.
    MethodFit fit_standardised(Method method, const Design& design, const arma::vec& y,
                               const DescentOptions& descent) const;
    /// The loss and the penalty on these rows, which stand for the training rows.
    Objective objective(const Design& rows, const arma::vec& y) const;
    void describe_settings(Report& report) const;
    void warn(const Dataset& data, Report& report) const;
    void show_path(const Dataset& data, Report& report) const;

    Settings settings_;
    arma::uword positive_;
    Scaling units_;    ///< of the training rows, if they are standardised
    Fit best_;         ///< by the default solver
    MethodFit chosen_; ///< by the reader's method
    Path path_;
};

} // namespace melon::logistic_regression
