#pragma once

#include <armadillo>

#include <numeric>
#include <vector>

namespace melon {

/// first, first + 1, ... Unlike arma::regspace, it can be empty.
inline arma::uvec counting_from(arma::uword first, arma::uword count) {
    arma::uvec numbers(count);
    std::ranges::iota(numbers, first);
    return numbers;
}

/// 0, 1, …, count − 1 without these.
inline arma::uvec all_but(const arma::uvec& these, arma::uword count) {
    arma::uvec wanted(count, arma::fill::ones);
    wanted(these).zeros();
    return arma::find(wanted);
}

/// For each value below `count`, the rows that have it, or the first so many of them.
inline std::vector<arma::uvec> rows_by_value(const arma::uvec& values, arma::uword count,
                                             arma::uword most = ARMA_MAX_UWORD) {
    std::vector<std::vector<arma::uword>> rows(count);
    for (arma::uword row = 0; row < values.n_elem; ++row) {
        if (std::vector<arma::uword>& found = rows.at(values[row]); found.size() < most) {
            found.push_back(row);
        }
    }
    return {rows.begin(), rows.end()};
}

} // namespace melon
