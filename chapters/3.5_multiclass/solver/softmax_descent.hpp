#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

#include <cstddef>

namespace melon::multiclass::softmax {

/// X is standardised and ends in the constant; each of the N classes has rows.
struct Problem {
    Design X;
    arma::uvec labels;
    arma::uword N = 0;
    arma::vec ridge; ///< an entry per column of X
};

struct Minimum {
    arma::mat B;
    double loss = 0; ///< without the penalty
    std::size_t steps = 0;
    std::size_t passes = 0;
    bool converged = false;
};

Minimum minimise(const Problem& problem);

/// Whether Newton's step from B proves that there is a minimiser, and that B is at it.
bool proves_minimum(const Problem& problem, const arma::mat& B);

} // namespace melon::multiclass::softmax
