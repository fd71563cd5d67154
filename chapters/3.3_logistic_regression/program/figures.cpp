#include "figures.hpp"

#include <melon/design/random.hpp>
#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/sigmoid.hpp>
#include <melon/logistic_regression/stable.hpp>
#include <melon/plots/samples.hpp>

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <limits>

namespace melon::logistic_regression {
namespace {

arma::vec each(arma::vec values, const std::function<double(double)>& f) {
    return values.transform(f);
}

arma::mat one_feature(const arma::vec& x) {
    return arma::join_rows(x, arma::ones(x.n_elem));
}

Axis score_axis() {
    return {.label = {"score z = wᵀx + b", "线性输出 z = wᵀx + b"}};
}

} // namespace

Figure sigmoid_figure() {
    const arma::vec z = arma::linspace(-10, 10, 201);
    Panel panel{.x = score_axis(),
                .y = {.label = {"output y", "输出 y"}, .range = {{-0.05, 1.05}}}};
    panel.vertical(0);
    panel.line(z, each(z, sigmoid), {"logistic function (3.17)", "对数几率函数 (3.17)"}, {0});
    panel.segments(
        {{-10, unit_step(-10), 0, unit_step(-10)}, {0, unit_step(10), 10, unit_step(10)}},
        {"unit step (3.16)", "单位阶跃函数 (3.16)"}, {1, Stroke::dashed, Weight::heavy});
    panel.points({0.0}, {unit_step(0)}, {}, {1});
    return {.title = {"The logistic function is a smooth unit step", "单位阶跃函数与对数几率函数"},
            .caption = {"The book's figure 3.2. Both functions are 0.5 at z = 0 and agree far from "
                        "it, but only the logistic function has a slope to learn from.",
                        "书中图 3.2。两个函数在 z = 0 处都等于 0.5，远离 0 时也几乎一致，"
                        "但只有对数几率函数具有可供学习的斜率。"},
            .equations = {"3.16", "3.17", "3.18"},
            .panels = {panel}};
}

Figure weight_figure() {
    const auto at = [](double w) -> Snapshot {
        const arma::vec x = arma::linspace(-4, 4, 121);
        const auto curve = [&](double weight) {
            return each(x, [=](double feature) { return output({feature}, {weight}, 0); });
        };
        const double at_one = output({1.0}, {w}, 0);
        Panel panel{.x = {.label = {"feature x", "属性 x"}},
                    .y = {.label = {"output y", "输出 y"}, .range = {{-0.05, 1.05}}}};
        panel.line(x, curve(1), {"with w = 1", "w = 1 时"}, {Style::guide, Stroke::dashed});
        panel.line(x, curve(w), {"the model (3.18)", "模型 (3.18)"}, {0});
        panel.points({1.0}, {at_one}, {}, {0, {}, Weight::heavy});
        return {{panel},
                {fmt::format("At x = 1 the output is {:.3f}", at_one),
                 fmt::format("x = 1 处的输出为 {:.3f}", at_one)}};
    };
    return {
        .title = {"The weight sets how steep the curve is", "权重决定曲线有多陡"},
        .caption = {"The model with one feature and b = 0. A large weight brings it near to the "
                    "unit step, and a negative one mirrors it. With w = 0 it ignores x.",
                    "只有一个属性且 b = 0 的模型。权重越大，曲线越接近单位阶跃函数；"
                    "权重为负时曲线左右翻转；w = 0 时输出与 x 无关。"},
        .equations = {"3.18"},
        .slider = Slider{{"weight w", "权重 w"}, arma::regspace(-12, 12) / 2, 3, at}};
}

Figure odds_figure() {
    const arma::vec y = arma::linspace(0.005, 0.995, 199);
    const arma::vec marked{0.2, 0.5, 0.8};
    const auto panel_of = [&](double (*f)(double), Axis axis) {
        Panel panel{.x = {.label = {"probability y of class 1", "正例的概率 y"}, .range = {{0, 1}}},
                    .y = std::move(axis)};
        panel.horizontal(0);
        panel.line(y, each(y, f), {}, {0});
        panel.points(marked, each(marked, f), {}, {1});
        for (const double at : marked) {
            panel.text(at, f(at) + 0.55, {fmt::format("{:.3g}", f(at))}, Align::right);
        }
        return panel;
    };
    return {
        .title = {"The logarithm makes the odds symmetric", "取对数使几率变得对称"},
        .caption = {"The probabilities 0.2 and 0.8 mirror each other. Their odds do not, but their "
                    "log odds do, and those cover the whole line, as a linear model's scores do.",
                    "概率 0.2 与 0.8 互为镜像。它们的几率并不对称，对数几率却是对称的，"
                    "而且像线性模型的输出一样取遍全体实数。"},
        .equations = {"3.19", "3.20", "3.21"},
        .panels = {
            panel_of(odds, {.label = {"odds y/(1 − y)", "几率 y/(1 − y)"}, .range = {{0, 10}}}),
            panel_of(log_odds, {.label = {"log odds ln(y/(1 − y))", "对数几率 ln(y/(1 − y))"},
                                .range = {{-5, 5}}})}};
}

Figure posterior_figure() {
    const arma::vec x = arma::linspace(-4, 4, 161);
    const arma::vec beta = beta_of_gaussians({-1.0}, {1.0}, arma::eye(1, 1), 0.5);
    Panel panel{.x = {.label = {"feature x", "属性 x"}},
                .y = {.label = {"density, or probability", "密度或概率"}}};
    panel.line(x, arma::normpdf(x, -1.0, 1.0), {"density of class 0", "反例的密度"});
    panel.line(x, arma::normpdf(x, 1.0, 1.0), {"density of class 1", "正例的密度"});
    panel.line(x, p1(one_feature(x), beta), {"p(y = 1 | x)"},
               {Style::ink, Stroke::solid, Weight::heavy});
    panel.line(x, p0(one_feature(x), beta), {"p(y = 0 | x)"}, {Style::guide, Stroke::dotted});
    return {.title = {"Two normal classes give exactly a sigmoid",
                      "两个正态类别的后验概率恰是 Sigmoid 函数"},
            .caption = {"Two equally common normal classes with one variance. At each x, class 1's "
                        "share of the two densities is the logistic function of a linear score.",
                        "两个类别先验相等，服从方差相同的正态分布。在每个 x 处，"
                        "正例密度所占的比例恰是某个线性函数的对数几率函数值。"},
            .equations = {"3.22", "3.23", "3.24"},
            .panels = {panel}};
}

Figure underflow_figure(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    const auto on_copies = [&](auto* f, double rows) {
        const arma::uword copies = static_cast<arma::uword>(rows) / X.n_rows;
        return f(arma::repmat(X, copies, 1), arma::repmat(y, copies, 1), beta);
    };
    const arma::vec m = static_cast<double>(X.n_rows) * arma::regspace(4, 4, 140);
    const arma::vec by_product =
        arma::log(each(m, [&](double rows) { return on_copies(likelihood, rows); }));
    Panel panel{.x = {.label = {"number of samples m", "样本数 m"}},
                .y = {.label = {"log-likelihood", "对数似然"}}};
    panel.line(m, each(m, [&](double rows) { return on_copies(log_likelihood, rows); }),
               {"sum of the logarithms (3.25)", "对数之和 (3.25)"});
    panel.points(m, by_product, {"logarithm of the product", "乘积的对数"});
    panel.horizontal(std::log(std::numeric_limits<double>::denorm_min()),
                     {"the smallest double", "最小的双精度数"});
    return {
        .title = {"The product of the probabilities underflows", "概率的连乘会下溢"},
        .caption =
            {"The likelihood of ever more copies of the 17 melons. The points end where the "
             "product becomes exactly 0; the sum of the logarithms goes on.",
             "把 17 个西瓜不断复制后的似然。连乘积变成 0 之后散点就消失了，而对数之和不受影响。"},
        .equations = {"3.25", "3.26"},
        .panels = {panel}};
}

Figure loss_figure() {
    const arma::vec z = arma::linspace(-5, 5, 101);
    Panel panel{.x = score_axis(),
                .y = {.label = {"the sample's term of (3.27)", "该样本在 (3.27) 中的一项"}}};
    panel.vertical(0);
    for (const double y : {0.0, 1.0}) {
        panel.line(z, each(z, [&](double score) { return loss(arma::ones(1, 1), {y}, {score}); }),
                   {fmt::format("label y = {}", y), fmt::format("标记 y = {}", y)});
    }
    return {
        .title = {"What one sample costs", "单个样本的损失"},
        .caption =
            {"A sample on the boundary costs ln 2. On the correct side the cost fades but never "
             "reaches 0; on the wrong side it grows in a straight line. Both curves are convex.",
             "位于分类边界上的样本损失为 ln 2。在正确一侧损失趋于 0 但永远达不到 0，"
             "在错误一侧则近似线性增长。两条曲线都是凸的。"},
        .equations = {"3.27"},
        .panels = {panel}};
}

Figure boundary_figure(const Dataset& data, const arma::vec& beta) {
    Panel panel = class_scatter(data, {0, 1});
    const arma::mat X = data.design.with_constant().matrix();
    const arma::vec ends{X.col(0).min() - 0.03, X.col(0).max() + 0.03};
    for (const auto& [p, stroke] :
         {std::pair{0.75, Stroke::dashed}, {0.5, Stroke::solid}, {0.25, Stroke::dotted}}) {
        panel.line(ends, (score_for(p) - beta(2) - beta(0) * ends) / beta(1),
                   {fmt::format("p₁ = {}", p)}, {Style::ink, stroke});
    }
    const arma::mat missed = X.rows(arma::find(p_of_label(X, data.is_positive(), beta) < 0.5));
    panel.rings(missed.col(0), missed.col(1), {"misclassified", "分错的样本"}, {Style::guide});
    return {.title = {"The most likely model of the melons", "西瓜数据集 3.0α 上的对数几率回归"},
            .caption =
                {"Lines of equal probability of a good melon are straight and parallel. The solid "
                 "one is the boundary, and the ringed melons are on its wrong side.",
                 "好瓜概率相等的点连成互相平行的直线。实线是分类边界，带圈的西瓜落在错误的一侧。"},
            .equations = {"3.23", "3.28"},
            .panels = {panel}};
}

Figure separation_figure() {
    const arma::mat X = one_feature({-2, -1.2, -0.5, 0.5, 1.2, 2});
    const arma::vec apart{0, 0, 0, 1, 1, 1};
    const arma::vec mixed{0, 0, 1, 0, 1, 1};

    const arma::vec x = arma::linspace(-2.5, 2.5, 201);
    Panel curves{.x = {.label = {"feature x", "属性 x"}}, .y = {.label = {"p(y = 1 | x)"}}};
    for (const double w : {1.0, 3.0, 12.0}) {
        curves.line(x, p1(one_feature(x), {w, 0}), {fmt::format("w = {}", w)});
    }
    curves.points(X.col(0), apart, {"samples", "样本"}, {Style::ink});

    const arma::vec w = arma::linspace(0, 6, 121);
    const auto loss_for = [&](const arma::vec& y) {
        return each(w, [&](double at) { return loss(X, y, {at, 0}); });
    };
    Panel losses{.x = {.label = {"weight w", "权重 w"}}, .y = {.label = {"loss ℓ", "损失 ℓ"}}};
    losses.line(w, loss_for(apart), {"separated", "完全分离"}, {3, Stroke::solid});
    losses.line(w, loss_for(apart) + 0.1 * arma::square(w) / 2,
                {"with a ridge of 0.1", "岭系数取 0.1"}, {4, Stroke::dashed});
    losses.line(w, loss_for(mixed), {"two labels swapped", "交换两个标记"},
                {Style::ink, Stroke::dotted});
    return {.title = {"On separated classes a steeper curve is always better",
                      "类别可分时，曲线越陡损失越小"},
            .caption = {"Left: six separated samples, and three ever better models. Right: their "
                        "loss falls for ever, so it has no minimiser. A ridge restores one, and so "
                        "does swapping the middle two labels.",
                        "左：六个完全分离的样本，以及三个越来越好的模型。右：损失一直下降，"
                        "没有极小点。加上岭正则化项，或交换中间两个样本的标记，极小点就重新出现。"},
            .equations = {"3.27", "3.28"},
            .panels = {curves, losses}};
}

Figure scores_figure(const Dataset& data, const arma::vec& scores, double threshold) {
    const Text positive = statement_of(data, data.positive.value_or(1));
    Panel panel{
        .x = score_axis(),
        .y = {
            .label = Text{"probability of ", "“"} + positive + Text{"", "”的概率"},
            .range = {{-0.18, 1.18}},
            .ticks = {{0, {"0"}}, {0.25, {"0.25"}}, {0.5, {"0.5"}}, {0.75, {"0.75"}}, {1, {"1"}}}}};
    // Spread outwards, the rows show how dense they are, and leave the curve its room.
    const arma::vec y = data.is_positive();
    add_classes(panel, data, scores, y + 0.14 * (2 * y - 1) % Random().uniform(y.n_elem, 1));
    // However far the scores reach, the bend needs points of its own.
    const arma::vec z = arma::sort(arma::join_cols(
        arma::linspace(-5, 5, 101), arma::linspace(scores.min(), scores.max(), 101)));
    panel.line(z, logistic(z), {"the model (3.23)", "模型 (3.23)"}, {Style::ink, Stroke::solid});
    if (threshold > 0 && threshold < 1) {
        panel.vertical(log_odds(threshold), {"threshold", "阈值"});
    }
    return {
        .title = {"All the features folded into one score", "把所有属性合成一个线性输出"},
        .caption =
            {"Each row stands at its score, above 1 if it is positive and below 0 if not. Rows to "
             "the right of the threshold are predicted to be positive.",
             "每个样本画在它的线性输出处，正例在 1 的上方，反例在 0 "
             "的下方。阈值右侧的样本被预测为正例。"},
        .equations = {"3.18", "3.23"},
        .panels = {panel},
        .notes = {about_rows(data)}};
}

} // namespace melon::logistic_regression
