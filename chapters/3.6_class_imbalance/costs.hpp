#pragma once

#include <melon/class_imbalance/rescaling.hpp>

#include <armadillo>

namespace melon::class_imbalance {

struct Costs {
    double miss = 1;        ///< cost⁺: of calling a positive row negative
    double false_alarm = 1; ///< cost⁻: of calling a negative row positive
};

/// The cost per row of these decisions. Both vectors hold 1 for positive and 0 for negative.
/// `weights` are those of the rows, or empty.
double mean_cost(const arma::uvec& truth, const arma::uvec& decided, Costs costs,
                 const arma::vec& weights = {});

/// The rule with the least expected cost.
Threshold cheapest_threshold(Costs costs);

} // namespace melon::class_imbalance
