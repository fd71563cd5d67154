#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>

#include <fmt/format.h>
#include <sys/mman.h>

#include <unistd.h>

namespace melon::limits {
namespace {

/// Mapping without touching costs nothing, and meets every limit that an allocation would.
bool can_map(std::size_t bytes) {
    void* const region =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return region != MAP_FAILED && munmap(region, bytes) == 0;
}

} // namespace

void require_memory(double doubles, std::string_view purpose) {
    const double bytes = doubles * sizeof(double);
    if (bytes < 1e6) { // asking the system would take longer than the work
        return;
    }
    const auto installed = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    if (bytes > installed || !can_map(static_cast<std::size_t>(bytes) + 1)) {
        throw InputError(fmt::format("not enough memory for {}: it needs about {:.2g} GB, which is "
                                     "past the memory limit here. Use fewer rows or columns",
                                     purpose, bytes / 1e9));
    }
}

} // namespace melon::limits
