#include <melon/design/row_weights.hpp>
#include <melon/plots/axes.hpp>
#include <melon/plots/models.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon {
namespace {

Panel descent_panel(const std::vector<Iterate>& path, const Goal& goal,
                    const Text& objective_name) {
    arma::vec steps(path.size());
    arma::vec values(path.size());
    for (std::size_t k = 0; k < path.size(); ++k) {
        steps(k) = static_cast<double>(path[k].step);
        values(k) = path[k].value;
    }
    Panel panel{.x = {.label = {"step", "迭代步数"}},
                .y = {.label = Text{"objective ", "目标函数 "} + objective_name,
                      .log = values.min() > 0 && values.max() > 100 * values.min()}};
    panel.line_points(steps, values, {"path", "路径"}, {0});
    if (goal.arbitrary.is_empty() && (!panel.y.log || goal.value > 1e-6 * values.min())) {
        const Text least{fmt::format("{:.6g}", goal.value)};
        panel.horizontal(goal.value, Text{"the least, ", "最小值 "} + least, {1, Stroke::dashed});
    }
    return panel;
}

arma::vec grid_around(const arma::vec& values) {
    const auto [from, to] = range_around(values, 1.0 / 3);
    return arma::linspace(from, to, 33);
}

Panel contour_panel(const Objective& objective, const std::vector<Iterate>& path, const Goal& goal,
                    const std::vector<Text>& coordinates) {
    const bool has_minimum = goal.arbitrary.is_empty();
    arma::vec point = has_minimum ? goal.point : path.back().point;
    arma::mat points(path.size(), coordinates.size());
    for (std::size_t k = 0; k < path.size(); ++k) {
        points.row(k) = path[k].point.t();
    }
    const arma::mat in_view = arma::join_cols(points, point.t());
    const arma::uvec moved =
        arma::stable_sort_index(arma::vec(arma::range(in_view).t()), "descend");
    const arma::uword across = std::min(moved(0), moved(1));
    const arma::uword up = std::max(moved(0), moved(1));
    const arma::vec xs = grid_around(in_view.col(across));
    const arma::vec ys = grid_around(in_view.col(up));

    const arma::mat Z = on_grid(xs, ys, [&](double x, double y) {
        point(across) = x;
        point(up) = y;
        return objective.value(point);
    });
    Panel panel{.x = {.label = coordinates[across]}, .y = {.label = coordinates[up]}};
    if (Z.is_finite()) {
        // The usual levels go too near the minimum for so coarse a grid.
        const arma::vec shares = arma::square(arma::linspace(0.1, 0.95, 10));
        panel.contours(xs, ys, Z, arma::unique(arma::quantile(arma::vectorise(Z), shares)));
    }
    panel.line_points(points.col(across), points.col(up), {"path", "路径"}, {0});
    panel.rings({points(points.n_rows - 1, across)}, {points(points.n_rows - 1, up)},
                {"last step", "终点"}, {Style::ink});
    if (has_minimum) {
        panel.points({goal.point(across)}, {goal.point(up)}, {"minimum", "最小点"}, {1});
    }
    return panel;
}

} // namespace

Figure confusion_figure(const Dataset& data, const arma::mat& confusion, const Text& rows) {
    constexpr arma::uword most_labelled = 15;
    const arma::uword n = confusion.n_rows;
    const Text of = Text{" of ", "："} + name_of(data, data.target);
    Panel panel{
        .x = axis_of_names(data, Text{"predicted class", "预测类别"} + of, data.classes),
        .y = downwards(axis_of_names(data, Text{"true class", "真实类别"} + of, data.classes))};
    std::vector<Text> counts;
    for (arma::uword cell = 0; n <= most_labelled && cell < n * n; ++cell) {
        counts.push_back({count_text(confusion(cell / n, cell % n))});
    }
    panel.cells(arma::normalise(confusion, 1, 1), counts,
                {"share of the true class", "占真实类别的比例"});
    return {.title = Text{"Which classes are taken for which, in ", "混淆矩阵："} + rows,
            .caption = {"The rows, counted by true and predicted class. Every row off the "
                        "diagonal is a mistake.",
                        "按真实类别与预测类别统计的样本数，对角线以外的都是分错的样本。"},
            .panels = {panel}};
}

Figure path_figure(const Objective& objective, const std::vector<Iterate>& path, const Goal& goal,
                   const Text& objective_name, std::vector<Text> coordinates) {
    constexpr std::size_t most_coordinates = 200; // past that, two say little and cost much
    const bool has_minimum = goal.arbitrary.is_empty();
    Figure figure{.title = has_minimum ? Text{"The path of the iteration", "迭代的路径"}
                                       : Text{"A path with no end: the loss has no minimum",
                                              "没有终点的路径：损失没有最小值"},
                  .caption = {"The objective at each step.", "每一步的目标函数值。"},
                  .panels = {descent_panel(path, goal, objective_name)}};
    if (coordinates.size() < 2 || coordinates.size() > most_coordinates) {
        return figure;
    }
    for (const arma::uword j : goal.arbitrary) {
        coordinates[j] = coordinates[j] + Text{" (arbitrary)", "（任意）"};
    }
    figure.panels.push_back(contour_panel(objective, path, goal, coordinates));
    figure.caption = figure.caption + Text{" Beside it, the path over the objective's contours.",
                                           "右图是画在目标函数等高线上的路径。"};
    if (const std::size_t n = coordinates.size(); n > 2) {
        figure.notes.push_back(
            {fmt::format("Right: 2 of {} coefficients. The contours hold the others at {}.", n,
                         has_minimum ? "their best values" : "their last values"),
             fmt::format("右图只画出 {} 个系数中的两个；画等高线时其余系数固定在{}。", n,
                         has_minimum ? "最优值" : "最终值")});
    }
    return figure;
}

} // namespace melon
