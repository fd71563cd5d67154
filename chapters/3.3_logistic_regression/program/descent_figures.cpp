#include "descent_figures.hpp"

#include <melon/plots/axes.hpp>

#include <algorithm>

namespace melon::logistic_regression {
namespace {

/// A row for each of the first iterates: its step, its loss, and its coefficients.
arma::mat tabulated(const Path& path, std::size_t most) {
    arma::mat rows(std::min(path.size(), most + 1), 2 + path.front().point.n_elem);
    for (arma::uword k = 0; k < rows.n_rows; ++k) {
        rows.row(k) =
            arma::join_cols(arma::vec{static_cast<double>(k), path[k].value}, path[k].point).t();
    }
    return rows;
}

Panel loss_by_step() {
    return {.x = {.label = {"step", "迭代步数"}}, .y = {.label = {"loss ℓ", "损失 ℓ"}}};
}

} // namespace

Text method_name(Method method) {
    if (method == Method::gradient_descent) {
        return {"gradient descent", "梯度下降法"};
    }
    return method == Method::bfgs ? Text{"BFGS"} : Text{"Newton", "牛顿法"};
}

Figure learning_rate_figure(const std::vector<NamedPath>& paths) {
    Panel panel = loss_by_step();
    for (const auto& [name, path] : paths) {
        const arma::mat steps = tabulated(path, 150);
        panel.line(steps.col(0), steps.col(1), name);
    }
    return {.title = {"Too small a rate crawls, and too large a one bounces",
                      "学习率太小则缓慢，太大则振荡"},
            .caption = {"Gradient descent on the melons with fixed learning rates. Above 2/λ, "
                        "where λ is the Hessian's largest eigenvalue, the steps jump from one side "
                        "of the valley to the other, and the loss stays above its minimum.",
                        "在西瓜数据上以固定学习率做梯度下降。"
                        "学习率超过 2/λ（λ 是 Hessian 矩阵的最大特征值）时，"
                        "迭代点在山谷两侧来回跳动，损失始终降不到最小值。"},
            .equations = {"3.30"},
            .panels = {panel}};
}

Figure overshoot_figure(const Objective& loss, const Path& full, const Path& damped) {
    const Iterate& start = full.front();
    const arma::vec delta = full[1].point - start.point;
    const arma::vec t = arma::linspace(0, 1.1, 111);
    arma::vec along = t;
    along.transform([&](double share) { return loss.value(start.point + share * delta); });
    const double curvature = arma::dot(delta, loss.hessian(start.point) * delta);
    const arma::vec parabola =
        start.value + t * arma::dot(start.gradient, delta) + arma::square(t) * curvature / 2;

    Panel line = loss_by_step();
    line.x.label = {"share of the first Newton step", "占第一个牛顿步的比例"};
    line.line(t, along, {"the loss", "损失"}, {Style::ink, Stroke::solid});
    line.line(t, parabola, {"Newton's parabola", "二阶泰勒近似"}, {Style::guide, Stroke::dashed});
    line.points({1.0}, {full[1].value}, {}, {1});
    line.points({arma::norm(damped[1].point - start.point) / arma::norm(delta)}, {damped[1].value},
                {}, {0});

    Panel steps = loss_by_step();
    steps.y.log = true;
    const arma::mat safe = tabulated(damped, 6);
    const arma::mat wild = tabulated(full, 6);
    steps.line_points(safe.col(0), safe.col(1), {"line search", "线搜索"}, {0});
    steps.line_points(wild.col(0), wild.col(1), {"full steps (3.29)", "完整步长 (3.29)"}, {1});
    return {.title = {"Far from the minimum a full Newton step overshoots",
                      "远离极小点时，完整的牛顿步会冲过头"},
            .caption = {"From β = (2, 2, 2) on the melons. Left: the parabola is too flat, and its "
                        "bottom lies far up the other side of the loss. The triangle is the full "
                        "step, and the dot the shortened one. Right: full steps run "
                        "away, and shortened ones arrive.",
                        "在西瓜数据上从 β = (2, 2, 2) 出发。左：抛物线过于平坦，"
                        "它的最低点远在损失曲线的另一侧；三角形是完整的一步，圆点是缩短后的一步。"
                        "右：完整步长导致发散，缩短步长则收敛。"},
            .equations = {"3.29"},
            .panels = {line, steps}};
}

Figure paths_figure(const Objective& loss, const std::vector<NamedPath>& paths) {
    arma::mat all;
    for (const NamedPath& named : paths) {
        all = arma::join_cols(all, tabulated(named.path, 40));
    }
    const arma::vec w = arma::linspace(all.col(2).min() - 1, all.col(2).max() + 4, 50);
    const arma::vec b = arma::linspace(all.col(3).min() - 1, all.col(3).max() + 0.4, 50);
    const arma::mat heights = on_grid(w, b, [&](double x, double y) { return loss.value({x, y}); });
    Panel panel{.x = {.label = {"weight w of sugar", "含糖率的权重 w"}},
                .y = {.label = {"intercept b", "截距 b"}}};
    panel.contours(w, b, heights, heights.min() + arma::vec{0.1, 0.4, 1, 2, 4, 7, 11, 16});
    for (const auto& [name, path] : paths) {
        const arma::mat steps = tabulated(path, 40);
        panel.line_points(steps.col(2), steps.col(3), name);
    }
    return {
        .title = {"Three ways down the same valley", "三种方法走下同一个山谷"},
        .caption = {"Contours of the loss for sugar alone, and at most 40 steps of each method. "
                    "Gradient descent zigzags across the valley, BFGS soon learns its shape, and "
                    "Newton's method knows it from the start.",
                    "只用含糖率时损失的等高线，以及每种方法的至多 40 步。梯度下降在山谷中曲折前进，"
                    "BFGS 很快学到山谷的形状，牛顿法则一开始就知道。"},
        .equations = {"3.28", "3.29", "3.30"},
        .panels = {panel}};
}

Figure convergence_figure(const std::vector<NamedPath>& paths, double best) {
    Panel panel = loss_by_step();
    panel.y = {.label = {"ℓ above its minimum", "ℓ 与最小值之差"}, .log = true};
    for (const auto& [name, path] : paths) {
        const arma::mat steps =
            tabulated(path, std::min<std::size_t>(steps_to_arrive(path, best), 40));
        const arma::mat visible = steps.rows(arma::find(steps.col(1) - best > 1e-14));
        panel.line_points(visible.col(0), visible.col(1) - best, name);
    }
    return {.title = {"Curvature buys digits", "利用曲率可以迅速获得精度"},
            .caption =
                {"The melons, from β = 0. A fixed rate gains the same small share at every step. "
                 "Newton's method doubles its digits, and BFGS speeds up as it learns the Hessian.",
                 "在西瓜数据上从 β = 0 出发。固定学习率每步只前进相同的一小部分；"
                 "牛顿法每步使有效位数加倍；BFGS 随着对 Hessian 矩阵的估计变准而加速。"},
            .equations = {"3.29", "3.30", "3.31"},
            .panels = {panel}};
}

Figure cost_figure(const arma::vec& d, const std::vector<Method>& methods, const arma::mat& work) {
    Panel panel{.x = {.label = {"number of features d", "属性数 d"}, .log = true},
                .y = {.label = {"multiplications to converge", "收敛所需的乘法次数"}, .log = true}};
    for (const double features : d) {
        panel.x.ticks.emplace_back(features, Text{std::to_string(static_cast<int>(features))});
    }
    for (arma::uword k = 0; k < methods.size(); ++k) {
        panel.line_points(d, work.col(k), method_name(methods[k]));
    }
    return {
        .title = {"Newton's few steps grow dear with many features",
                  "属性很多时，牛顿法的每一步都很昂贵"},
        .caption =
            {"Steps times the multiplications in each, on made-up tables of correlated features. "
             "The Hessian's cost grows with the square of d, and a gradient's only with d.",
             "在属性相关的人造数据上，迭代步数乘以每步的乘法次数。"
             "Hessian 矩阵的代价随 d 的平方增长，梯度的代价只随 d 线性增长。"},
        .equations = {"3.31"},
        .panels = {panel}};
}

} // namespace melon::logistic_regression
