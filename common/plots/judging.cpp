#include <melon/plots/judging.hpp>

#include <fmt/format.h>

namespace melon {
namespace {

/// Leaves out the points within a level stretch of recall, which are most if positives are rare.
arma::uvec bends_of(const RocCurve& curve) {
    const arma::vec& recall = curve.true_positive_rate;
    arma::uvec kept = arma::shift(recall, 1) != arma::shift(recall, -1);
    kept.front() = kept.back() = 1;
    return arma::find(kept);
}

Axis axis_of_shares(Text label) {
    return {.label = std::move(label), .range = {{-0.02, 1.02}}};
}

Text with_number(const Text& words, double number) {
    return words + Text{fmt::format(" {:.3g}", number)};
}

Text own_threshold() {
    return {"the model's threshold", "模型所用的阈值"};
}

Text about_positive(const Ranked& ranked) {
    return Text{"positive class: ", "正类："} + ranked.positive;
}

} // namespace

Panel roc_axes() {
    Panel panel{.x = axis_of_shares({"false alarm rate", "假正例率"}),
                .y = axis_of_shares({"recall", "真正例率（查全率）"}),
                .equal_scale = true};
    panel.line({0, 1}, {0, 1}, {"guessing", "随机猜测"},
               {.series = Style::guide, .stroke = Stroke::dotted});
    return panel;
}

void add_roc_curve(Panel& panel, const RocCurve& curve, Text label, Style style) {
    const arma::uvec bends = bends_of(curve);
    panel.line(curve.false_positive_rate(bends), curve.true_positive_rate(bends), std::move(label),
               style);
}

void add_operating_point(Panel& panel, const Detection& found, Text label, int series) {
    panel.points({1 - found.specificity.value_or(0)}, {found.recall.value_or(0)}, std::move(label),
                 {.series = series, .weight = Weight::heavy});
}

Figure roc_figure(const Ranked& ranked) {
    Panel panel = roc_axes();
    panel.title = about_positive(ranked);
    Text area = with_number({"AUC"}, ranked.curve.area);
    if (ranked.area_within_folds) {
        area = area + with_number({"; within the folds", "；各折之内"}, *ranked.area_within_folds);
    }
    add_roc_curve(panel, ranked.curve, area, {0});
    add_operating_point(panel, ranked.found, own_threshold(), 1);
    return {.title = Text{"ROC curve of ", "ROC 曲线："} + ranked.rows,
            .caption = {"A lower threshold finds more of the positive rows, and raises more false "
                        "alarms. The area under the curve, AUC, is the chance that a positive row "
                        "scores above a negative one.",
                        "降低阈值能找出更多正例，假正例也随之增多。"
                        "曲线下的面积 AUC 是正例的输出高于反例的概率。"},
            .panels = {panel}};
}

Figure precision_recall_figure(const Ranked& ranked) {
    const RocCurve& curve = ranked.curve;
    Panel panel{.title = about_positive(ranked),
                .x = axis_of_shares({"recall", "查全率"}),
                .y = axis_of_shares({"precision", "查准率"}),
                .equal_scale = true};
    panel.horizontal(curve.precision.back(), {"guessing", "随机猜测"},
                     {.series = Style::guide, .stroke = Stroke::dotted});
    // A gain in recall is drawn level, at the precision that it reaches, so the area is the average.
    const arma::uvec bends = bends_of(curve);
    const arma::uword n = (2 * bends.n_elem) - 1;
    const arma::vec recall = arma::repelem(curve.true_positive_rate(bends), 2, 1);
    const arma::vec precision = arma::repelem(curve.precision(bends), 2, 1);
    panel.line(recall.head(n), precision.tail(n),
               with_number({"average precision", "平均查准率"}, curve.average_precision), {0});
    if (ranked.found.precision) {
        panel.points({ranked.found.recall.value_or(0)}, {*ranked.found.precision}, own_threshold(),
                     {.series = 1, .weight = Weight::heavy});
    }
    return {.title = Text{"Precision and recall of ", "P-R 曲线："} + ranked.rows,
            .caption = {"A lower threshold finds more of the positive rows, but as a rule fewer of "
                        "its alarms are true. Guessing has the precision of the positive class's "
                        "share of the rows.",
                        "降低阈值能找出更多正例，但查准率通常随之下降。"
                        "随机猜测的查准率等于正例所占的比例。"},
            .panels = {panel}};
}

Text name_of(Criterion criterion) {
    if (criterion == Criterion::squared_error) {
        return {"mean squared error", "均方误差"};
    }
    if (criterion == Criterion::error_rate) {
        return {"error rate", "错误率"};
    }
    return criterion == Criterion::log_loss ? Text{"log loss", "对数损失"}
                                            : Text{"balanced log loss", "类别平衡的对数损失"};
}

Figure ridge_figure(const RidgePath& path, bool standardised) {
    const arma::uvec order = arma::sort_index(path.ridges);
    const arma::uvec drawn = order(arma::find(path.ridges(order)));
    const Text name = name_of(path.criterion);
    Panel panel{.title = path.folds == 0
                             ? Text{"leave-one-out on the training rows", "训练样本上的留一法"}
                             : Text{fmt::format("{} folds of the training rows", path.folds),
                                    fmt::format("训练样本上的 {} 折交叉验证", path.folds)},
                .x = {.label = standardised
                                   ? Text{"ridge on standardised columns", "岭系数（属性已标准化）"}
                                   : Text{"ridge in the table's units", "岭系数（属性未标准化）"},
                      .log = true},
                .y = {.label = name,
                      .log = path.errors.min() > 0 && path.errors.max() > 100 * path.errors.min()}};
    panel.line_points(path.ridges(drawn), path.errors(drawn));
    const Text chosen = with_number({"chosen:", "选中："}, path.best());
    if (drawn.n_elem < order.n_elem) {
        panel.horizontal(path.errors(order(0)), {"no ridge", "不加岭系数"});
    }
    if (path.best() > 0) {
        panel.rings({path.best()}, {path.errors.min()}, chosen, {Style::ink});
    }
    return {.title = Text{"The ridge with the least ", "按验证误差选择岭系数："} + name,
            .caption = {"A weak ridge lets the model follow the noise, and a strong one flattens "
                        "it. The least of these errors flatters the model a little, because it was "
                        "chosen for being the least.",
                        "岭系数太小，模型会拟合噪声；太大则欠拟合。"
                        "最小的误差是挑选出来的，因此略偏乐观。"},
            .panels = {panel}};
}

} // namespace melon
