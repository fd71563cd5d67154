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

/// From the Gram matrix of (x - centre; 1).
Scatter scatter_about(const Design& design, const arma::vec& centre) {
    const arma::uword d = design.n_features();
    arma::mat G = gram(design.centred(centre).with_constant());
    const double weight = G(d, d);
    const arma::vec shift = G.col(d).head(d) / weight;
    G.resize(d, d);
    for (arma::uword j = 0; j < d; ++j) {
        G.col(j) -= (shift * shift(j)) * weight;
    }
    return {weight, centre + shift, std::move(G)};
}

Spread spread_about(const Design& design, const arma::vec& centre) {
    const arma::uword d = design.n_features();
    const auto add_moments = [&](const Block& block, arma::mat& sum) {
        weigh_by_roots(block.X, design.row_weights(), block.rows);
        for (arma::uword j = 0; j < d; ++j) {
            sum(j, 1) += arma::dot(block.X.col(j), block.X.col(j));
        }
        weigh_by_roots(block.X, design.row_weights(), block.rows);
        for (arma::uword j = 0; j < d; ++j) {
            sum(j, 0) += arma::accu(block.X.col(j));
        }
    };
    const arma::mat moments =
        sum_over_blocks(design.centred(centre), arma::mat(d, 2), add_moments) /
        design.total_weight();
    const arma::vec variance = moments.col(1) - arma::square(moments.col(0));
    return {centre + moments.col(0), arma::sqrt(arma::clamp(variance, 0, arma::datum::inf))};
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

Scatter scatter(const Design& design) {
    const arma::uword d = design.n_features();
    if (design.n_rows() == 0) {
        return {0, arma::vec(d), arma::mat(d, d)};
    }
    const arma::vec centre = typical_values(design);
    Scatter first = scatter_about(design, centre);
    // Moving from the centre to the mean cancels digits only if they are many deviations apart.
    if (arma::any(first.weight * arma::square(first.mean - centre) > 4 * first.matrix.diag())) {
        return scatter_about(design, first.mean);
    }
    return first;
}

Spread spread(const Design& design) {
    const arma::uword d = design.n_features();
    if (design.n_rows() == 0) {
        return {arma::vec(d), arma::vec(d)};
    }
    const Spread first = spread_about(design, typical_values(design));
    // A median lies within a deviation of the mean only if the rows count alike.
    return design.row_weights().is_empty() ? first : spread_about(design, first.mean);
}

} // namespace melon
