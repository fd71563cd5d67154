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

struct AnchoredSums {
    arma::mat of_group;
    arma::mat products; ///< the upper triangle, or a column that holds just the diagonal

    void operator+=(const AnchoredSums& other) {
        of_group += other.of_group;
        products += other.products;
    }
};

void add_by_group(arma::mat& sums, const arma::mat& X, const arma::uword* group) {
    for (arma::uword row = 0; row < X.n_rows; ++row) {
        double* sum = sums.colptr(group[row]);
        for (arma::uword j = 0; j < X.n_cols; ++j) {
            sum[j] += X.at(row, j);
        }
    }
}

/// Σ (x - mean)(x - mean)ᵀ = Σ (x - anchor)(x - anchor)ᵀ - size × shift shiftᵀ, in each group.
void sum_about_anchors(GroupScatter& found, const Design& design, const arma::uvec& group,
                       bool with_matrix) {
    const arma::uword d = design.n_features();
    const bool one_group = found.sizes.n_elem == 1;
    const auto add = [&](const Block& block, AnchoredSums& sum) {
        weigh_by_roots(block.X, design.row_weights(), block.rows);
        if (with_matrix) {
            add_gram(sum.products, block.X);
        }
        for (arma::uword j = 0; j < d && !with_matrix; ++j) {
            sum.products(j) += arma::dot(block.X.col(j), block.X.col(j));
        }
        weigh_by_roots(block.X, design.row_weights(), block.rows);
        if (one_group) {
            sum.of_group += block.X.t() * arma::vec(block.X.n_rows, arma::fill::ones);
        } else {
            add_by_group(sum.of_group, block.X, &group[block.rows.a]);
        }
    };
    found.matrix.reset();
    auto [of_group, products] = sum_over_blocks(
        one_group ? design.centred(found.anchors) : design.centred(found.anchors.t(), group),
        AnchoredSums{arma::mat(arma::size(found.anchors)), arma::mat(d, with_matrix ? d : 1)}, add);
    found.shifts = of_group.each_row() / (found.sizes + (found.sizes == 0)).t();
    if (with_matrix) {
        products -= of_group * found.shifts.t();
        products = arma::symmatu(products);
        found.matrix = std::move(products);
        found.squares = arma::abs(found.matrix.diag());
    } else {
        found.squares = arma::abs(products - arma::sum(of_group % found.shifts, 1));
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
    const double one = 1;
    arma::blas::syrk("U", "T", &n, &k, &one, X.memptr(), &k, &one, sum.memptr(), &n);
}

void add_gram(arma::mat& sum, arma::mat& X, const arma::vec& weights) {
    weigh_by_roots(X, weights);
    add_gram(sum, X);
}

arma::mat gram(const Design& design) {
    const arma::uword d = design.n_features();
    arma::mat G = sum_over_blocks(design, arma::mat(d, d), [&](const Block& block, arma::mat& sum) {
        weigh_by_roots(block.X, design.row_weights(), block.rows);
        add_gram(sum, block.X);
    });
    G = arma::symmatu(G);
    return G;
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
    if (arma::any(arma::square(found.shifts) * found.sizes > 4 * found.squares)) {
        found.anchors += found.shifts;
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
    GroupScatter all = scatter_as_one_group(design, true);
    return {all.sizes(0), all.anchors + all.shifts, std::move(all.matrix)};
}

Spread spread(const Design& design) {
    const GroupScatter all = scatter_as_one_group(design, false);
    const double m = design.n_rows() == 0 ? 1 : all.sizes(0);
    return {all.anchors + all.shifts, arma::sqrt(all.squares / m)};
}

} // namespace melon
