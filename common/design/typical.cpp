#include <melon/design/packed.hpp>
#include <melon/design/typical.hpp>

#include <algorithm>

namespace melon {
namespace {

/// The rows that hold a code for "missing" which is so frequent that it would pass for typical: one large
/// value, millions of times as large as all the others.
arma::uvec frequent_code(const arma::vec& x) {
    const arma::vec size = arma::abs(x);
    const arma::uvec largest = arma::find(size == size.max());
    if (size.max() < 999 || 3 * largest.n_elem < x.n_elem) {
        return {};
    }
    const double next = arma::max(size % (size < size.max()));
    return next > 0 && size.max() > 1e6 * next ? largest : arma::uvec();
}

Design spread_out(const Design& design) {
    const arma::uword m = design.n_rows();
    return design.with_rows(arma::linspace<arma::uvec>(0, m - 1, std::min<arma::uword>(m, 63)));
}

/// All features but the packed indicators that are zero in all those rows.
arma::uvec seen_in_few_rows(const Design& design) {
    const Packed few(spread_out(design));
    const arma::uword n = few.numbers().n_rows();
    arma::vec seen(design.n_features());
    seen(few.numeric()).ones();
    few.add_by_level(seen, arma::span(0, n - 1), arma::ones(n));
    return arma::find(seen);
}

arma::mat few_rows(const Design& design) {
    const arma::mat sample = spread_out(design).matrix();
    const arma::uword n = sample.n_rows;
    arma::uvec coded(n);
    for (arma::uword j = 0; j < sample.n_cols; ++j) {
        coded(frequent_code(sample.col(j))).ones();
    }
    return arma::accu(coded) + 2 <= n ? arma::mat(sample.rows(arma::find(coded == 0))) : sample;
}

double lower_median(arma::vec values) {
    double* const middle = values.begin() + ((values.n_elem - 1) / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

} // namespace

arma::vec typical_values(const Design& design) {
    const arma::uvec seen = seen_in_few_rows(design);
    const arma::mat sample = few_rows(design.with_features(seen));
    arma::vec medians(design.n_features());
    for (arma::uword j = 0; j < sample.n_cols; ++j) {
        medians(seen(j)) = lower_median(sample.col(j));
    }
    return medians;
}

arma::vec typical_sizes(const arma::mat& A) {
    arma::vec medians(A.n_cols);
    for (arma::uword j = 0; j < A.n_cols; ++j) {
        const arma::vec sizes = arma::abs(arma::nonzeros(A.col(j)));
        medians(j) = sizes.is_empty() ? 1 : lower_median(sizes);
    }
    return medians;
}

Design in_typical_distances(const Design& design) {
    const Design centred = design.centred(typical_values(design));
    return centred.scaled(1 / typical_sizes(few_rows(centred)));
}

arma::vec typical_row(const Design& design) {
    const arma::mat sample = few_rows(design);
    const arma::vec furthest = arma::max(arma::abs(in_typical_distances(sample).matrix()), 1);
    return sample.row(furthest.is_empty() ? 0 : furthest.index_min()).t();
}

} // namespace melon
