#include "descent_figures.hpp"

#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/newton.hpp>
#include <melon/plots/axes.hpp>

#include <fmt/format.h>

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

/// The contours of a loss in the weight of sugar and the intercept, around all of these paths.
Panel valley_around(const Objective& loss, const std::vector<NamedPath>& paths) {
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
    return panel;
}

/// The title and the caption of a method's steps.
Figure about_steps(Method method) {
    if (method == Method::gradient_descent) {
        return {{"Gradient descent, step by step", "梯度下降法的每一步"},
                {"The melons by their sugar alone, at a fixed rate. The first steps cross the "
                 "valley of the loss from side to side, and hundreds more creep along its floor.",
                 "只用含糖率，学习率固定。最初几步在损失的山谷两侧来回跨越，"
                 "之后还要沿谷底缓慢前进数百步。"},
                {"3.30"}};
    }
    if (method == Method::newton) {
        return {{"Newton's method, step by step", "牛顿法的每一步"},
                {"The melons by their sugar alone. The Hessian tells the method which way the "
                 "valley runs, so a few steps bring the curve on to the most likely one.",
                 "只用含糖率。Hessian "
                 "矩阵给出了山谷的走向，所以只需几步，曲线就与极大似然的曲线重合。"},
                {"3.29", "3.31"}};
    }
    return {
        {"BFGS, step by step", "BFGS 的每一步"},
        {"The melons by their sugar alone. The first step is one of gradient descent. The "
         "later ones use what the gradients have shown of the valley, and follow it.",
         "只用含糖率。第一步与梯度下降法相同；之后的各步利用梯度所反映的山谷形状，沿谷底前进。"},
        {"3.28"}};
}

} // namespace

Text method_name(Method method) {
    if (method == Method::gradient_descent) {
        return {"gradient descent", "梯度下降法"};
    }
    return method == Method::bfgs ? Text{"BFGS"} : Text{"Newton", "牛顿法"};
}

Figure learning_rate_figure(const arma::mat& X, const arma::vec& y, const Fit& best) {
    constexpr std::size_t steps = 100;
    const auto path_at = [=](double rate) {
        return path_of(Method::gradient_descent, X, y, {.max_steps = steps, .learning_rate = rate});
    };
    const Text quantity{"learning rate η", "学习率 η"};
    const arma::vec rates = arma::regspace(3, 3, 63) / 100;
    Panel by_step = loss_by_step();
    by_step.y.range = {8, 1.03 * tabulated(path_at(rates.max()), steps).col(1).max()};
    by_step.horizontal(best.loss, {"minimum", "最小值"});
    Panel by_rate{
        .x = {quantity},
        .y = {{fmt::format("ℓ after {} steps", steps), fmt::format("{} 步之后的 ℓ", steps)}}};
    by_rate.horizontal(best.loss);
    by_rate.line(
        rates, arma::vec(rates).transform([&](double rate) { return path_at(rate).back().value; }),
        {}, {Style::ink, Stroke::solid});
    by_rate.vertical(largest_stable_rate(X, best.beta()), {"2/λ"}, {1, Stroke::dashed});
    const auto at = [=](double rate) -> Snapshot {
        const Path path = path_at(rate);
        const arma::mat rows = tabulated(path, steps);
        const double last = path.back().value;
        Snapshot frame{{by_step, by_rate},
                       {fmt::format("After {} steps, ℓ = {:.3f}", path.back().step, last),
                        fmt::format("{} 步之后 ℓ = {:.3f}", path.back().step, last)}};
        frame.panels[0].line(rows.col(0), rows.col(1), {}, {0});
        frame.panels[1].points({rate}, {last}, {"this rate", "当前的学习率"},
                               {0, {}, Weight::heavy});
        return frame;
    };
    return {.title = {"Too small a rate crawls, and too large a one bounces",
                      "学习率太小则缓慢，太大则振荡"},
            .caption = {"Gradient descent on the melons with fixed learning rates. Above 2/λ, "
                        "where λ is the Hessian's largest eigenvalue, the steps jump from one side "
                        "of the valley to the other, and the loss stays above its minimum.",
                        "在西瓜数据上以固定学习率做梯度下降。"
                        "学习率超过 2/λ（λ 是 Hessian 矩阵的最大特征值）时，"
                        "迭代点在山谷两侧来回跳动，损失始终降不到最小值。"},
            .equations = {"3.30"},
            .slider = Slider{quantity, rates, 0.6, at}};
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
    Panel panel = valley_around(loss, paths);
    for (const auto& [name, method, path] : paths) {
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

Figure steps_figure(const arma::mat& X, const arma::vec& y, const std::vector<NamedPath>& paths,
                    Method method) {
    const Path& path = std::ranges::find(paths, method, &NamedPath::method)->path;
    const Iterate& best = std::ranges::find(paths, Method::newton, &NamedPath::method)->path.back();
    Panel valley = valley_around(printed_loss(X, y), paths);
    valley.points({best.point(0)}, {best.point(1)}, {"minimum", "极小点"}, {1});

    const arma::mat grid = arma::join_rows(arma::linspace(0, 0.5, 51), arma::ones(51));
    Panel melons{.x = {{"sugar x", "含糖率 x"}}, .y = {{"p(y = 1 | x)"}}};
    melons.points(X.col(0), y, {"melons", "西瓜"}, {Style::ink});
    melons.line(grid.col(0), p1(grid, best.point), {"at the minimum", "极小点处的模型"}, {1});

    static constexpr std::size_t each_until = 15; // after that, ever fewer steps get a frame
    const auto at = [=, least = best.value](double step) -> Snapshot {
        const Iterate& here = path.at(static_cast<std::size_t>(step));
        const arma::mat rows = tabulated(path, here.step);
        Snapshot frame{{valley, melons},
                       {fmt::format("ℓ = {:.6f}, and its minimum is {:.6f}", here.value, least),
                        fmt::format("ℓ = {:.6f}，最小值为 {:.6f}", here.value, least)}};
        frame.panels[0].line(rows.col(2), rows.col(3), {"path", "路径"}, {0});
        const arma::mat first = tabulated(path, std::min(here.step, each_until));
        frame.panels[0].points(first.col(2), first.col(3), {}, {0, {}, Weight::light});
        frame.panels[0].points({here.point(0)}, {here.point(1)}, {}, {0, {}, Weight::heavy});
        frame.panels[1].line(grid.col(0), p1(grid, here.point), {"at this step", "当前的模型"},
                             {0});
        return frame;
    };
    const auto last =
        static_cast<double>(std::min(steps_to_arrive(path, best.value), path.size() - 1));
    const arma::vec steps = arma::join_cols(arma::regspace(0, each_until), round_steps(20, 1000));
    Figure figure = about_steps(method);
    figure.slider = {{"steps taken", "已迭代的步数"},
                     steps(arma::find(steps <= last)),
                     std::floor(std::min<double>((last - 1) / 2, each_until)),
                     at};
    return figure;
}

Figure convergence_figure(const std::vector<NamedPath>& paths, double best) {
    Panel panel = loss_by_step();
    panel.y = {.label = {"ℓ above its minimum", "ℓ 与最小值之差"}, .log = true};
    for (const auto& [name, method, path] : paths) {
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
