#include "figures.hpp"

#include <melon/design/row_weights.hpp>
#include <melon/plots/judging.hpp>

#include <fmt/format.h>

namespace melon::class_imbalance {
namespace {

/// The confusion matrix, with the name of each count.
Panel confusion_panel(const arma::mat& n) {
    const std::vector<std::pair<double, Text>> sides{{0, {"negative", "反例"}},
                                                     {1, {"positive", "正例"}}};
    const std::array<Text, 4> names{{{"rightly passed", "真反例"},
                                     {"false alarms", "假正例（误报）"},
                                     {"missed", "假反例（漏报）"},
                                     {"found", "真正例"}}};
    Panel panel{
        .x = {.label = {"predicted class", "预测类别"}, .range = {{-0.5, 1.5}}, .ticks = sides},
        .y = {.label = {"true class", "真实类别"}, .range = {{1.5, -0.5}}, .ticks = sides}};
    for (const arma::uword i : {0U, 1U}) {
        for (const arma::uword j : {0U, 1U}) {
            const auto x = static_cast<double>(j);
            const auto y = static_cast<double>(i);
            panel.boxes({{x - 0.48, y - 0.48, x + 0.48, y + 0.48}}, {}, {i == j ? 0 : 1});
            panel.text(x, y - 0.08, {count_text(n(i, j), true)}, Align::centre,
                       {Style::ink, {}, Weight::heavy});
            panel.text(x, y + 0.08, names.at((2 * i) + j));
        }
    }
    return panel;
}

} // namespace

Figure imbalance_figure(std::uint64_t seed) {
    constexpr arma::uword negatives = 240;
    Random random(seed);
    const Dataset all = two_clouds(negatives, random);
    const Dataset unseen = two_clouds(1000, random);
    const auto at = [=](double ratio) -> Snapshot {
        const arma::uword positives = negatives / static_cast<arma::uword>(ratio);
        const Dataset data =
            all.with_rows(arma::regspace<arma::uvec>(0, negatives + positives - 1));
        const Fit model = fit(data.design, data.is_positive());
        Panel panel{.x = {.label = {"x₁"}, .range = {{-4, 5}}},
                    .y = {.label = {"x₂"}, .range = {{-3.5, 4.5}}},
                    .equal_scale = true};
        add_common_and_rare(panel, data, {"negative rows", "反例"}, {"positive rows", "正例"});
        panel.layers.back().style.weight = Weight::normal; // there may be hundreds
        add_both_rules(panel, model, {"(3.46)"}, {"(3.47)"});
        const arma::vec scores = model.scores(unseen.design);
        const auto recall = [&](double threshold) {
            return 100 * detection(unseen.labels, scores > threshold, 1).recall.value_or(0);
        };
        const double even = recall(0);
        const double observed = recall(model.threshold.score);
        return {{panel},
                {fmt::format("Of new positive rows, (3.46) finds {:.0f}% and (3.47) finds {:.0f}%",
                             even, observed),
                 fmt::format("对新的正例，(3.46) 能找出 {:.0f}%，(3.47) 能找出 {:.0f}%", even,
                             observed)}};
    };
    return {
        .title = {"The rarer a class is, the less room (3.46) leaves it",
                  "正例越少，式 (3.46) 留给它的区域越小"},
        .caption = {"Logistic regression on two made-up clouds, fitted anew as positive rows are "
                    "taken away. Rows above a line are called positive. The boundary of (3.46) "
                    "retreats through the rare class, and that of (3.47) stays between the clouds.",
                    "两团人造样本，逐步去掉正例并重新做对数几率回归；直线上方判为正例。"
                    "式 (3.46) 的边界不断退向正例一侧，式 (3.47) 的边界则留在两团样本之间。"},
        .equations = {"3.46", "3.47"},
        .slider = Slider{
            {"imbalance m⁻/m⁺", "不平衡比 m⁻/m⁺"}, {1, 2, 3, 4, 6, 8, 12, 16, 20, 30, 40}, 20, at}};
}

Figure costs_figure(const arma::uvec& truth, const arma::vec& probabilities, Costs costs) {
    const auto at = [=](double ratio) -> Snapshot {
        const Costs chosen{.miss = ratio, .false_alarm = 1};
        const auto cost_at = [&](double threshold) {
            return mean_cost(truth, probabilities > threshold, chosen);
        };
        const arma::vec thresholds = arma::logspace(-2.3, 0, 60);
        const double cheapest = cheapest_threshold(chosen).probability;
        Panel panel{
            .x = {.label = {"threshold on y", "y 的阈值"}, .log = true},
            .y = {.label = {"cost, over that of raising no alarm", "代价与从不报警的代价之比"},
                  .range = {{0.4, 1.4}}}};
        panel.line(thresholds, arma::vec(thresholds).transform(cost_at) / cost_at(1),
                   {"on held-out rows", "留出样本上的代价"});
        panel.vertical(cheapest, {"cost⁻/(cost⁺ + cost⁻)"}, {1, Stroke::dashed});
        panel.vertical(0.5, {"0.5, as in (3.46)", "式 (3.46) 的 0.5"},
                       {Style::ink, Stroke::dotted});
        const double paid = cost_at(cheapest);
        return {
            {panel},
            {fmt::format("The threshold is {:.3g}, and the cost per row {:.3f}", cheapest, paid),
             fmt::format("阈值为 {:.3g}，平均代价为 {:.3f}", cheapest, paid)}};
    };
    return {
        .title = {"The costs say where the threshold belongs", "阈值的位置由代价决定"},
        .caption = {"What each threshold would have cost on RAND's health data, if a false alarm "
                    "costs 1. The more a miss costs, the lower the threshold should be. The "
                    "formula lands near the bottom of the curve without any search.",
                    "在 RAND 健康数据上，若一次误报的代价为 1，各阈值对应的代价。漏报的代价越高，"
                    "阈值就应越低。无需搜索，公式给出的阈值就在曲线底部附近。"},
        .equations = {"3.48"},
        .slider = Slider{{"cost of a miss", "一次漏报的代价"},
                         {1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100},
                         costs.miss / costs.false_alarm,
                         at}};
}

Figure threshold_figure(const arma::uvec& truth, const Trial& plain) {
    Panel curve = roc_axes();
    add_roc_curve(curve, plain.curve, {"ROC curve", "ROC 曲线"}, {0});
    const arma::vec y = plain.prediction.probabilities.col(1);
    const auto at = [=](double threshold) -> Snapshot {
        const arma::uvec decided = y > threshold;
        const Detection found = detection(truth, decided, 1);
        const double recall = 100 * found.recall.value_or(0);
        const double alarms = 100 * (1 - found.specificity.value_or(0));
        Snapshot frame{{confusion_panel(confusion_matrix(truth, decided, 2)), curve},
                       {fmt::format("Recall {:.1f}%, false alarm rate {:.1f}%", recall, alarms),
                        fmt::format("查全率 {:.1f}%，假正例率 {:.1f}%", recall, alarms)}};
        add_operating_point(frame.panels[1], found, {"this threshold", "当前的阈值"}, 1);
        return frame;
    };
    const arma::vec thresholds =
        arma::vec{1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 70, 100, 200, 500} / 1000;
    return {
        .title = {"Each threshold is one point of the ROC curve",
                  "每个阈值对应 ROC 曲线上的一个点"},
        .caption = {"Held-out rows of RAND's health data, under the plain fit. A higher threshold "
                    "raises fewer false alarms and misses more positive rows, so the point "
                    "slides down the curve.",
                    "RAND 健康数据的留出样本，模型未作任何处理。阈值越高，误报越少、漏报越多，"
                    "对应的点沿曲线向左下方移动。"},
        .equations = {"3.46", "3.47"},
        .slider = Slider{{"threshold on y", "y 的阈值"}, thresholds, 0.015, at}};
}

} // namespace melon::class_imbalance
