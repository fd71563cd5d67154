#include <melon/design/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <dlfcn.h>
#include <exception>
#include <mutex>
#include <omp.h>
#include <utility>
#include <vector>

namespace melon {
namespace {

std::atomic<unsigned>& threads() {
    static std::atomic<unsigned> count{static_cast<unsigned>(omp_get_max_threads())};
    return count;
}

/// Null under any other BLAS. Which one is in use is known only at run time.
template <class Function>
Function* openblas(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

int swap_blas_threads(int count) {
    static auto* const get = openblas<int()>("openblas_get_num_threads");
    static auto* const set = openblas<void(int)>("openblas_set_num_threads");
    if (get == nullptr || set == nullptr) {
        return count;
    }
    const int before = get();
    if (before != count) {
        set(count);
    }
    return before;
}

/// An exception must not leave an OpenMP thread, so the earliest task's is kept for later.
class FirstFailure {
public:
    void attempt(std::size_t task, const std::function<void()>& work) {
        if (task >= failed_task_) {
            return;
        }
        try {
            work();
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            if (task < failed_task_) {
                failed_task_ = task;
                exception_ = std::current_exception();
            }
        }
    }

    void rethrow() const {
        if (exception_) {
            std::rethrow_exception(exception_);
        }
    }

private:
    std::mutex mutex_;
    std::atomic<std::size_t> failed_task_ = SIZE_MAX;
    std::exception_ptr exception_;
};

bool worth_threads(std::size_t tasks) {
    return tasks > 1 && thread_count() > 1 && omp_in_parallel() == 0;
}

} // namespace

unsigned thread_count() {
    return threads();
}

void set_thread_count(unsigned count) {
    threads() = std::max(count, 1U);
}

SerialBlas::SerialBlas() {
    if (omp_in_parallel() == 0) {
        thread_count(); // read before OpenBLAS's OpenMP build lowers it too
        openmp_threads_ = omp_get_max_threads();
        blas_threads_ = swap_blas_threads(1);
    }
}

SerialBlas::~SerialBlas() {
    if (blas_threads_ > 0) {
        swap_blas_threads(blas_threads_);
        omp_set_num_threads(openmp_threads_);
    }
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
    const SerialBlas serial_blas;
    if (!worth_threads(count)) {
        for (std::size_t i = 0; i < count; ++i) {
            task(i);
        }
        return;
    }
    FirstFailure failure;
#pragma omp parallel for schedule(dynamic) num_threads(thread_count())
    for (std::size_t i = 0; i < count; ++i) {
        failure.attempt(i, [&] { task(i); });
    }
    failure.rethrow();
}

void parallel_for_ordered(std::size_t count,
                          const std::function<std::function<void()>(std::size_t)>& task) {
    // A step waits here for its turn, so that its thread need not.
    std::vector<std::function<void()>> waiting(count);
    std::size_t next = 0;
    std::mutex mutex;
    parallel_for(count, [&](std::size_t i) {
        std::function<void()> step = task(i);
        const std::scoped_lock lock(mutex);
        waiting[i] = std::move(step);
        for (; next < count && waiting[next]; ++next) {
            std::exchange(waiting[next], nullptr)();
        }
    });
}

void reserve_blas_buffers() {
    static auto* const take = openblas<void*(int)>("blas_memory_alloc");
    static auto* const give_back = openblas<void(void*)>("blas_memory_free");
    if (take == nullptr || give_back == nullptr) {
        return;
    }
    // Held together they are distinct; OpenBLAS then keeps them for whichever thread asks.
    std::vector<void*> buffers(thread_count());
    std::ranges::generate(buffers, [] { return take(0); });
    std::ranges::for_each(buffers, give_back);
}

} // namespace melon
