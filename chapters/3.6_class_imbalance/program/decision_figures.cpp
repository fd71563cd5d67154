#include "figures.hpp"
#include "methods.hpp"

#include <melon/logistic_regression/stable.hpp>
#include <melon/plots/judging.hpp>

#include <fmt/format.h>

namespace melon::class_imbalance {

void add_common_and_rare(Panel& panel, const Dataset& data, Text common_label, Text rare_label) {
    const arma::mat X = data.design.matrix();
    const arma::mat common = X.rows(arma::find(data.labels == 0));
    const arma::mat rare = X.rows(arma::find(data.labels == 1));
    panel.points(common.col(0), common.col(1), std::move(common_label),
                 {.series = 0, .weight = Weight::light});
    panel.points(rare.col(0), rare.col(1), std::move(rare_label),
                 {.series = 1, .weight = Weight::heavy});
}

void add_both_rules(Panel& panel, const Fit& model, Text even_label, Text observed_label) {
    const auto beta_at = [&](double score) {
        return arma::vec{model.weights(0), model.weights(1), model.intercepts(0) - score};
    };
    add_boundary(panel, beta_at(0), std::move(even_label), {Style::ink, Stroke::dashed});
    add_boundary(panel, beta_at(model.threshold.score), std::move(observed_label),
                 {2, Stroke::solid});
}

Figure trap_figure(const Dataset& data, const Fit& model) {
    Panel panel{.x = {.label = {"x₁"}, .range = {{-4, 6}}},
                .y = {.label = {"x₂"}, .range = {{-4, 5}}},
                .equal_scale = true};
    add_common_and_rare(panel, data, {"998 negative rows", "998 个反例"},
                        {"2 positive rows", "2 个正例"});
    add_both_rules(panel, model, {"(3.46): y = 0.5"}, {"(3.47): y = 0.002"});
    return {.title = {"Moving the threshold slides the boundary", "阈值移动就是平移决策边界"},
            .caption = {"One logistic model and two thresholds; rows above a line are called "
                        "positive. At 0.5 the boundary passes outside the data, and finds neither "
                        "positive row. At m⁺/m it finds both, at the price of some false alarms.",
                        "同一个对数几率模型取两个阈值，直线上方判为正例。"
                        "阈值为 0.5 时边界落在数据之外，两个正例都被漏掉；"
                        "阈值为 m⁺/m 时两个正例都被找到，代价是一些误报。"},
            .equations = {"3.46", "3.47"},
            .panels = {panel}};
}

Figure rescaling_figure() {
    const arma::vec z = arma::linspace(-11, 5, 321);
    Panel panel{.x = {.label = {"score wᵀx + b", "线性输出 wᵀx + b"}},
                .y = {.label = {"rescaled probability y′", "再缩放后的概率 y′"}}};
    panel.horizontal(0.5);
    for (const auto& [m_plus, m_minus] : {std::pair(500.0, 500.0), {50.0, 950.0}, {2.0, 998.0}}) {
        arma::vec y = logistic_regression::logistic(z);
        for (double& value : y) {
            value = rescaled(value, m_plus, m_minus);
        }
        panel.line(z, y, {fmt::format("m⁺ : m⁻ = {} : {}", m_plus, m_minus)});
        panel.points({threshold_at_odds(m_plus, m_minus).score}, {0.5}, {}, {Style::ink});
    }
    return {.title = {"Rescaling shifts the logistic curve and keeps its shape",
                      "再缩放只平移对数几率曲线，不改变形状"},
            .caption = {"y′ of (3.48) against the score. With equal classes it is y itself. The "
                        "rarer the positive class, the further left the curve lies: it crosses 0.5 "
                        "at the score ln(m⁺/m⁻).",
                        "式 (3.48) 的 y′ 随线性输出的变化。两类样本数相等时它就是 y；正例越少，"
                        "曲线越靠左，在线性输出 ln(m⁺/m⁻) 处穿过 0.5。"},
            .equations = {"3.48"},
            .panels = {panel}};
}

Figure methods_figure(const std::vector<Trial>& trials) {
    const auto count = static_cast<double>(trials.size());
    Panel panel{.x = {.label = {"on held-out rows", "留出样本上的取值"}, .range = {{0, 1}}},
                .y = {.label = {"method", "方法"}, .range = {{count - 0.4, -0.6}}}};
    arma::mat scores(trials.size(), 3);
    for (arma::uword k = 0; k < trials.size(); ++k) {
        const Detection& found = trials[k].found;
        scores.row(k) = arma::rowvec{trials[k].accuracy, found.recall.value_or(0),
                                     found.balanced_accuracy.value_or(0)};
        panel.y.ticks.emplace_back(k, words_for(trials[k].method).name);
    }
    const arma::vec places = arma::regspace(0, count - 1);
    panel.horizontal_bars(places, scores.col(0), {"accuracy", "精度"});
    panel.horizontal_bars(places, scores.col(1), {"recall", "查全率"});
    panel.horizontal_bars(places, scores.col(2), {"balanced accuracy", "平衡精度"});
    return {.title = {"Every remedy trades accuracy for recall", "各种方法都是用精度换查全率"},
            .caption = {"Five-fold cross-validation on RAND's health data. Without a remedy the "
                        "model is the most accurate and finds almost nobody. The five methods that "
                        "balance the classes end up close together; the costs ask for fewer "
                        "alarms.",
                        "RAND 健康数据上的 5 折交叉验证。不作处理时精度最高，却几乎找不到正例。"
                        "使类别平衡的五种方法结果相近；按所设代价决策则报警较少。"},
            .equations = {"3.46", "3.47"},
            .panels = {panel}};
}

Figure roc_figure(const std::vector<Trial>& trials) {
    Panel whole = roc_axes();
    whole.title = {"the whole curve", "整条曲线"};
    int series = 0;
    for (const Trial& trial : trials) {
        // These two share the curve of threshold moving.
        if (trial.method != Method::none && trial.method != Method::cost) {
            add_roc_curve(whole, trial.curve, {}, {series, Stroke::solid, Weight::light});
        }
        ++series;
    }
    series = 0;
    for (const Trial& trial : trials) {
        add_operating_point(whole, trial.found, words_for(trial.method).name, series++);
    }
    Panel corner = whole;
    corner.title = {"its corner, enlarged", "拐角处放大"};
    corner.x.range = {0.08, 0.22};
    corner.y.range = {0.57, 0.71};
    return {
        .title = {"The methods move along one curve", "各种方法只是在同一条曲线上移动"},
        .caption = {"ROC curves on held-out rows of RAND's health data, with each method's "
                    "operating point. The curves nearly coincide: no method ranks the rows much "
                    "better than the plain fit. They differ in where they put the threshold.",
                    "RAND 健康数据留出样本上的 ROC 曲线及各方法的工作点。曲线几乎重合："
                    "没有哪种方法的排序明显优于直接拟合，区别只在阈值的位置。"},
        .equations = {"3.46", "3.47"},
        .panels = {whole, corner}};
}

} // namespace melon::class_imbalance
