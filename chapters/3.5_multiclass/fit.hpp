#pragma once

#include <melon/design/design.hpp>
#include <melon/evaluation/linear_model.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/multiclass/codes.hpp>
#include <melon/multiclass/decoding.hpp>

#include <armadillo>

#include <optional>
#include <vector>

namespace melon::multiclass {

enum class Learner { logistic, lda };

struct FitOptions {
    Code code = {}; ///< OvO if left out
    Learner learner = Learner::logistic;
    Distance distance = Distance::hamming;
    /// That of section 3.3 or 3.4, in the features' own units. If left out, logistic regression
    /// takes a ridge of 1 on standardised features, and LDA none.
    std::optional<double> ridge = {};
    /// An estimate of coefficients(), such as the fit to similar rows. It changes only the time taken.
    arma::mat start = {};
    arma::vec unit_ridge = {}; ///< for LDA, as in section 3.4
};

/// A score per classifier, with zeros for one that has no rows on a side.
struct Fit : LinearModel {
    /// The classifiers with no finite optimum: without a ridge, those whose sides are separable or,
    /// for LDA, differ in a direction without scatter.
    arma::uvec unconverged = {};
    arma::uvec entangled = {}; ///< the features that depend on each other in some logistic fit
    Code code;                 ///< with zeros for a classifier that abstains
    Distance distance = Distance::hamming;
    arma::uvec classes; ///< those with rows: no other is ever predicted
    Decoder decoder;    ///< among `classes`
    /// For each classifier, as in section 3.3: there if rounded weights would spoil its scores.
    std::vector<PreciseScores> precise_scores = {};

    /// A row per sample and a column per classifier.
    arma::mat scores(const Design& design) const;
    /// Labels only. It holds the scores of a few rows at a time.
    Prediction predict(const Design& design) const;
};
static_assert(Fitted<Fit>);

/// Trains a classifier on each column of the code. Labels count from zero.
/// Throws InputError if a row has two wild values.
Fit fit(const Design& design, const arma::uvec& labels, const FitOptions& options = {});

/// The rows of each of N classes. Throws InputError unless every row has a label below N.
arma::uvec class_sizes(const Design& design, const arma::uvec& labels, arma::uword N);

} // namespace melon::multiclass
