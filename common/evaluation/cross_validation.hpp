#pragma once

#include <melon/evaluation/prediction.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

#include <cstdint>
#include <functional>

namespace melon {

struct Folds {
    arma::uword count = 0;
    arma::uvec of_row;

    bool leave_one_out() const { return count == of_row.n_elem; }
    arma::uvec test_rows(arma::uword fold) const { return arma::find(of_row == fold); }
    arma::uvec training_rows(arma::uword fold) const { return arma::find(of_row != fold); }
};

/// The rows in random order, but class after class.
arma::uvec shuffled_by_class(const Dataset& data, std::uint64_t seed);

/// Random folds of equal size, over which each class is spread evenly. With as many folds as
/// rows, row i is fold i.
Folds make_folds(const Dataset& data, arma::uword count, std::uint64_t seed);

/// A fold's two parts, with the gaps of both filled from the training rows.
struct Fold {
    arma::uword number;
    Dataset training;
    Dataset test;
};

/// Calls `work` on each fold, from several threads. What it returns runs in the folds' order.
void for_each_fold(const Dataset& data, const Folds& folds,
                   const std::function<std::function<void()>(const Fold&)>& work);

/// Fits on a fold's training rows. It is called from several threads, and some classes may be empty.
using FoldLearner = std::function<Predictor(const Dataset& training, arma::uword fold)>;

/// Every row's prediction by the model that did not see it. A fold that leaves a single class to
/// learn from predicts that class. Gaps are filled anew in each fold.
Prediction cross_validate(const Dataset& data, const Folds& folds, const FoldLearner& learn);

} // namespace melon
