#include <melon/evaluation/metrics.hpp>
#include <melon/exercises/ex06_kernel_lda.hpp>
#include <melon/program/exercise.hpp>

namespace melon::exercises {
namespace {

Figure kernel_figure(const Dataset& rings, const KernelDiscriminant& curved) {
    const lda::Fit straight = lda::fit(rings.design, rings.labels);
    Panel left = decision_map(rings, {0, 1}, [&](const Design& X) { return straight.predict(X); });
    Panel right = decision_map(rings, {0, 1}, [&](const Design& X) { return curved.predict(X); });
    left.title = {"plain LDA", "线性判别分析"};
    right.title = {"Gaussian kernel", "高斯核"};
    return {{"A kernel bends the boundary of LDA", "核函数使 LDA 的边界弯曲"},
            {"No line parts two rings. The same method, run on each sample's kernel values, does.",
             "任何直线都分不开两个圆环；对各样本的核函数值做同样的 LDA 即可分开。"},
            {"3.39"},
            {left, right}};
}

void answer_kernel_lda(Report& report, std::uint64_t seed) {
    Random random(seed);
    const Dataset rings = two_rings(50, random);
    const Dataset fresh = two_rings(1000, random);
    report.step("kernels-on-two-rings", "Kernels on two rings");
    report.say("We fit 100 samples from two noisy rings, and test on 2,000 new ones. The kernel of "
               "degree 1 is plain LDA.");
    std::vector<Row> rows;
    const auto attempt = [&](const std::string& name, const Kernel& kernel, double ridge) {
        KernelDiscriminant model = kernel_lda(rings, kernel, ridge);
        const auto error = [&](const Dataset& data) {
            return percent(error_rate(data.labels, model.predict(data.design).labels));
        };
        rows.push_back({name, shown(ridge), error(rings), error(fresh)});
        return model;
    };
    attempt("polynomial, degree 1", polynomial_kernel(1), 0.1);
    attempt("polynomial, degree 2", polynomial_kernel(2), 0.1);
    const KernelDiscriminant curved = attempt("Gaussian, σ = 1", gaussian_kernel(1), 0.1);
    attempt("Gaussian, σ = 1", gaussian_kernel(1), 0);
    report.table({"kernel", "ridge", "training error", "test error"}, rows);
    report.notice("A line does little better than a coin, and either curved kernel finds the ring. "
                  "Without a ridge, the Gaussian kernel learns the noise too.");
    report.figure("kernel-lda", [=] { return kernel_figure(rings, curved); });
}

const Exercise kernel_discriminant("3.6", "LDA with a curved boundary (核线性判别分析)",
                                   answer_kernel_lda);

} // namespace
} // namespace melon::exercises
