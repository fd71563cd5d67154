#pragma once

#include <melon/class_imbalance/costs.hpp>
#include <melon/class_imbalance/rescaling.hpp>
#include <melon/design/design.hpp>
#include <melon/design/random.hpp>
#include <melon/evaluation/linear_model.hpp>
#include <melon/logistic_regression/fit.hpp>

#include <armadillo>

#include <cstdint>
#include <optional>
#include <vector>

namespace melon::class_imbalance {

enum class Method { threshold, none, undersample, oversample, smote, easy_ensemble, cost };

/// Whether the method fits other rows than the table's own.
bool draws_rows(Method method);

struct FitOptions {
    Method method = Method::threshold;
    /// As in logistic_regression::FitOptions: empty, one value, or a value for each feature.
    arma::vec ridge = {};
    Costs costs = {};           ///< for Method::cost
    arma::uword neighbours = 5; ///< for Method::smote
    /// For Method::easy_ensemble. If left out, enough to use every common row, but at most 100.
    std::optional<arma::uword> members = {};
    std::uint64_t seed = default_seed;
};

/// Every method ends in one linear score and a threshold.
struct Fit : LinearModel {
    static constexpr double margin = 1e-11; ///< by which a score has to clear the threshold

    Threshold threshold = {};
    double positives = 0; ///< among the rows fitted (by each member of an ensemble), by weight
    double negatives = 0;
    /// The rows to fit had no finite minimiser, so a ridge of 1 on standardised columns was used.
    bool separated = false;
    /// The attributes that did it alone, or by a level of one class.
    arma::uvec separating = {};
    bool converged = true;
    /// The features that depend on each other in the rows fitted.
    arma::uvec entangled = {};
    /// There if rounded weights would spoil the scores.
    PreciseScores precise_scores = {};

    /// wᵀx + b for each row: the log odds of class 1, before any threshold.
    arma::mat scores(const Design& design) const;
    /// Labels by the threshold, with a tie going to class 0, and the probabilities of both classes.
    Prediction predict(const Design& design) const;
};
static_assert(Fitted<Fit>);

/// Logistic regression for targets `y` of 0 and 1, with a remedy for their imbalance. Either class
/// may be the rare one. Any number of threads may call it at once. The methods that draw rows throw
/// InputError on a weighted design, and all do if a row has two wild values.
Fit fit(const Design& design, const arma::vec& y, const FitOptions& options = {});

/// Rows to fit. Except for SMOTE's, they are a view of the design that they came from.
struct Sample {
    Design design;
    arma::vec y;
};

/// The two halves of fit(): the tables to fit (one, or one per member), and the model from them.
std::vector<Sample> resample(const Design& design, const arma::vec& y, const FitOptions& options);
Fit fit_samples(const std::vector<Sample>& samples, const FitOptions& options);

} // namespace melon::class_imbalance
