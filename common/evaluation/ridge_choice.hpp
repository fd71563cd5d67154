#pragma once

#include <melon/design/scaling.hpp>
#include <melon/evaluation/cross_validation.hpp>

#include <armadillo>

#include <cstdint>
#include <functional>
#include <vector>

namespace melon {

/// The units in which each feature has mean 0 and standard deviation 1 (over m). A constant one keeps
/// its size. A model without an intercept takes them with the centre left at zero.
Scaling standard_units(const Design& design, bool centred = true);
/// The features in these units, written out. That takes a column for every level of a text column.
Design copy_in(const Scaling& units, const Design& design);
/// Each feature's own ridge under a ridge of 1: its variance if it is to be standardised, or else 1.
arma::vec unit_ridge(const Design& design, bool standardised);

/// Twenty ridges, rising by equal factors from one that hardly moves any weight to one that leaves
/// little of any.
arma::vec usual_ridges(const Design& design, bool standardised);

enum class Criterion { squared_error, log_loss, balanced_log_loss, error_rate };

/// How each of several ridges does on held-out rows.
struct RidgePath {
    arma::vec ridges;
    arma::vec errors;
    Criterion criterion;
    arma::uword folds = 0; ///< 0 for leave-one-out

    /// The ridge of least error, and of equal ones the strongest.
    double best() const;
};

/// Fits a classifier for each ridge, in their order. They fall, so each fit may start from the last.
using PathLearner = std::function<std::vector<Predictor>(const Dataset& training, arma::uword fold,
                                                         const arma::vec& ridges)>;

/// Cross-validates a classifier's ridges in five folds, by any criterion but the squared error.
RidgePath validate_ridges(const Dataset& data, const arma::vec& ridges, std::uint64_t seed,
                          const PathLearner& learn, Criterion criterion = Criterion::log_loss);

} // namespace melon
