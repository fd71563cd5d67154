#include <melon/design/row_weights.hpp>
#include <melon/plots/axes.hpp>
#include <melon/plots/models.hpp>

#include <algorithm>

namespace melon {
namespace {

Panel descent_panel(const std::vector<Iterate>& path, const Text& objective_name) {
    arma::vec steps(path.size());
    arma::vec values(path.size());
    for (std::size_t k = 0; k < path.size(); ++k) {
        steps(k) = static_cast<double>(path[k].step);
        values(k) = path[k].value;
    }
    Panel panel{.x = {.label = {"step", "迭代步数"}},
                .y = {.label = objective_name,
                      .log = values.min() > 0 && values.max() > 100 * values.min()}};
    panel.line_points(steps, values);
    return panel;
}

arma::vec grid_around(const arma::vec& values) {
    const auto [from, to] = range_around(values, 1.0 / 3);
    return arma::linspace(from, to, 33);
}

Panel contour_panel(const Objective& objective, const std::vector<Iterate>& path,
                    const std::vector<Text>& coordinates) {
    arma::mat points(path.size(), coordinates.size());
    for (std::size_t k = 0; k < path.size(); ++k) {
        points.row(k) = path[k].point.t();
    }
    const arma::uvec moved = arma::stable_sort_index(arma::vec(arma::range(points).t()), "descend");
    const arma::uword across = std::min(moved(0), moved(1));
    const arma::uword up = std::max(moved(0), moved(1));
    const arma::vec xs = grid_around(points.col(across));
    const arma::vec ys = grid_around(points.col(up));

    arma::vec point = path.back().point;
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
    panel.line_points(points.col(across), points.col(up), {"path", "路径"});
    panel.rings({points(points.n_rows - 1, across)}, {points(points.n_rows - 1, up)},
                {"last step", "终点"}, {Style::ink});
    return panel;
}

} // namespace

Figure confusion_figure(const Dataset& data, const arma::mat& confusion) {
    constexpr arma::uword most_labelled = 15;
    const arma::uword n = confusion.n_rows;
    Panel panel{.x = axis_of_names(data, {"predicted class", "预测类别"}, data.classes),
                .y = downwards(axis_of_names(data, {"true class", "真实类别"}, data.classes))};
    std::vector<Text> counts;
    for (arma::uword cell = 0; n <= most_labelled && cell < n * n; ++cell) {
        counts.push_back({count_text(confusion(cell / n, cell % n))});
    }
    panel.cells(arma::normalise(confusion, 1, 1), counts,
                {"share of the true class", "占真实类别的比例"});
    return {.title = {"Which classes are taken for which", "混淆矩阵"},
            .caption = {"The training rows, counted by true and predicted class. Every row off the "
                        "diagonal is a mistake.",
                        "按真实类别与预测类别统计的训练样本数，对角线以外的都是分错的样本。"},
            .panels = {panel}};
}

Figure path_figure(const Objective& objective, const std::vector<Iterate>& path,
                   const Text& objective_name, const std::vector<Text>& coordinates) {
    Figure figure{.title = {"The path of the iteration", "迭代的路径"},
                  .caption = {"The objective at each step.", "每一步的目标函数值。"},
                  .panels = {descent_panel(path, objective_name)}};
    if (coordinates.size() >= 2) {
        figure.panels.push_back(contour_panel(objective, path, coordinates));
        figure.caption.en += " Beside it, the path over the objective's contours.";
        figure.caption.zh += "右图是画在目标函数等高线上的路径。";
    }
    if (coordinates.size() > 2) {
        figure.caption.en += " It shows the two coefficients that moved most; the contours hold "
                             "the others at their last values.";
        figure.caption.zh += "图中是变化最大的两个系数，画等高线时其余系数固定在最终值。";
    }
    return figure;
}

} // namespace melon
