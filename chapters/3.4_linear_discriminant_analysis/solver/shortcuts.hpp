#pragma once

#include <melon/evaluation/cross_validation.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/linear_discriminant_analysis/solver/summary.hpp>

#include <armadillo>

#include <optional>
#include <vector>

namespace melon::lda {

/// Two-class fits to any grouping of the classes, for the price of one pass over the rows.
class Groupings {
public:
    Groupings(Design design, const arma::uvec& labels, arma::uword classes);

    /// The classes whose side is negative become class 0, and those whose side is positive class 1. Zero
    /// leaves a class out, but some row must be left. Several threads may call it at once.
    Fit fit(const arma::ivec& sides, const FitOptions& options = {}) const;

private:
    Design design_;
    std::vector<arma::uvec> rows_;   ///< of each class
    std::vector<Summary> summaries_; ///< empty if they would outweigh the table
};

/// What cross_validate gives for LDA, without a pass over the rows for every fold. It is empty
/// where refitting is as quick.
std::optional<Prediction> validate(const Dataset& data, const Folds& folds,
                                   FitOptions options = {});

/// Its leave-one-out, for rows without weights. `options.classes` must be set.
Prediction by_leaving_out(const Dataset& data, const FitOptions& options);

} // namespace melon::lda
