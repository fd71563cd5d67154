#include <melon/class_imbalance/kept.hpp>
#include <melon/logistic_regression/kept.hpp>

namespace melon::class_imbalance {

const ModelReader reader{"3.6", logistic_regression::restore};

KeptModel keep(const Dataset& training, const Fit& fit) {
    return logistic_regression::keep(training, fit, fit.precise_scores,
                                     fit.threshold.score + Fit::margin, reader);
}

} // namespace melon::class_imbalance
