#pragma once

#include <melon/design/design.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/multiclass/codes.hpp>
#include <melon/multiclass/decoding.hpp>

#include <armadillo>

#include <optional>
#include <vector>

namespace melon::multiclass {

enum class Learner { logistic, lda };

struct Options {
    Code code = {}; ///< OvO if left out
    Learner learner = Learner::logistic;
    Distance distance = Distance::hamming;
    /// That of section 3.3 or 3.4, in the features' own units. If left out, logistic regression
    /// takes a ridge of 1 on standardised features, and LDA none.
    std::optional<double> ridge = {};
    /// A guess at B, such as the fit to similar rows. It changes only the time taken.
    arma::mat start = {};
};

struct Fit {
    /// A column per classifier: w, and below it b. Zeros if one of its sides has no rows.
    arma::mat B;
    /// The classifiers with no finite optimum: without a ridge, those whose sides are separable or,
    /// for LDA, differ in a direction without scatter.
    arma::uvec unconverged = {};
    arma::uvec entangled = {}; ///< the features that depend on each other in some logistic fit
    arma::uvec classes;        ///< those with rows: no other is ever predicted
    Decoder decoder;           ///< among `classes`
    /// For each classifier, as in section 3.3: there if the rounding of B would spoil its scores.
    std::vector<std::optional<logistic_regression::Unrounded>> unrounded = {};

    /// A row per sample and a column per classifier.
    arma::mat scores(const Design& design) const;
    /// It holds the scores of a few rows at a time.
    arma::uvec predict(const Design& design) const;
};

/// Trains a classifier on each column of the code. Labels count from zero.
Fit fit(const Design& design, const arma::uvec& labels, const Options& options = {});

/// The rows of each of N classes. Throws InputError unless every row has a label below N.
arma::uvec class_sizes(const Design& design, const arma::uvec& labels, arma::uword N);

} // namespace melon::multiclass
