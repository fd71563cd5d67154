#pragma once

#include <armadillo>

namespace melon {

/// The largest entry of each row, and the first column that has it.
struct Leaders {
    arma::vec score;
    arma::uvec column;
};

/// Without the branches of Armadillo's index_max, which the processor often guesses wrong.
Leaders leaders(const arma::mat& scores);

} // namespace melon
