#pragma once

#include <armadillo>

#include <optional>

// Each row counts as many times as `weights` says, or once if that is empty.

namespace melon {

/// Throws InputError if it overflows.
double mean_squared_error(const arma::vec& truth, const arma::vec& predicted,
                          const arma::vec& weights = {});
double mean_absolute_error(const arma::vec& truth, const arma::vec& predicted,
                           const arma::vec& weights = {});
/// About the mean of these rows. None if the truth does not vary.
std::optional<double> r_squared(const arma::vec& truth, const arma::vec& predicted,
                                const arma::vec& weights = {});

double error_rate(const arma::uvec& truth, const arma::uvec& predicted,
                  const arma::vec& weights = {});

/// Entry (i, j) counts the rows of class i that were called class j.
arma::mat confusion_matrix(const arma::uvec& truth, const arma::uvec& predicted,
                           arma::uword classes, const arma::vec& weights = {});

/// How well one class is found. A share of no rows does not exist.
struct Detection {
    std::optional<double> recall = {};
    std::optional<double> specificity = {};
    std::optional<double> precision = {};
    std::optional<double> f1 = {};
    std::optional<double> balanced_accuracy = {};
};
Detection detection(const arma::uvec& truth, const arma::uvec& predicted, arma::uword positive,
                    const arma::vec& weights = {});
/// The means of the classes' own recall, precision and F1.
Detection mean_detection(const arma::mat& confusion);

/// The rates of false and true alarms as the threshold falls, from (0, 0) to (1, 1). Rows with
/// equal scores make one slanted step. Both kinds of row must occur.
struct RocCurve {
    arma::vec false_positive_rate;
    arma::vec true_positive_rate;
    arma::vec precision; ///< the first point has no alarms, and repeats the second's
    double area = 0;
    double average_precision = 0;
};
RocCurve roc_curve(const arma::uvec& truth, const arma::vec& scores, arma::uword positive,
                   const arma::vec& weights = {});

/// `probabilities` has a column per class.
double log_loss(const arma::uvec& truth, const arma::mat& probabilities,
                const arma::vec& weights = {});

} // namespace melon
