#pragma once

#include <melon/design/blocks.hpp>

#include <cstddef>
#include <functional>

namespace melon {

/// parallel_for, for tasks that hold `each` doubles while they run. If a task on every thread would
/// take more than `room` doubles and 32 MB, they run one after another, and share out their own loops.
void parallel_for_in_room(std::size_t count, double each, double room,
                          const std::function<void(std::size_t)>& task);

/// Visits a block in slices, so that `width` numbers for each row of a slice stay in the cache.
void for_each_slice(const Block& block, arma::uword width,
                    const std::function<void(const Block&)>& visit);

/// for_each_block and sum_over_blocks, for formulas that work out `width` numbers for each row.
void for_each_slice(const Design& design, arma::uword width,
                    const std::function<void(const Block&)>& visit);

template <class Sum, class Add>
Sum sum_over_slices(const Design& design, arma::uword width, const Sum& zero, const Add& add) {
    return sum_over_blocks(design, zero, [&](const Block& block, Sum& sum) {
        for_each_slice(block, width, [&](const Block& slice) { add(slice, sum); });
    });
}

} // namespace melon
