#include <melon/design/pages.hpp>

#include <sys/mman.h>

#include <memory>

namespace melon {

void prefer_huge_pages([[maybe_unused]] arma::mat& matrix) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = 2 << 20;
    void* start = matrix.memptr();
    std::size_t bytes = matrix.n_elem * sizeof(double);
    if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
        madvise(start, bytes, MADV_HUGEPAGE);
    }
#endif
}

} // namespace melon
