#include <melon/exercises/ex09_balance.hpp>
#include <melon/program/exercise.hpp>

#include <fmt/format.h>

namespace melon::exercises {
namespace {

Panel recall_panel(Text title, const Dataset& digits, const RescalingTrial& trial) {
    Panel panel{.title = std::move(title),
                .x = axis_of_names(digits, {"digit", "数字"}, digits.classes),
                .y = {.label = {"recall", "查全率"}, .range = {{0, 1}}}};
    const arma::vec places = arma::regspace(0, static_cast<double>(digits.classes.size()) - 1);
    panel.bars(places, trial.recall_plain, {"as trained", "不作处理"});
    panel.bars(places, trial.recall_rescaled, {"rescaled", "再缩放"});
    return panel;
}

Figure rescaled_codes_figure(const Dataset& digits, const RescalingTrial& equal,
                             const RescalingTrial& rare) {
    return {
        .title = {"Rescaling matters to OvR only if the classes are unequal",
                  "只有类别本身不平衡时，再缩放才影响 OvR"},
        .caption = {"OvR on five digits. With equal classes each classifier faces four times as "
                    "many negatives as positives, yet rescaling changes nothing. A class that is "
                    "itself rare does need it.",
                    "五种数字上的 OvR。各类样本数相同时，每个分类器的反例是正例的四倍，"
                    "再缩放却不改变任何结果；本身稀少的类别才需要再缩放。"},
        .equations = {"3.48"},
        .panels = {recall_panel({"Equal classes", "各类样本数相同"}, digits, equal),
                   recall_panel({"The 8 is rare", "数字 8 稀少"}, digits, rare)}};
}

void balance(Report& report, std::uint64_t seed) {
    report.step("rescaling-classifiers", "Rescaling the classifiers of OvR and MvM");
    report.say(
        "We learn the digits 1, 3, 5, 8 and 9 from 100 rows each, and then again with only 5 rows "
        "of the 8. MvM is the exhaustive code. A class's gain is what rescaling adds to its summed "
        "score. Each arrow leads from the plain classifiers to the rescaled ones.");
    const Dataset digits = load({.source = "digits", .classes = {"1", "3", "5", "8", "9"}});
    constexpr arma::uword eight = 3;
    const arma::uvec equal(5, arma::fill::value(100));
    arma::uvec rare = equal;
    rare(eight) = 5;

    std::vector<Row> rows;
    const auto trial = [&](const std::string& name, const multiclass::Code& M,
                           const arma::uvec& sizes) {
        RescalingTrial found = try_rescaling(digits, M, sizes, seed);
        rows.push_back({name, fmt::format("{:.2f}", arma::range(found.gains)),
                        fmt::format("{} of {}", found.changed, found.tested),
                        fmt::format("{} → {}", percent(found.recall_plain(eight)),
                                    percent(found.recall_rescaled(eight)))});
        return found;
    };
    const RescalingTrial ovr_equal = trial("OvR, equal classes", multiclass::one_vs_rest(5), equal);
    trial("MvM, equal classes", multiclass::exhaustive_code(5), equal);
    const RescalingTrial ovr_rare = trial("OvR, a rare 8", multiclass::one_vs_rest(5), rare);
    trial("MvM, a rare 8", multiclass::exhaustive_code(5), rare);
    report.table({"", "range of the classes' gains", "predictions changed", "recall of the 8"},
                 rows);
    report.notice("With equal classes rescaling favours none of them, and OvR does not change at "
                  "all. Once a class is rare, the cancellation fails and rescaling helps it.");
    report.figure("rescaled-codes",
                  [=] { return rescaled_codes_figure(digits, ovr_equal, ovr_rare); });
}

const Exercise exercise_9("3.9", "Why OvR and MvM need no rebalancing (为何无需专门处理类别不平衡)",
                          balance);

} // namespace
} // namespace melon::exercises
