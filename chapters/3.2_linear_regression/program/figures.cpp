#include "figures.hpp"

#include <melon/linear_regression/generalised.hpp>
#include <melon/linear_regression/many_minimisers.hpp>
#include <melon/linear_regression/normal_equations.hpp>
#include <melon/linear_regression/simple_regression.hpp>
#include <melon/plots/axes.hpp>

#include <fmt/format.h>

#include <cmath>

namespace melon::linear_regression {

namespace {

/// The melons, a line, and the residuals between them.
Panel line_panel(const Melons& melons, double w, double b, Text label) {
    const auto& [x, y] = melons;
    const arma::vec ends{0.2, 0.8};
    Panel panel{.x = {{"density x", "密度 x"}}, .y = {{"sugar y", "含糖率 y"}}};
    panel.segments(arma::join_rows(x, y, x, f(x, w, b)), {"residuals", "残差"},
                   {Style::guide, Stroke::solid});
    panel.line(ends, f(ends, w, b), std::move(label), {0});
    panel.points(x, y, {"melons", "西瓜"}, {Style::ink});
    return panel;
}

Panel best_line_panel(const Melons& melons) {
    const double w = best_slope(melons.x, melons.y);
    return line_panel(melons, w, best_intercept(melons.x, melons.y, w),
                      {"least squares", "最小二乘"});
}

enum class Moved { slope, intercept };

/// The line beside E, as one coefficient moves. The other stays at 0.14, which is near its best.
Slider line_slider(const Melons& melons, Moved moved, const arma::vec& values, double still) {
    const bool slope = moved == Moved::slope;
    const Text quantity = slope ? Text{"slope w", "斜率 w"} : Text{"intercept b", "截距 b"};
    const auto line_at = [slope](double value) {
        return slope ? std::pair(value, 0.14) : std::pair(0.14, value);
    };
    const auto error_at = [=](double value) {
        const auto [w, b] = line_at(value);
        return E(melons.x, melons.y, w, b);
    };
    const arma::vec grid = arma::linspace(values.min(), values.max(), 61);
    Panel parabola{.x = {quantity, range_around(values, 0.05)},
                   .y = {{"error E (3.4)", "误差 E (3.4)"}, std::pair(0.0, 1.2)}};
    parabola.line(grid, arma::vec(grid).transform(error_at), {}, {Style::ink, Stroke::solid});
    const auto at = [=](double value) -> Snapshot {
        const auto [w, b] = line_at(value);
        const double error = error_at(value);
        const double derivative = (slope ? dE_dw : dE_db)(melons.x, melons.y, w, b);
        Panel line = line_panel(melons, w, b, {"f(x) = wx + b"});
        line.y.range = {-0.1, 0.6};
        Panel errors = parabola;
        const arma::vec reach = arma::range(values) * arma::vec{-0.2, 0.2};
        errors.line(value + reach, error + derivative * reach, {"tangent", "切线"}, {1});
        errors.points({value}, {error}, {"this line", "当前的直线"}, {0, {}, Weight::heavy});
        return {{line, errors},
                {fmt::format("E = {:.3f}, ∂E/∂{} = {:.3f}", error, slope ? 'w' : 'b', derivative)}};
    };
    return {quantity, values, still, at};
}

} // namespace

Figure misses_figure(const Melons& melons) {
    return {{"A line misses each point by its residual", "直线与每个点的差距就是残差"},
            {"The sugar of the 17 melons against their density. Of all lines, this one makes the "
             "sum of the squared grey segments least.",
             "17 个西瓜的含糖率与密度。在所有直线中，这一条使灰色线段的平方和最小。"},
            {"3.3", "3.4"},
            {best_line_panel(melons)}};
}

Figure slope_figure(const Melons& melons) {
    return {.title = {"Turning the line moves E along a parabola", "转动直线时，E 沿抛物线变化"},
            .caption = {"The intercept is held at b = 0.14. The tangent has the slope ∂E/∂w of "
                        "(3.5). It is level where the squared residuals have their least sum.",
                        "截距固定为 b = 0.14。切线的斜率就是式 (3.5) 的 ∂E/∂w；"
                        "残差平方和最小时，切线是水平的。"},
            .equations = {"3.4", "3.5"},
            .slider = line_slider(melons, Moved::slope, arma::regspace(-26, 4, 54) / 100, 0.38)};
}

Figure intercept_figure(const Melons& melons) {
    return {
        .title = {"Lifting the line moves E along a parabola too", "平移直线时，E 也沿抛物线变化"},
        .caption = {"The slope is held at w = 0.14. The tangent has the slope ∂E/∂b of (3.6). "
                    "It is level where the residuals above and below the line cancel.",
                    "斜率固定为 w = 0.14。切线的斜率就是式 (3.6) 的 ∂E/∂b；"
                    "直线上下的残差正好抵消时，切线是水平的。"},
        .equations = {"3.4", "3.6"},
        .slider = line_slider(melons, Moved::intercept, arma::regspace(-6, 2, 34) / 100, 0.02)};
}

Figure line_figure(const Melons& melons) {
    const auto& [x, y] = melons;
    const double other = perpendicular_slope(x, y);
    const arma::vec ends{0.2, 0.8};
    Panel panel = best_line_panel(melons);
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
    const arma::vec lambdas = round_steps(0.001, 5);
    arma::mat ridges(3, 0);
    for (const double lambda : lambdas) {
        ridges.insert_cols(ridges.n_cols, ridge(X, y, lambda));
    }
    Panel panel{.x = {{"weight of density", "密度的权重"}, std::pair(-3.6, 0.4)},
                .y = {{"weight of sugar", "含糖率的权重"}, std::pair(-0.3, 2.7)},
                .equal_scale = true};
    panel.line(radius * arma::cos(angle), radius * arma::sin(angle), {"equal ‖w‖", "‖w‖ 相等的点"},
               {Style::guide, Stroke::dotted});
    panel.line(shortest(0) + t * along(0), shortest(1) + t * along(1),
               {"all minimisers", "所有最优解"}, {Style::ink, Stroke::solid});
    panel.line(ridges.row(0).t(), ridges.row(1).t(), {}, {2, Stroke::solid, Weight::light});
    panel.points({shortest(0)}, {shortest(1)}, {"least ‖w‖", "‖w‖ 最小"}, {0});
    panel.points({overall(0)}, {overall(1)}, {"least ‖(w; b)‖", "‖(w; b)‖ 最小"}, {1});
    const auto at = [=](double lambda) -> Snapshot {
        const arma::vec w_hat = ridge(X, y, lambda);
        Panel frame = panel;
        frame.points({w_hat(0)}, {w_hat(1)}, {"ridge", "岭回归"}, {2, {}, Weight::heavy});
        return {
            {frame},
            {fmt::format("E = {:.4f}, ‖w‖ = {:.3f}", E(X, y, w_hat), arma::norm(w_hat.head(2)))}};
    };
    return {
        .title = {"Two melons cannot decide three coefficients", "两个样本无法确定三个系数"},
        .caption = {"Every point of the steep line fits both melons exactly, with a suitable b. "
                    "As its λ falls, ridge regression follows the thin line to the shortest of "
                    "them. The pseudo-inverse, which counts b too, picks another.",
                    "配上适当的 b，较陡的直线上每一点都能精确拟合这两个瓜。λ 减小时，"
                    "岭回归沿细线趋向其中最短的解；伪逆把 b 也计入长度，所以选出另一个解。"},
        .equations = {"3.11"},
        .slider = Slider{{"ridge λ", "岭系数 λ"}, lambdas, 0.02, at}};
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
