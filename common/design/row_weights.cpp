#include <melon/design/row_weights.hpp>
#include <melon/design/vector_unit.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace melon {
namespace {

MELON_VECTORISED void scale_rows(arma::mat& X, const double* factors) {
    const arma::uword n = X.n_rows;
    for (arma::uword j = 0; j < X.n_cols; ++j) {
        double* x = X.colptr(j);
#pragma omp simd
        for (arma::uword i = 0; i < n; ++i) {
            x[i] *= factors[i];
        }
    }
}

void scale_rows(arma::mat& X, const arma::vec& factors) {
    if (factors.n_elem != X.n_rows) {
        throw std::invalid_argument("not one weight per row");
    }
    scale_rows(X, factors.memptr());
}

} // namespace

void weigh(arma::mat& terms, const arma::vec& weights, arma::span rows) {
    if (!weights.is_empty()) {
        scale_rows(terms, weights(rows));
    }
}

void weigh_by_roots(arma::mat& X, const arma::vec& weights, arma::span rows) {
    if (!weights.is_empty()) {
        scale_rows(X, arma::sqrt(weights(rows)));
    }
}

arma::mat root_weighted(const Design& design) {
    arma::mat X = design.matrix();
    weigh_by_roots(X, design.row_weights());
    return X;
}

double weighted_sum(const arma::vec& values, const arma::vec& weights) {
    return weights.is_empty() ? arma::accu(values) : arma::accu(values % weights);
}

double weighted_mean(const arma::vec& values, const arma::vec& weights) {
    if (weights.is_empty()) {
        return arma::mean(values);
    }
    // Taken about one of the values, the mean of a constant is exact.
    const double origin = values(weights.index_max());
    return origin + (weighted_sum(values - origin, weights) / arma::accu(weights));
}

double rough_deviation(const arma::vec& values, const arma::vec& weights) {
    if (weights.is_empty()) {
        return arma::stddev(values);
    }
    return std::sqrt(weighted_mean(arma::square(values - weighted_mean(values, weights)), weights));
}

arma::vec label_totals(const arma::uvec& labels, arma::uword count, const arma::vec& weights) {
    arma::vec totals(count);
    for (arma::uword i = 0; i < labels.n_elem; ++i) {
        totals(labels[i]) += weights.is_empty() ? 1 : weights(i);
    }
    return totals;
}

arma::vec weight_of_each(const Design& design) {
    return design.row_weights().is_empty() ? arma::vec(design.n_rows(), arma::fill::ones)
                                           : design.row_weights();
}

double least_weight(const Design& design) {
    return design.row_weights().is_empty() ? 1 : design.row_weights().min();
}

bool are_whole(const arma::mat& counts) {
    return std::ranges::all_of(counts, [](double n) { return n == std::round(n) && n <= 0x1p53; });
}

std::string count_text(double count, bool grouped) {
    if (!are_whole(arma::vec{count < 1e5 ? count : std::round(count)})) {
        return fmt::format("{:.6g}", count);
    }
    const auto whole = static_cast<std::uint64_t>(std::round(count));
    return grouped ? fmt::to_string(fmt::group_digits(whole)) : fmt::to_string(whole);
}

} // namespace melon
