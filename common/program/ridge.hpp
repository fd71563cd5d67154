#pragma once

#include <melon/program/section.hpp>

#include <armadillo>

#include <optional>
#include <string>

namespace melon {

/// --ridge and --standardise, for every section that learns.
struct RidgeOptions {
    arma::vec typed;
    bool automatic = false;
    bool standardised = false;

    void add_to(Options& options, const std::string& help);
    bool is_chosen() const { return automatic || typed.n_elem > 1; }
    /// Whether the penalty depends on the rows, so that each fold has to find its own.
    bool is_learnt() const { return is_chosen() || (standardised && arma::any(typed)); }

    /// Gives `fitting` its ridge for these rows. If that was a choice, it returns the evidence.
    std::optional<RidgePath> settle(const Fitter& fitter, const Dataset& data,
                                    Fitting& fitting) const;
};

/// Records the ridge of this fit. If it was chosen, prints and draws the path.
void describe_ridge(Report& report, const Fitting& fitting, const std::optional<RidgePath>& path);
/// Under the figures, after the model's own settings.
void state_ridge(Report& report, const Fitting& fitting);

} // namespace melon
