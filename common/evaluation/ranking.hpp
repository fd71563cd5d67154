#pragma once

#include <melon/evaluation/cross_validation.hpp>

#include <armadillo>

#include <optional>

namespace melon {

/// A number for each row that rises with the model's belief in this class. Empty if it gives none.
arma::vec belief_in(const Prediction& prediction, arma::uword label);

/// The area under the ROC curve of the positive class or, if there is none, its mean over the classes.
/// Models of different folds have different intercepts, so with `folds` only the pairs of rows that
/// share one count. None without such a pair, or without scores.
std::optional<double> area_under_roc(const Dataset& rows, const Prediction& prediction,
                                     const Folds& folds = {});

} // namespace melon
