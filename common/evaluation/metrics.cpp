#include <melon/base/input_error.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/evaluation/metrics.hpp>

#include <vector>

namespace melon {
namespace {

std::optional<double> share(double part, double whole) {
    if (whole == 0) {
        return std::nullopt;
    }
    return part / whole;
}

} // namespace

double mean_squared_error(const arma::vec& truth, const arma::vec& predicted,
                          const arma::vec& weights) {
    const double sum = weighted_sum(arma::square(truth - predicted), weights);
    if (!std::isfinite(sum)) {
        throw InputError("a row's prediction is so large that its squared error is past the limit "
                         "of a double. Look for a wild value among its features");
    }
    return sum / (weights.is_empty() ? static_cast<double>(truth.n_elem) : arma::accu(weights));
}

double error_rate(const arma::uvec& truth, const arma::uvec& predicted, const arma::vec& weights) {
    const arma::vec wrong = label_totals(truth != predicted, 2, weights);
    return wrong(1) / arma::accu(wrong);
}

arma::mat confusion_matrix(const arma::uvec& truth, const arma::uvec& predicted,
                           arma::uword classes, const arma::vec& weights) {
    arma::mat counts(classes, classes);
    for (arma::uword i = 0; i < truth.n_elem; ++i) {
        counts(truth(i), predicted(i)) += weights.is_empty() ? 1 : weights(i);
    }
    return counts;
}

Detection detection(const arma::uvec& truth, const arma::uvec& predicted, arma::uword positive,
                    const arma::vec& weights) {
    const arma::mat n = confusion_matrix(truth == positive, predicted == positive, 2, weights);
    Detection found{.recall = share(n(1, 1), n(1, 0) + n(1, 1)),
                    .specificity = share(n(0, 0), n(0, 0) + n(0, 1)),
                    .precision = share(n(1, 1), n(0, 1) + n(1, 1)),
                    .balanced_accuracy = std::nullopt};
    if (found.recall && found.specificity) {
        found.balanced_accuracy = (*found.recall + *found.specificity) / 2;
    }
    return found;
}

RocCurve roc_curve(const arma::uvec& truth, const arma::vec& scores, arma::uword positive,
                   const arma::vec& weights) {
    const arma::uvec order = arma::sort_index(scores, "descend");
    std::vector<double> false_alarms{0};
    std::vector<double> hits{0};
    for (arma::uword k = 0; k < order.n_elem; ++k) {
        if (k == 0 || scores(order(k)) != scores(order(k - 1))) {
            false_alarms.push_back(false_alarms.back());
            hits.push_back(hits.back());
        }
        (truth(order(k)) == positive ? hits : false_alarms).back() +=
            weights.is_empty() ? 1 : weights(order(k));
    }
    RocCurve curve{arma::vec(false_alarms) / false_alarms.back(), arma::vec(hits) / hits.back()};
    curve.area = arma::as_scalar(arma::trapz(curve.false_positive_rate, curve.true_positive_rate));
    return curve;
}

} // namespace melon
