#include <melon/base/input_error.hpp>
#include <melon/design/parallel.hpp>
#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

constexpr arma::uword task_count = 50;

CHECK(invariant, "", "Every task runs once, nested loops included, and last steps run in order") {
    for (const unsigned threads : {1U, 2U, 5U}) {
        const Context on(fmt::format("{} threads", threads));
        arma::mat runs(task_count, 3);
        std::vector<std::size_t> order;
        with_threads(threads, [&] {
            expect_equal("thread count", thread_count(), threads);
            parallel_for(0, [&](std::size_t /*task*/) { runs += 1; });
            parallel_for(task_count, [&](std::size_t i) {
                parallel_for(3, [&](std::size_t j) { runs(i, j) += 1; });
            });
            parallel_for_ordered(task_count, [&](std::size_t i) -> std::function<void()> {
                Random().normal(i % 7 == 0 ? 5000 : 1, 1); // so that tasks end out of turn
                return [&order, i] { order.push_back(i); };
            });
        });
        expect_equal("runs", runs, arma::ones(task_count, 3));
        expect_equal("order", order, arma::regspace(0, task_count - 1));
    }
}

CHECK(invariant, "", "Of several tasks that throw, the first is the one reported") {
    const auto task = [](std::size_t i) {
        if (i >= 20) {
            throw InputError(fmt::format("task {}.", i));
        }
    };
    for (const unsigned threads : {1U, 4U}) {
        with_threads(threads, [&] {
            expect_refusal("the message", [&] { parallel_for(task_count, task); }, {"task 20."});
        });
    }
}

} // namespace
} // namespace melon::verify
