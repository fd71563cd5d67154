#pragma once

#include <armadillo>

#include <numeric>

namespace melon {

/// first, first + 1, ... Unlike arma::regspace, it can be empty.
inline arma::uvec counting_from(arma::uword first, arma::uword count) {
    arma::uvec numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

} // namespace melon
