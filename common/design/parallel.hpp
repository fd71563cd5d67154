#pragma once

#include <cstddef>
#include <functional>

namespace melon {

/// How many threads melon uses: OMP_NUM_THREADS, or else one per core. No result depends on it.
unsigned thread_count();
void set_thread_count(unsigned count);

/// Runs task(0), ..., task(count - 1) across the threads. Inside a task, a further loop and BLAS
/// both keep to one thread. If tasks throw, the exception of the first of them is passed on.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// Likewise, but each task returns a last step, and those run one at a time, in the tasks' order.
void parallel_for_ordered(std::size_t count,
                          const std::function<std::function<void()>(std::size_t)>& task);

/// While one exists BLAS keeps to one thread, whose rounding is the same on any number of cores.
class SerialBlas {
public:
    SerialBlas();
    ~SerialBlas();
    SerialBlas(const SerialBlas&) = delete;
    SerialBlas& operator=(const SerialBlas&) = delete;

private:
    int blas_threads_ = 0;
    int openmp_threads_ = 0;
};

/// OpenBLAS hangs if it cannot allocate a thread's buffer. Taking the buffers before the large
/// allocations leaves those to fail instead, with std::bad_alloc.
void reserve_blas_buffers();

} // namespace melon
