#include <melon/design/blocks.hpp>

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

std::vector<arma::span> lanes(const Design& design) {
    const arma::uword m = design.n_rows();
    const arma::uword d = design.n_features();
    if (m == 0) {
        return {};
    }
    // Each lane may start a d × d sum of its own, which has to be worth its rows.
    const arma::uword fewest = m * d > 200'000 && m > 1 ? 2 : 1;
    const arma::uword count =
        std::bit_floor(std::clamp<arma::uword>(m / std::max<arma::uword>(4096, 4 * d), fewest, 64));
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

arma::mat product(const Design& design, const arma::mat& W) {
    arma::mat result(design.n_rows(), W.n_cols, arma::fill::none);
    if (!result.is_empty()) {
        for_each_block(design, [&](const Block& block) { result.rows(block.rows) = block.X * W; });
    }
    return result;
}

} // namespace melon
