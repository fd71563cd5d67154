#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/typical.hpp>
#include <melon/design/vector_unit.hpp>
#include <melon/linalg/gram.hpp>

#include <algorithm>
#include <array>
#include <cstring>

#ifdef __clang__
#define MELON_FUSED
#else
#define MELON_FUSED __attribute__((optimize("fp-contract=fast")))
#endif

namespace melon {
namespace {

using Four = double __attribute__((vector_size(4 * sizeof(double))));

/// Up to here, BLAS spends too much of its time rearranging the block.
constexpr arma::uword few_columns = 64;

/// Adds the products of columns i to i + 3 with columns j to j + 2, where they belong to the upper
/// triangle. The twelve sums stay in registers. Nothing here is compensated, so products may fuse.
MELON_VECTORISED MELON_FUSED void add_tile(arma::mat& sum, const arma::mat& X, arma::uword i,
                                           arma::uword j) {
#ifdef __clang__
#pragma clang fp contract(fast)
#endif
    const auto column = [&](arma::uword k) { return X.colptr(std::min(k, X.n_cols - 1)); };
    const std::array left{column(i), column(i + 1), column(i + 2), column(i + 3)};
    const std::array right{column(j), column(j + 1), column(j + 2)};
    const arma::uword whole = X.n_rows - (X.n_rows % 4);
    std::array<Four, 12> tile{};
    for (arma::uword row = 0; row < whole; row += 4) {
#pragma GCC unroll 12
        for (arma::uword k = 0; k < tile.size(); ++k) {
            Four a;
            Four b;
            std::memcpy(&a, left[k / 3] + row, sizeof a);
            std::memcpy(&b, right[k % 3] + row, sizeof b);
            tile[k] += a * b;
        }
    }
#pragma GCC unroll 12
    for (arma::uword k = 0; k < tile.size(); ++k) {
        double total = (tile[k][0] + tile[k][2]) + (tile[k][1] + tile[k][3]);
        for (arma::uword row = whole; row < X.n_rows; ++row) {
            total += left[k / 3][row] * right[k % 3][row];
        }
        if (i + (k / 3) <= j + (k % 3) && j + (k % 3) < X.n_cols) {
            sum.at(i + (k / 3), j + (k % 3)) += total;
        }
    }
}

/// The products that involve an indicator: each is a row's weight, or its weight times a number.
/// A row's codes come in the order of their places, so they all land in the upper triangle.
MELON_VECTORISED void add_counts(Bordered& sum, const Packed& X, const Block& block,
                                 const arma::vec& weights) {
    const arma::mat numbers = block.X.t();
    const arma::uword n = numbers.n_rows;
    const arma::uword p = sum.outer.n_elem;
    const arma::uword none = X.n_features();
    std::vector<arma::uword> earlier(X.codes_per_row());
    for (arma::uword i = 0; i < numbers.n_cols; ++i) {
        const double weight = weights.is_empty() ? 1 : weights[i];
        const double* x = numbers.colptr(i);
        std::size_t count = 0;
        for (const Packed::Code code : X.codes(block.rows.a + i)) {
            if (code == none) {
                continue;
            }
            const arma::uword place = X.place_of(code);
            double* column = place < p ? sum.corner.colptr(place) : sum.border.colptr(place - p);
            (place < p ? column[place] : sum.diagonal[place - p]) += weight;
#pragma omp simd
            for (arma::uword j = 0; j < n; ++j) {
                column[j] += weight * x[j];
            }
            for (std::size_t k = 0; k < count; ++k) {
                column[earlier[k]] += weight;
            }
            earlier[count++] = place;
        }
    }
}

arma::vec weights_of(const Design& design, arma::span rows) {
    return design.row_weights().is_empty() ? arma::vec() : arma::vec(design.row_weights()(rows));
}

struct AnchoredSums {
    arma::mat of_group;
    Bordered products;
    arma::vec squares; ///< of the numbers, if there are no products

    void operator+=(const AnchoredSums& other) {
        of_group += other.of_group;
        products += other.products;
        squares += other.squares;
    }
};

/// It overwrites the block.
void add_by_group(arma::mat& sums, const Packed& X, const Block& block, const arma::vec& weights) {
    weigh_by_roots(block.X, weights);
    if (sums.n_cols == 1) {
        const arma::vec ones(block.X.n_rows, arma::fill::ones);
        sums.rows(X.numeric()) += block.X.t() * ones;
        X.add_by_level(sums, block.rows, weights.is_empty() ? ones : weights);
        return;
    }
    for (arma::uword i = 0; i < block.X.n_rows; ++i) {
        double* sum = sums.colptr(X.numbers().group_of(block.rows.a + i));
        for (arma::uword j = 0; j < block.X.n_cols; ++j) {
            sum[X.numeric()[j]] += block.X.at(i, j);
        }
        for (const Packed::Code code : X.codes(block.rows.a + i)) {
            if (code < sums.n_rows) {
                sum[code] += weights.is_empty() ? 1 : weights[i];
            }
        }
    }
}

/// Σ (x - mean)(x - mean)ᵀ = Σ (x - anchor)(x - anchor)ᵀ - size × shift shiftᵀ, in each group. A level
/// that is typical of no group has the anchor zero, and so is packed.
void sum_about_anchors(GroupScatter& found, const Design& design, const arma::uvec& group,
                       bool with_matrix) {
    const Packed X(found.sizes.n_elem == 1 ? design.centred(found.anchors)
                                           : design.centred(found.anchors.t(), group));
    const auto add = [&](const Block& block, AnchoredSums& sum) {
        const arma::vec weights = weights_of(design, block.rows);
        if (with_matrix) {
            add_gram(sum.products, X, block, weights);
        } else {
            weigh_by_roots(block.X, weights);
            for (arma::uword j = 0; j < block.X.n_cols; ++j) {
                sum.squares(j) += arma::dot(block.X.col(j), block.X.col(j));
            }
        }
        add_by_group(sum.of_group, X, block, weights);
    };
    found.matrix = {};
    auto [of_group, products, squares] = sum_over_blocks(
        X.numbers(),
        AnchoredSums{arma::mat(arma::size(found.anchors)), with_matrix ? zero_gram(X) : Bordered(),
                     arma::vec(X.numeric().n_elem)},
        add, with_matrix ? rows_worth_a_gram(X) : X.coded().n_elem);
    found.shifts = of_group.each_row() / (found.sizes + (found.sizes == 0)).t();
    if (with_matrix) {
        products.centre(of_group, found.sizes);
        found.matrix = std::move(products);
        found.squares = arma::abs(found.matrix.diag());
    } else {
        found.squares = arma::sum(of_group, 1); // an indicator is its own square
        found.squares(X.numeric()) = squares;
        found.squares = arma::abs(found.squares - arma::sum(of_group % found.shifts, 1));
    }
}

} // namespace

void add_gram(arma::mat& sum, const arma::mat& X) {
    if (X.n_cols <= few_columns || X.is_empty()) {
        for (arma::uword i = 0; i < X.n_cols; i += 4) {
            for (arma::uword j = i; j < X.n_cols; j += 3) {
                add_tile(sum, X, i, j);
            }
        }
        return;
    }
    // Armadillo's X.t() * X would mirror the triangle after every block.
    const auto n = static_cast<arma::blas_int>(X.n_cols);
    const auto k = static_cast<arma::blas_int>(X.n_rows);
    const auto stride = static_cast<arma::blas_int>(sum.n_rows);
    const double one = 1;
    arma::blas::syrk("U", "T", &n, &k, &one, X.memptr(), &k, &one, sum.memptr(), &stride);
}

void add_gram(arma::mat& sum, arma::mat& X, const arma::vec& weights) {
    weigh_by_roots(X, weights);
    add_gram(sum, X);
}

Bordered zero_gram(const Packed& X) {
    const arma::uvec order = arma::join_cols(X.numeric(), X.coded());
    const arma::uword p = X.n_outer();
    limits::require_memory(4 * static_cast<double>(p * order.n_elem), "the Gram matrix");
    return {order.tail(order.n_elem - p), order.head(p)};
}

arma::uword rows_worth_a_gram(const Packed& X) {
    const arma::uword each = X.numeric().n_elem + X.codes_per_row() + 4;
    return X.coded().is_empty() ? 0 : 16 * X.n_features() * X.n_outer() / (each * each);
}

void add_gram(Bordered& sum, const Packed& X, const Block& block, const arma::vec& weights) {
    if (!X.coded().is_empty()) {
        add_counts(sum, X, block, weights);
    }
    add_gram(sum.corner, block.X, weights);
}

Bordered bordered_gram(const Design& design) {
    const Packed X(design);
    const auto add = [&](const Block& block, Bordered& sum) {
        add_gram(sum, X, block, weights_of(design, block.rows));
    };
    return sum_over_blocks(X.numbers(), zero_gram(X), add, rows_worth_a_gram(X));
}

arma::mat gram(const Design& design) {
    return bordered_gram(design).dense();
}

GroupScatter group_scatter(const Design& design, const arma::uvec& group, const arma::mat& anchors,
                           bool with_matrix) {
    const SerialBlas serial_blas;
    GroupScatter found;
    found.sizes = group.is_empty() ? arma::vec{design.total_weight()}
                                   : label_totals(group, anchors.n_cols, design.row_weights());
    found.anchors = anchors;
    sum_about_anchors(found, design, group, with_matrix);
    // Moving from an anchor to the mean cancels digits only if they are many deviations apart.
    const arma::uvec far = arma::find(arma::square(found.shifts) * found.sizes > 4 * found.squares);
    if (!far.is_empty()) {
        found.anchors.rows(far) += found.shifts.rows(far);
        sum_about_anchors(found, design, group, with_matrix);
    }
    return found;
}

GroupScatter scatter_as_one_group(const Design& design, bool with_matrix) {
    const arma::vec anchor =
        design.n_rows() == 0 ? arma::vec(design.n_features()) : typical_values(design);
    return group_scatter(design, {}, anchor, with_matrix);
}

Scatter scatter(const Design& design) {
    const GroupScatter all = scatter_as_one_group(design, true);
    return {all.sizes(0), all.anchors + all.shifts, all.matrix.dense()};
}

Spread spread(const Design& design) {
    const GroupScatter all = scatter_as_one_group(design, false);
    const double m = design.n_rows() == 0 ? 1 : all.sizes(0);
    return {all.anchors + all.shifts, arma::sqrt(all.squares / m)};
}

} // namespace melon
