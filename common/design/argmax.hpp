#pragma once

#include <armadillo>

namespace melon {

/// The largest entry of each row, and the first column that has it.
struct Argmax {
    arma::vec score;
    arma::uvec column;
};

/// Without the branches of Armadillo's index_max, which the processor often guesses wrong.
Argmax argmax(const arma::mat& scores);

} // namespace melon
