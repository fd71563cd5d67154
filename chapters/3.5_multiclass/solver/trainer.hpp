#pragma once

#include <melon/design/design.hpp>
#include <melon/multiclass/fit.hpp>

#include <armadillo>

#include <functional>
#include <optional>

namespace melon::multiclass {

struct Classifier {
    arma::vec beta;
    bool converged = true;
    arma::uvec entangled = {};
    PreciseScores precise_scores = {};
};

/// Trains on one column of the code. `start` may be empty.
using BaseLearner = std::function<Classifier(const arma::vec& column, const arma::vec& start)>;

/// It refers to the design and the labels, which must outlive it.
BaseLearner logistic_learner(const Design& design, const arma::uvec& labels,
                             std::optional<double> ridge);
BaseLearner lda_learner(const Design& design, const arma::uvec& labels, arma::uword N,
                        const FitOptions& options);

} // namespace melon::multiclass
