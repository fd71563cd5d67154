#pragma once

#include <melon/design/design.hpp>
#include <melon/design/parallel.hpp>

#include <armadillo>

#include <functional>
#include <memory>
#include <vector>

namespace melon {

/// A few hundred consecutive rows of a design, small enough to stay in the cache.
struct Block {
    arma::span rows; ///< which they are: y(block.rows) gives their targets
    arma::mat& X;    ///< their features, in a scratch copy that the caller may overwrite
};

/// Calls `visit` on every block, across the threads. It may write to its own rows of an output.
void for_each_block(const Design& design, const std::function<void(const Block&)>& visit);

/// X W and Xᵀ R, without forming X or writing out its indicators.
arma::mat product(const Design& design, const arma::mat& W);
arma::mat transposed_product(const Design& design, const arma::mat& R);
/// Like for_each_block, but the blocks are those of X W.
void for_each_product(const Design& design, const arma::mat& W,
                      const std::function<void(const Block&)>& visit);

/// The runs of rows that threads take. They depend on the design's shape alone, and on how many rows
/// it takes to be worth a sum of their own, if that is more than the design's width suggests.
std::vector<arma::span> lanes(const Design& design, arma::uword worth_a_sum = 0);

/// Calls `visit` on the blocks of one run of rows, in order, on the calling thread.
void for_each_block(const Design& design, arma::span lane,
                    const std::function<void(const Block&)>& visit);

/// Sums a formula over all rows: add(block, sum) adds one block's terms to `sum`. The order of the
/// additions is fixed, so the result is the same to the last bit on any number of threads.
/// Sum is anything with +=.
template <class Sum, class Add>
Sum sum_over_blocks(const Design& design, const Sum& zero, const Add& add,
                    arma::uword worth_a_sum = 0) {
    const std::vector<arma::span> runs = lanes(design, worth_a_sum);
    Sum total = zero;
    if (runs.size() == 1) {
        for_each_block(design, runs.front(), [&](const Block& block) { add(block, total); });
        return total;
    }
    parallel_for_ordered(runs.size(), [&](std::size_t run) -> std::function<void()> {
        const auto part = std::make_shared<Sum>(zero);
        for_each_block(design, runs[run], [&](const Block& block) { add(block, *part); });
        return [&total, part] { total += *part; };
    });
    return total;
}

} // namespace melon
