#include <melon/base/text.hpp>
#include <melon/design/random.hpp>
#include <melon/plots/samples.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

/// Rows on the same level are spread a little, so that they do not hide each other.
arma::vec spread_out(const arma::vec& levels, std::uint64_t stream) {
    return levels + 0.4 * (Random(default_seed, stream).uniform(levels.n_elem, 1) - 0.5);
}

/// Text, or a few whole numbers that many rows share.
bool is_coarse(const Dataset& data, arma::uword attribute) {
    const arma::vec values = data.design.values(attribute);
    const double steps = arma::range(values);
    return !data.design.attributes()[attribute].levels.empty() ||
           (arma::all(values == arma::round(values)) && steps > 0 && steps <= 20 &&
            static_cast<double>(values.n_elem) > 10 * steps);
}

arma::vec drawn_values(const Dataset& data, arma::uword attribute) {
    const arma::vec values = data.design.values(attribute);
    return is_coarse(data, attribute) ? spread_out(values, attribute + 1) : values;
}

arma::vec heights_in_strips(const Dataset& data) {
    return spread_out(arma::conv_to<arma::vec>::from(data.labels), 0);
}

/// The samples' places on the plane. With one attribute, each class has a strip of its own.
arma::mat places(const Dataset& data, Plane plane) {
    return arma::join_rows(drawn_values(data, plane[0]), plane[0] == plane[1]
                                                             ? heights_in_strips(data)
                                                             : drawn_values(data, plane[1]));
}

Panel axes_for(const Dataset& data, Plane plane) {
    return {.x = axis_of(data, plane[0]),
            .y = plane[0] == plane[1]
                     ? axis_of_names(data, name_of(data, data.target), data.classes)
                     : axis_of(data, plane[1])};
}

/// Past this many classes, a tint is too hard to look up in the legend. Strips have their names.
bool names_regions(const Dataset& data, Plane plane) {
    return data.classes.size() > 20 && plane[0] != plane[1];
}

/// Writes each class's name amid its nodes, if they leave room for it.
void name_regions(Panel& panel, const Dataset& data, const arma::mat& nodes,
                  const arma::uvec& labels) {
    constexpr arma::uword letters_across = 70;
    constexpr arma::uword most_names = 200;
    for (arma::uword k = 0; k < data.classes.size(); ++k) {
        const arma::mat own = nodes.rows(arma::find(labels == k));
        if (most_names * own.n_rows < nodes.n_rows) {
            continue;
        }
        // The mean itself may lie in another region.
        const arma::mat offsets =
            (own.each_row() - arma::mean(own)) * arma::diagmat(1 / arma::range(nodes));
        const arma::rowvec middle = own.row(arma::index_min(arma::sum(arma::square(offsets), 1)));
        const arma::uword letters = letters_across * arma::accu(own.col(1) == middle(1)) /
                                    arma::accu(nodes.col(1) == middle(1));
        if (display_width(data.classes[k]) <= letters) {
            panel.text(middle(0), middle(1), name_of(data, data.classes[k]));
        }
    }
}

Text about_spread(const Dataset& data, Plane plane) {
    if (!is_coarse(data, plane[0]) && !is_coarse(data, plane[1])) {
        return {};
    }
    return {" Samples with the same value are spread a little.", "取值相同的样本略微错开。"};
}

Text about_weights(const Dataset& data) {
    if (data.design.row_weights().is_empty()) {
        return {};
    }
    return {" Each row is drawn once, whatever its weight.", "无论权重大小，每个样本只画一次。"};
}

Text about_hidden(const Dataset& data, std::size_t shown) {
    const std::size_t hidden = data.design.attributes().size() - shown;
    if (hidden == 0) {
        return {};
    }
    return {fmt::format(" The model also uses {}. At each place on the figure it is given values "
                        "typical of that place, whereas each sample has its own.",
                        hidden == 1 ? "one column that is not shown"
                                    : fmt::format("{} columns that are not shown", hidden)),
            fmt::format("模型还用到图中未画出的 {} 个属性：图上每一处取该处的典型值，"
                        "而各样本用的是自己的取值。",
                        hidden)};
}

} // namespace

void add_classes(Panel& panel, const Dataset& data, const arma::vec& x, const arma::vec& y) {
    // Of two classes a much rarer one is drawn last, or it would be buried.
    const arma::uvec sizes = data.class_sizes();
    const bool backwards = sizes.n_elem == 2 && 3 * sizes(0) < sizes(1);
    for (arma::uword turn = 0; turn < sizes.n_elem; ++turn) {
        const arma::uword k = backwards ? 1 - turn : turn;
        const arma::uvec rows = arma::find(data.labels == k);
        panel.points(x(rows), y(rows), name_of(data, data.classes[k]), {static_cast<int>(k)});
    }
}

Panel class_scatter(const Dataset& data, Plane plane) {
    Panel panel = axes_for(data, plane);
    const arma::mat at = places(data, plane);
    add_classes(panel, data, at.col(0), at.col(1));
    return panel;
}

Panel class_strips(const Dataset& data, Axis axis, const arma::vec& x) {
    Panel panel{.x = std::move(axis), .y = axis_of_names(data, {"class", "类别"}, data.classes)};
    add_classes(panel, data, x, heights_in_strips(data));
    return panel;
}

arma::mat grid_nodes(const arma::vec& xs, const arma::vec& ys) {
    return arma::join_rows(arma::repelem(xs, ys.n_elem, 1), arma::repmat(ys, xs.n_elem, 1));
}

Panel decision_map(const Dataset& data, Plane plane, const Predictor& predict) {
    Panel panel = axes_for(data, plane);
    const arma::mat at = places(data, plane);
    const auto across = panel.x.range.value_or(range_around(at.col(0), 0.08));
    const auto up = panel.y.range.value_or(range_around(at.col(1), 0.08));
    panel.x.range = across;
    panel.y.range = up;

    const auto cost = static_cast<double>(data.design.attributes().size() +
                                          data.classes.size() * data.classes.size());
    const auto n = static_cast<arma::uword>(std::clamp(std::sqrt(4e6 / cost), 24.0, 240.0));
    const arma::vec xs = arma::linspace(across.first, across.second, n);
    const arma::vec ys = arma::linspace(up.first, up.second, n);
    const arma::uvec shown =
        plane[0] == plane[1] ? arma::uvec{plane[0]} : arma::uvec{plane[0], plane[1]};
    const arma::mat nodes = grid_nodes(xs, ys);
    const arma::uvec labels =
        predict(typical_samples(data, shown, nodes.head_cols(shown.n_elem))).labels;
    panel.regions(xs, ys, arma::reshape(labels, n, n));
    if (names_regions(data, plane)) {
        name_regions(panel, data, nodes, labels);
    }

    add_classes(panel, data, at.col(0), at.col(1));
    constexpr arma::uword most_rings = 150;
    const arma::mat wrong = at.rows(arma::find(predict(data.design).labels != data.labels));
    if (wrong.n_rows > 0 && wrong.n_rows <= most_rings) {
        panel.rings(wrong.col(0), wrong.col(1), {"misclassified", "分错的样本"}, {Style::ink});
    }
    return panel;
}

Figure decision_figure(const Dataset& data, Plane plane, const Predictor& predict) {
    const Text target = name_of(data, data.target);
    const Text tint{"Each region is tinted with the class that the model predicts there.",
                    "每个区域的底色表示模型在该处预测的类别。"};
    const Text names = names_regions(data, plane)
                           ? Text{" Colours repeat, so regions that have room are named.",
                                  "颜色会重复，因此较大的区域标出了类别名。"}
                           : Text{};
    return {.title = {"Where the model predicts each class of " + target.en,
                      "“" + target.zh + "”各类别的决策区域"},
            .caption = tint + names + about_weights(data) + about_spread(data, plane) +
                       about_hidden(data, plane[0] == plane[1] ? 1 : 2),
            .panels = {decision_map(data, plane, predict)}};
}

Figure fit_figure(const Dataset& data, arma::uword attribute, const Predictor& predict) {
    const Text target = name_of(data, data.target);
    Panel panel{.x = axis_of(data, attribute), .y = {.label = target}};
    const arma::vec x = drawn_values(data, attribute);
    panel.points(x, data.y, {"samples", "样本"});
    const auto [from, to] = panel.x.range.value_or(range_around(x, 0));
    const arma::vec xs = arma::linspace(from, to, 300);
    panel.line(xs, predict(typical_samples(data, {attribute}, xs)).values, {"model", "模型"},
               {.stroke = Stroke::solid, .weight = Weight::heavy});
    return {.title = {fmt::format("The fit of {} along {}", target.en, panel.x.label.en),
                      fmt::format("“{}”随“{}”变化的拟合", target.zh, panel.x.label.zh)},
            .caption = Text{"The samples, and the model's prediction.", "样本与模型的预测。"} +
                       about_weights(data) + about_spread(data, {attribute, attribute}) +
                       about_hidden(data, 1),
            .panels = {panel}};
}

} // namespace melon
