#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/typical.hpp>

#include <fmt/format.h>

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

arma::mat few_rows(const Design& design) {
    const arma::uword m = design.n_rows();
    const arma::uword n = std::min<arma::uword>(m, 63);
    const arma::mat sample = design.with_rows(arma::linspace<arma::uvec>(0, m - 1, n)).matrix();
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
    const arma::mat sample = few_rows(design);
    arma::vec medians(sample.n_cols);
    for (arma::uword j = 0; j < sample.n_cols; ++j) {
        medians(j) = lower_median(sample.col(j));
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

arma::vec remoteness(const Design& design) {
    arma::vec furthest(design.n_rows());
    for_each_block(in_typical_distances(design), [&](const Block& block) {
        for (arma::uword j = 0; j < block.X.n_cols; ++j) {
            furthest(block.rows) = arma::max(furthest(block.rows), arma::abs(block.X.col(j)));
        }
    });
    return furthest;
}

arma::vec typical_row(const Design& design) {
    const arma::mat sample = few_rows(design);
    return sample.row(remoteness(sample).index_min()).t();
}

arma::uvec rows_within(const Design& design, double distances) {
    return arma::find(remoteness(design) <= distances);
}

arma::uvec rows_with_wild_pair(const Design& design, double distances) {
    arma::uvec wild_values(design.n_rows());
    for_each_block(in_typical_distances(design), [&](const Block& block) {
        wild_values(block.rows) = arma::sum(arma::abs(block.X) > distances, 1);
    });
    return arma::find(wild_values > 1);
}

void refuse_wild_row(const Design& design, arma::uword row) {
    const arma::rowvec far = arma::abs(in_typical_distances(design).with_rows({row}).matrix());
    const arma::uvec wildest = arma::stable_sort_index(far, "descend");
    std::vector<std::string> values;
    for (const arma::uword j :
         arma::uvec(arma::sort(wildest.head(std::min<arma::uword>(2, far.n_elem))))) {
        values.push_back(fmt::format("{:g} for {}", design.plain().with_rows({row}).column(j)(0),
                                     design.features()[j].name));
    }
    throw InputError(
        fmt::format("a row has {}. That is {:.0e} times the usual spread, and past the limit at "
                    "which the other rows are lost in its rounding. If it is a code for missing "
                    "values, write NA and give --drop-missing",
                    listed(values), far.max()));
}

} // namespace melon
