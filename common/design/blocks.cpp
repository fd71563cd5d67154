#include <melon/design/blocks.hpp>
#include <melon/design/packed.hpp>
#include <melon/design/room.hpp>

#include <algorithm>
#include <bit>

namespace melon {
namespace {

/// About 200 kB, but never so few rows that a product with the block starves for work. An odd
/// number of cache lines per column keeps the columns from evicting each other.
arma::uword rows_per_block(arma::uword features) {
    const arma::uword lines = std::clamp<arma::uword>(3000 / (features + 1), 31, 127);
    return 8 * (lines | 1U);
}

} // namespace

std::vector<arma::span> lanes(const Design& design, arma::uword worth_a_sum) {
    const arma::uword m = design.n_rows();
    const arma::uword d = design.n_features();
    if (m == 0) {
        return {};
    }
    // Each lane may start a d × d sum of its own, which has to be worth its rows.
    const arma::uword fewest = m >= 8192 || (m * d > 200'000 && m > 1) ? 2 : 1;
    const auto rows = std::max<arma::uword>({4096, 4 * d, worth_a_sum});
    const arma::uword count = std::bit_floor(std::clamp<arma::uword>(m / rows, fewest, 64));
    std::vector<arma::span> runs;
    for (arma::uword k = 0; k < count; ++k) {
        runs.emplace_back(k * m / count, ((k + 1) * m / count) - 1);
    }
    return runs;
}

void for_each_block(const Design& design, arma::span lane,
                    const std::function<void(const Block&)>& visit) {
    const arma::uword d = design.n_features();
    const arma::uword size = std::min(rows_per_block(d), lane.b - lane.a + 1);
    arma::vec scratch(size * d, arma::fill::none);
    for (arma::uword first = lane.a; first <= lane.b; first += size) {
        const arma::span rows(first, std::min(first + size - 1, lane.b));
        arma::mat X(scratch.memptr(), rows.b - rows.a + 1, d, false, true);
        design.fill(rows, X);
        visit({rows, X});
    }
}

void for_each_block(const Design& design, const std::function<void(const Block&)>& visit) {
    const std::vector<arma::span> runs = lanes(design);
    parallel_for(runs.size(), [&](std::size_t run) { for_each_block(design, runs[run], visit); });
}

/// Indicators are packed as they are. Their scale goes into W, and their centre into one offset for
/// each group. They are 0 or 1, so that cancels no digits.
void for_each_product(const Design& design, const arma::mat& W,
                      const std::function<void(const Block&)>& visit) {
    const arma::uvec indicators = packable(design);
    const Packed X(design.plain(indicators), indicators);
    arma::mat V = W;
    V.rows(indicators) = arma::diagmat(design.scale()(indicators)) * W.rows(indicators);
    const arma::mat offsets = design.centres().is_empty() || indicators.is_empty()
                                  ? arma::mat()
                                  : design.centres().cols(indicators) * V.rows(indicators);
    const arma::uword width = W.n_cols > X.numeric().n_elem ? W.n_cols : 0;
    for_each_slice(X.numbers(), width, [&](const Block& slice) {
        arma::mat Z = X.times(slice, V);
        for (arma::uword k = 0; k < offsets.n_cols; ++k) {
            for (arma::uword i = 0; i < Z.n_rows; ++i) {
                Z.at(i, k) -= offsets.at(design.group_of(slice.rows.a + i), k);
            }
        }
        visit({slice.rows, Z});
    });
}

arma::mat product(const Design& design, const arma::mat& W) {
    arma::mat result(design.n_rows(), W.n_cols, arma::fill::none);
    if (!result.is_empty()) {
        for_each_product(design, W, [&](const Block& block) { result.rows(block.rows) = block.X; });
    }
    return result;
}

arma::mat transposed_product(const Design& design, const arma::mat& R) {
    const arma::uvec indicators = packable(design);
    const Packed X(design.plain(indicators), indicators);
    arma::mat sums = sum_over_blocks(
        X.numbers(), arma::mat(design.n_features(), R.n_cols),
        [&](const Block& block, arma::mat& sum) {
            X.add_transposed(sum, block, R.rows(block.rows));
        },
        design.n_features());
    if (!indicators.is_empty() && !design.centres().is_empty()) {
        arma::mat of_group(design.centres().n_rows, R.n_cols);
        for (arma::uword k = 0; k < R.n_cols; ++k) {
            for (arma::uword i = 0; i < R.n_rows; ++i) {
                of_group.at(design.group_of(i), k) += R.at(i, k);
            }
        }
        sums.rows(indicators) -= arma::mat(design.centres().cols(indicators)).t() * of_group;
    }
    sums.rows(indicators) = arma::diagmat(design.scale()(indicators)) * sums.rows(indicators);
    return sums;
}

} // namespace melon
