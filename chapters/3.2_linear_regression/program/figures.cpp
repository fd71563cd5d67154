#include "figures.hpp"

#include <melon/linear_regression/generalised.hpp>
#include <melon/linear_regression/many_minimisers.hpp>
#include <melon/linear_regression/normal_equations.hpp>
#include <melon/linear_regression/simple_regression.hpp>
#include <melon/plots/axes.hpp>

#include <cmath>

namespace melon::linear_regression {

namespace {

/// The melons, the least-squares line, and the residuals between them.
Panel line_panel(const Melons& melons) {
    const auto& [x, y] = melons;
    const double w = best_slope(x, y);
    const double b = best_intercept(x, y, w);
    const arma::vec ends{0.2, 0.8};
    Panel panel{.x = {{"density x", "密度 x"}}, .y = {{"sugar y", "含糖率 y"}}};
    panel.segments(arma::join_rows(x, y, x, f(x, w, b)), {"residuals", "残差"},
                   {Style::guide, Stroke::solid});
    panel.line(ends, f(ends, w, b), {"least squares", "最小二乘"}, {0});
    panel.points(x, y, {"melons", "西瓜"}, {Style::ink});
    return panel;
}

} // namespace

Figure misses_figure(const Melons& melons) {
    return {{"A line misses each point by its residual", "直线与每个点的差距就是残差"},
            {"The sugar of the 17 melons against their density. Of all lines, this one makes the "
             "sum of the squared grey segments least.",
             "17 个西瓜的含糖率与密度。在所有直线中，这一条使灰色线段的平方和最小。"},
            {"3.3", "3.4"},
            {line_panel(melons)}};
}

Figure line_figure(const Melons& melons) {
    const auto& [x, y] = melons;
    const double other = perpendicular_slope(x, y);
    const arma::vec ends{0.2, 0.8};
    Panel panel = line_panel(melons);
    panel.line(ends, f(ends, other, best_intercept(x, y, other)),
               {"least perpendicular distance", "正交距离最小"}, {1});
    return {{"Least squares measures its misses vertically", "最小二乘沿纵轴方向度量误差"},
            {"The least-squares line makes the sum of the squared grey segments least. The line "
             "that is nearest to the points at right angles is steeper. They cross at the mean.",
             "最小二乘直线使灰色线段的平方和最小；到各点正交距离最小的直线更陡。"
             "两条直线相交于均值点。"},
            {"3.3", "3.4", "3.7", "3.8"},
            {panel}};
}

Panel error_contours(const Melons& data, const arma::vec& ws, const arma::vec& bs) {
    const arma::mat errors =
        on_grid(ws, bs, [&](double w, double b) { return E(data.x, data.y, w, b); });
    Panel panel{.x = {{"slope w", "斜率 w"}, std::pair(ws.min(), ws.max())},
                .y = {{"intercept b", "截距 b"}, std::pair(bs.min(), bs.max())}};
    const arma::vec levels =
        errors.min() + arma::range(errors.as_col()) * arma::logspace(-2.7, -0.2, 7);
    panel.contours(ws, bs, errors, levels, {"contours of E", "E 的等高线"});
    return panel;
}

Figure error_surface_figure(const Melons& melons) {
    const auto& [x, y] = melons;
    const double w = best_slope(x, y);
    const arma::vec ends{-0.9, 1.2};
    Panel panel =
        error_contours(melons, arma::linspace(ends(0), ends(1), 91), arma::linspace(-0.5, 0.8, 91));
    panel.line(ends, {best_intercept(x, y, ends(0)), best_intercept(x, y, ends(1))},
               {"best b for each w, by (3.8)", "每个 w 对应的最优 b，式 (3.8)"}, {0});
    panel.points({w}, {best_intercept(x, y, w)}, {"minimum, by (3.7)", "最小点，式 (3.7)"}, {1});
    return {{"The error is a bowl with one lowest point", "误差曲面是只有一个最低点的碗"},
            {"Contours of E for sugar against density. ∂E/∂b vanishes all along the line, and "
             "∂E/∂w vanishes too at the marked point. The valley is slanted because the densities "
             "are not centred.",
             "含糖率对密度回归时 E 的等高线。直线上处处 ∂E/∂b = 0，标出的点上 ∂E/∂w 也为零。"
             "密度未经中心化，所以谷底是斜的。"},
            {"3.4", "3.5", "3.6"},
            {panel}};
}

Figure projection_figure() {
    const arma::vec x{2, 0.8};
    const arma::vec y{2, 3};
    const arma::vec foot = hat_matrix(x) * y;
    const arma::vec along = 0.2 * arma::normalise(x);
    const arma::vec across = 0.2 * arma::normalise(y - foot);
    const arma::mat corner = arma::join_rows(foot + along, foot + along + across, foot + across);
    Panel panel{.x = {{"sample 1", "样本 1"}, std::pair(-0.5, 4.5)},
                .y = {{"sample 2", "样本 2"}, std::pair(-0.3, 3.4)},
                .equal_scale = true};
    panel.line(x(0) * arma::vec{-0.25, 2.25}, x(1) * arma::vec{-0.25, 2.25},
               {"column space: every Xŵ", "列空间：所有的 Xŵ"}, {Style::guide, Stroke::dashed});
    panel.arrows({{0, 0, y(0), y(1)}}, {"targets y", "目标 y"}, {Style::ink, Stroke::solid});
    panel.arrows({{0, 0, foot(0), foot(1)}}, {"fit Xŵ*", "拟合值 Xŵ*"},
                 {0, Stroke::solid, Weight::heavy});
    panel.arrows({{foot(0), foot(1), y(0), y(1)}}, {"residual", "残差"}, {1});
    panel.line(corner.row(0).t(), corner.row(1).t(), {},
               {Style::ink, Stroke::solid, Weight::light});
    return {
        {"The fit is the projection of y on to the columns", "拟合值是 y 在列空间上的正交投影"},
        {"Two samples and one column, drawn with an axis for each sample. The model can reach only "
         "the dashed line. Its nearest point to y is where the residual meets it at a right angle.",
         "两个样本、一列属性，每个样本对应一个坐标轴。模型只能取到虚线上的点，"
         "其中离 y 最近的点使残差与虚线垂直。"},
        {"3.9", "3.11", "3.12"},
        {panel}};
}

Figure minimisers_figure(const arma::mat& X, const arma::vec& y) {
    const arma::vec shortest = shortest_weights(X, y);
    const arma::vec overall = shortest_overall(X, y);
    const arma::vec along = arma::normalise(arma::null(X).eval().col(0).head(2));
    const arma::vec t{-3, 3};
    const arma::vec angle = arma::linspace(1.5, 3.4, 60);
    const double radius = arma::norm(shortest.head(2));
    arma::mat ridges(3, 0);
    for (const double lambda : {3.0, 0.3, 0.1, 0.03, 0.01, 0.003}) {
        ridges.insert_cols(ridges.n_cols, ridge(X, y, lambda));
    }
    Panel panel{.x = {{"weight of density", "密度的权重"}, std::pair(-3.6, 0.4)},
                .y = {{"weight of sugar", "含糖率的权重"}, std::pair(-0.3, 2.7)},
                .equal_scale = true};
    panel.line(radius * arma::cos(angle), radius * arma::sin(angle), {"equal ‖w‖", "‖w‖ 相等的点"},
               {Style::guide, Stroke::dotted});
    panel.line(shortest(0) + t * along(0), shortest(1) + t * along(1),
               {"all minimisers", "所有最优解"}, {Style::ink, Stroke::solid});
    panel.line_points(ridges.row(0).t(), ridges.row(1).t(),
                      {"ridge, λ from 3 to 0.003", "岭回归，λ 从 3 到 0.003"}, {2});
    panel.points({shortest(0)}, {shortest(1)}, {"least ‖w‖", "‖w‖ 最小"}, {0});
    panel.points({overall(0)}, {overall(1)}, {"least ‖(w; b)‖", "‖(w; b)‖ 最小"}, {1});
    return {{"Two melons cannot decide three coefficients", "两个样本无法确定三个系数"},
            {"Every point of the solid line fits both melons exactly, with a suitable b. As its λ "
             "falls, ridge regression approaches the shortest of them. The pseudo-inverse, which "
             "counts b too, picks another.",
             "配上适当的 b，实线上每一点都能精确拟合这两个瓜。λ 减小时，岭回归趋向其中最短的解；"
             "伪逆把 b 也计入长度，所以选出另一个解。"},
            {"3.11"},
            {panel}};
}

Figure log_linear_figure() {
    const arma::vec x{0.5, 1.5, 2.2, 2.8, 3.3};
    const arma::vec y = arma::exp(x);
    const arma::vec w_hat = log_linear_fit(x, y);
    const arma::vec grid = arma::linspace(0, 3.45, 80);
    Panel panel{.x = {{"attribute x", "属性 x"}, std::pair(0.0, 3.6)},
                .y = {{"y, and y′ = ln y", "y 与 y′ = ln y"}, std::pair(0.0, 32.0)}};
    panel.line(
        grid,
        generalised_model(grid, w_hat.head(1), w_hat(1), [](double z) { return std::exp(z); }),
        {"y = exp(wx + b)"}, {0});
    panel.line(grid, linear_model(grid, w_hat.head(1), w_hat(1)), {"y′ = wx + b"}, {1});
    panel.arrows(arma::join_rows(x, y, x, arma::log(y) + 0.3), {"take the logarithm", "取对数"},
                 {Style::guide, Stroke::dotted});
    panel.points(x, y, {"(xᵢ, yᵢ)"}, {0});
    panel.points(x, arma::log(y), {"(xᵢ, ln yᵢ)"}, {1});
    return {
        {"The logarithm straightens an exponential curve", "取对数把指数曲线变成直线"},
        {"The book's figure 3.1. Points on an exponential curve drop on to a line when y is "
         "replaced by ln y, and least squares can fit a line.",
         "即书中图 3.1。把 y 换成 ln y 后，指数曲线上的点落到一条直线上，于是可以用最小二乘拟合。"},
        {"3.13", "3.14", "3.15"},
        {panel}};
}

} // namespace melon::linear_regression
