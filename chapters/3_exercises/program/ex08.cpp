#include <melon/exercises/ex08_bit_errors.hpp>
#include <melon/multiclass/correction.hpp>
#include <melon/multiclass/random_codes.hpp>
#include <melon/program/exercise.hpp>

#include <fmt/format.h>

namespace melon::exercises {
namespace {

Figure bit_errors_figure(const BitErrors& found, arma::uword correctable) {
    const arma::uword most = arma::find(found.counts).eval().max();
    const arma::vec errors = arma::regspace(0, static_cast<double>(most));
    Panel counts{.title = {"Errors come in crowds", "错误成群出现"},
                 .x = {.label = {"wrong bits in a sample", "一个样本中出错的位数"}},
                 .y = {.label = {"share of samples", "样本比例"}}};
    counts.bars(errors, found.counts.head(most + 1), {"measured", "实测"});
    counts.line_points(errors, independent_error_counts(found.rates).head(most + 1),
                       {"if independent", "假如相互独立"});
    counts.vertical(static_cast<double>(correctable) + 0.5, {"sure repair ends", "纠错能力的界限"});

    Panel pairs{.title = {"Like columns err alike", "相似的列一起出错"},
                .x = {.label = {"likeness of two columns, |cos|", "两列的相似度 |cos|"},
                      .range = {{-0.1, 0.9}}},
                .y = {.label = {"correlation of their errors", "两者错误的相关系数"}}};
    pairs.points(found.overlaps, found.correlations);
    pairs.horizontal(0);
    return {.title = {"The bits of a code do not err independently", "编码各位的错误并不独立"},
            .caption = {"A dense code on held-out digits. Independent bits with the same error "
                        "rates would rarely all be right, and rarely be beyond repair. On the "
                        "right, each point is a pair of classifiers, and |cos| is the size of the "
                        "cosine between their columns.",
                        "稠密随机码在留出的手写数字上的表现。若各位以同样的错误率独立出错，"
                        "全对的样本和无法纠正的样本都会少得多。右图每个点是一对分类器，"
                        "|cos| 是两列夹角余弦的绝对值。"},
            .panels = {counts, pairs}};
}

void bit_errors(Report& report, std::uint64_t seed) {
    report.step("bit-errors", "The bits of a code on the digits");
    report.say("A dense code with logistic regression learns half of the handwritten digits. On "
               "the other half we note which classifiers err on which samples.");
    const multiclass::Code M = multiclass::random_code(10, multiclass::Density::dense, {}, seed);
    const arma::uword correctable = multiclass::correctable_errors(M).value_or(0);
    const BitErrors found = held_out_bit_errors(load({.source = "digits"}), M, seed);
    report.value("", "classifiers",
                 fmt::format("{}, of which any {} may err", M.n_cols, correctable));
    report.value(
        "", "their error rates",
        fmt::format("from {} to {}", percent(found.rates.min()), percent(found.rates.max())));
    report.value("", "correlation of two bits' errors",
                 fmt::format("{:.2f} on average, up to {:.2f}", arma::mean(found.correlations),
                             found.correlations.max()));
    report.table({"samples with", "measured", "if independent"},
                 {{"no wrong bit", percent(found.counts(0)),
                   percent(independent_error_counts(found.rates)(0))},
                  {fmt::format("more than {} wrong bits", correctable),
                   percent(found.beyond_repair), percent(found.beyond_repair_if_independent)}});
    report.notice("The rates are unequal and the errors go together, so far more samples are "
                  "beyond sure repair than independence promises.");
    report.figure("bit-errors", [=] { return bit_errors_figure(found, correctable); });
}

const Exercise exercise_8("3.8", "Are the bit errors independent? (编码各位的错误是否独立)",
                          bit_errors);

} // namespace
} // namespace melon::exercises
