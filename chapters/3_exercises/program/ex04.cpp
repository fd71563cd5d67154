#include <melon/exercises/ex04_folds.hpp>
#include <melon/program/exercise.hpp>

#include <fmt/format.h>

namespace melon::exercises {
namespace {

Panel shuffles_panel(Text name, const ErrorEstimates& estimates) {
    const double loo = 100 * estimates.leave_one_out;
    const double doubt = 100 * estimates.sampling_error;
    const auto last = static_cast<double>(estimates.ten_fold.n_elem);
    Panel panel{
        .title = std::move(name),
        .x = {.label = {"shuffle", "第几次随机划分"}},
        .y = {.label = {"error rate (%)", "错误率（%）"}, .range = {{0, loo + (2 * doubt)}}}};
    panel.points(arma::regspace(1, last), 100 * estimates.ten_fold, {"10 folds", "十折"});
    panel.line({0, last + 1}, {loo, loo}, {"leave-one-out", "留一法"}, {1, Stroke::solid});
    panel.segments(
        {{0, loo - doubt, last + 1, loo - doubt}, {0, loo + doubt, last + 1, loo + doubt}},
        {"± a standard error", "± 一个标准误差"}, {Style::guide, Stroke::dashed});
    return panel;
}

void answer_folds(Report& report, std::uint64_t seed) {
    constexpr arma::uword shuffles = 20;
    report.step("folds", "Ten folds against leave-one-out");
    report.say(fmt::format("The model has a ridge of 1 on standardised columns. Ten-fold "
                           "cross-validation is repeated with {} shuffles.",
                           shuffles));
    Figure figure{
        .title = {"Both estimates agree, within what the rows can tell",
                  "在样本所能分辨的范围内，两种估计一致"},
        .caption = {
            "Each point is one 10-fold estimate. The shuffle moves it less than another sample of "
            "rows would.",
            "每个点是一次十折交叉验证的估计。随机划分带来的波动小于换一批样本带来的波动。"}};
    std::vector<Row> rows{{"training sets separable, of 10"}, {"10 folds: mean error"},
                          {"its deviation over shuffles"},    {"leave-one-out: error"},
                          {"standard error of either"},       {"fits: 10 folds, leave-one-out"}};
    const auto add = [&](const Text& name, const Dataset& data) {
        const ErrorEstimates found = estimate_error(data, shuffles, seed);
        const Row column{std::to_string(separated_folds(data, make_folds(data, 10, seed))),
                         percent(arma::mean(found.ten_fold)),
                         percent(arma::stddev(found.ten_fold)),
                         percent(found.leave_one_out),
                         percent(found.sampling_error),
                         fmt::format("10, {}", data.design.n_rows())};
        for (std::size_t k = 0; k < rows.size(); ++k) {
            rows[k].push_back(column[k]);
        }
        figure.panels.push_back(shuffles_panel(name, found));
    };
    add({"iris", "鸢尾花"}, load({.source = "iris", .classes = {"versicolor", "virginica"}}));
    add({"breast cancer", "乳腺癌"}, load({.source = "breast-cancer"}));
    report.table({"", "iris", "breast cancer"}, rows);
    report.notice("The size of the table limits what we know, more than the choice between the two "
                  "methods does.");
    report.figure("folds", [figure] { return figure; });
}

const Exercise ten_folds("3.4", "Ten folds, or leave one out? (十折交叉验证与留一法)",
                         answer_folds);

} // namespace
} // namespace melon::exercises
