#pragma once

#include <melon/table/dataset.hpp>

#include <armadillo>

namespace melon::exercises {

struct MelonDiscriminant {
    arma::vec w; ///< (3.39)
    double J = 0;
    double threshold = 0; ///< a melon is good if wᵀx is below it
    arma::uvec missed;    ///< rows, counted from 1
    arma::uvec missed_when_left_out;
};

/// LDA by the nearest projected mean, for a table of two classes.
MelonDiscriminant discriminate_melons(const Dataset& melons);

} // namespace melon::exercises
