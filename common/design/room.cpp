#include <melon/design/parallel.hpp>
#include <melon/design/room.hpp>

#include <algorithm>

namespace melon {

void parallel_for_in_room(std::size_t count, double each, double room,
                          const std::function<void(std::size_t)>& task) {
    if (thread_count() * each <= room + 4e6) {
        parallel_for(count, task);
        return;
    }
    const SerialBlas serial_blas;
    for (std::size_t i = 0; i < count; ++i) {
        task(i);
    }
}

void for_each_slice(const Block& block, arma::uword width,
                    const std::function<void(const Block&)>& visit) {
    const arma::uword size = std::max<arma::uword>(16'000 / (width + 1), 40);
    if (block.X.n_rows <= size) {
        visit(block);
        return;
    }
    for (arma::uword first = 0; first < block.X.n_rows; first += size) {
        const arma::uword last = std::min(first + size, block.X.n_rows) - 1;
        arma::mat X = block.X.rows(first, last);
        visit({arma::span(block.rows.a + first, block.rows.a + last), X});
    }
}

void for_each_slice(const Design& design, arma::uword width,
                    const std::function<void(const Block&)>& visit) {
    for_each_block(design, [&](const Block& block) { for_each_slice(block, width, visit); });
}

} // namespace melon
