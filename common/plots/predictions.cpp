// The figures "decision" and "fit". A plane can show a model only if the model uses nothing else, so
// with more attributes they show what it predicts for the rows themselves.

#include <melon/base/text.hpp>
#include <melon/plots/samples.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

arma::uword hidden_by(const Dataset& data, Plane plane) {
    return data.design.attributes().size() - plane.shown().n_elem;
}

bool shows_the_model(const Dataset& data, Plane plane) {
    return plane.asked_for || (hidden_by(data, plane) == 0 && fits_an_axis(data, plane.across));
}

Text slice_title(arma::uword hidden) {
    return {fmt::format("A slice of the model, with {} held at typical values",
                        counted(hidden, "other column")),
            fmt::format("模型的一个切片：其余 {} 个属性取典型值", hidden)};
}

/// Past this many classes, a tint is too hard to look up in the legend. Strips have their names.
bool names_regions(const Dataset& data, Plane plane) {
    return data.classes.size() > 20 && plane.across != plane.up;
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

Text about_tints() {
    return {"A point has the colour of its true class, and the ground that of the predicted class.",
            "点的颜色表示真实类别，底色表示预测类别。"};
}

Figure map_figure(const Dataset& data, Plane plane, const Predictor& predict,
                  const arma::uvec& predicted) {
    const Text target = name_of(data, data.target);
    Figure figure{.title = {"Where the model predicts each class of " + target.en,
                            "“" + target.zh + "”各类别的决策区域"},
                  .caption = {"The model's decision at each place.", "模型在每一处的判定。"},
                  .panels = {decision_map(data, plane, predict)},
                  .notes = {about_tints(), about_rows(data, plane.shown())}};
    if (names_regions(data, plane)) {
        figure.caption =
            figure.caption + Text{" Colours repeat, so regions that have room are named.",
                                  "颜色会重复，因此较大的区域标出了类别名。"};
    }
    if (const arma::uword hidden = hidden_by(data, plane); hidden > 0) {
        const arma::mat own =
            arma::join_rows(data.design.values(plane.across), data.design.values(plane.up));
        const Design sliced =
            typical_samples(data, plane.shown(), own.head_cols(plane.shown().n_elem));
        const arma::uword others = arma::accu(predict(sliced).labels != predicted);
        figure.title = slice_title(hidden);
        figure.notes.push_back(
            {fmt::format(
                 "Each row has its own values there, so for {} the prediction is not the ground's.",
                 counted(others, "row")),
             fmt::format("各样本用的是自己的取值，因此有 {} 个样本的预测与底色不同。", others)});
    }
    return figure;
}

/// Whether both classes could be seen along the attribute. A rare class would be lost in the crowd,
/// and so would rows that share a value and cannot be spread out.
bool shows_both_classes(const Dataset& data, arma::uword attribute) {
    const arma::vec values = data.design.values(attribute);
    const bool heaps = !is_coarse(data, attribute) &&
                       4 * arma::accu(values == arma::median(values)) > values.n_elem;
    return fits_an_axis(data, attribute) && !heaps && 6 * data.class_sizes().min() > values.n_elem;
}

/// The log odds hold all that the model sees of a row, so here the boundary is exact.
Figure sides_figure(const Dataset& data, arma::uword attribute, const arma::vec& odds, double cut) {
    const arma::uword positive = data.positive.value_or(1);
    const Text name = statement_of(data, positive);
    const Axis along{Text{"the model's log odds of ", "模型给出的“"} + name +
                     Text{"", "”的对数几率"}};
    Panel panel = class_strips(data, along, odds);
    arma::vec heights{-0.5, 1.5};
    Text rows = about_rows(data);
    if (shows_both_classes(data, attribute)) {
        rows = about_rows(data, {attribute});
        heights = drawn_values(data, attribute);
        panel = {.x = along, .y = axis_of(data, attribute)};
        add_classes(panel, data, odds, heights);
    }
    // Two nodes each way: the regions meet halfway between them, and the frame cuts off the rest.
    const auto [from, to] = range_around(arma::join_cols(odds, arma::vec{cut}), 0.05);
    const auto [low, high] = panel.y.range.value_or(range_around(heights, 0.05));
    panel.x.range = {from, to};
    panel.y.range = {low, high};
    const double reach = std::max(to - cut, cut - from);
    panel.regions({cut - reach, cut + reach}, {low, high},
                  arma::repmat(arma::urowvec{1 - positive, positive}, 2, 1));
    panel.vertical(cut, {"boundary", "分类边界"}, {Style::ink, Stroke::solid});
    return {
        .title = {"On which side of the boundary each row falls", "各样本落在分类边界的哪一侧"},
        .caption = {"The model folds all the columns into one number, the log odds, and decides "
                    "by that alone. A point on the ground of the other colour is a mistake.",
                    "模型把所有属性合成一个数，即对数几率，并只依据它作判定。"
                    "落在另一种底色上的点是分错的样本。"},
        .panels = {panel},
        .notes = {about_tints(), rows}};
}

void ring_mistakes(Panel& panel, const arma::mat& at, const arma::uvec& is_wrong) {
    constexpr arma::uword most_rings = 150;
    const arma::mat wrong = at.rows(arma::find(is_wrong));
    if (wrong.n_rows > 0 && wrong.n_rows <= most_rings) {
        panel.rings(wrong.col(0), wrong.col(1), {"misclassified", "分错的样本"}, {Style::ink});
    }
}

Figure twin_figure(const Dataset& all, Plane plane, const Predictor& predict) {
    // Thinning would keep different rows in the two panels.
    const Dataset data = some_rows(all);
    Dataset as_predicted = data;
    as_predicted.labels = predict(data.design).labels;
    const arma::mat at = places_on(data, plane);
    std::vector<Panel> panels(2, axes_for(data, plane));
    panels[0].title = {"true class", "真实类别"};
    panels[1].title = {"predicted class", "预测类别"};
    add_classes(panels[0], data, at.col(0), at.col(1));
    add_classes(panels[1], as_predicted, at.col(0), at.col(1));
    for (Panel& panel : panels) {
        ring_mistakes(panel, at, as_predicted.labels != data.labels);
    }
    const Text chosen =
        data.design.n_rows() < all.design.n_rows()
            ? Text{" The rows are a random part of the table.", "这些样本是从表中随机抽取的。"}
            : Text{};
    const Text target = name_of(data, data.target);
    const std::size_t columns = data.design.attributes().size();
    return {.title = {"The class of " + target.en + ", as it is and as the model predicts it",
                      "“" + target.zh + "”的真实类别与预测类别"},
            .caption = {"The same rows twice. A point that changes colour is a mistake.",
                        "同一批样本画了两次，颜色改变的点是分错的样本。"},
            .panels = panels,
            .notes = {about_rows(data, plane.shown()) + chosen,
                      {fmt::format("The predictions use {}.", counted(columns, "column")),
                       fmt::format("预测用到 {} 个属性。", columns)}}};
}

/// Nothing unless there are two classes, a finite threshold, and finite log odds for the rows that
/// are not separated.
std::optional<Figure> by_log_odds(const Dataset& data, Plane plane, const Prediction& fitted,
                                  const Boundary& boundary) {
    const arma::uword m = data.design.n_rows();
    if (fitted.probabilities.n_cols != 2 || boundary.separated.n_elem == m) {
        return std::nullopt;
    }
    arma::uvec rows = arma::regspace<arma::uvec>(0, m - 1);
    rows.shed_rows(boundary.separated);
    const arma::uword positive = data.positive.value_or(1);
    const arma::mat logs = arma::log(fitted.probabilities.rows(rows));
    const arma::vec odds = logs.col(positive) - logs.col(1 - positive);
    const double cut = std::log(boundary.threshold) - std::log1p(-boundary.threshold);
    if (!odds.is_finite() || !std::isfinite(cut)) {
        return std::nullopt;
    }
    Figure figure = sides_figure(data.with_rows(rows), plane.across, odds, cut);
    if (rows.n_elem < m) {
        figure.notes.push_back(about_separated(m - rows.n_elem));
    }
    return figure;
}

} // namespace

Text about_separated(arma::uword rows) {
    return {
        fmt::format("Left out: {}, whose log odds are arbitrary.", counted(rows, "separated row")),
        fmt::format("另有 {} 个被分离的样本，其对数几率是任意的，未画出。", rows)};
}

Panel decision_map(const Dataset& data, Plane plane, const Predictor& predict) {
    Panel panel = axes_for(data, plane);
    const arma::mat at = places_on(data, plane);
    const auto cost =
        static_cast<double>(data.design.n_features() + data.classes.size() * data.classes.size());
    const auto n = static_cast<arma::uword>(std::clamp(std::sqrt(4e6 / cost), 24.0, 240.0));
    const auto nodes_along = [n](Axis& axis, const arma::vec& values) -> arma::vec {
        const auto range = axis.range.value_or(range_around(values, 0.08));
        axis.range = range;
        return arma::linspace(range.first, range.second, n);
    };
    const arma::vec xs = nodes_along(panel.x, at.col(0));
    const arma::vec ys = nodes_along(panel.y, at.col(1));
    const arma::mat nodes = grid_nodes(xs, ys);
    const arma::uvec shown = plane.shown();
    arma::mat values = nodes.head_cols(shown.n_elem);
    for (arma::uword k = 0; k < shown.n_elem; ++k) {
        if (is_coarse(data, shown(k))) { // or spreading would carry rows across the boundary
            values.col(k) = arma::round(values.col(k));
        }
    }
    const arma::uvec labels = predict(typical_samples(data, shown, values)).labels;
    panel.regions(xs, ys, arma::reshape(labels, n, n));
    if (names_regions(data, plane)) {
        name_regions(panel, data, nodes, labels);
    }

    add_classes(panel, data, at.col(0), at.col(1));
    ring_mistakes(panel, at, predict(data.design).labels != data.labels);
    return panel;
}

Figure decision_figure(const Dataset& data, Plane plane, const Predictor& predict,
                       const Prediction& fitted, const Boundary& boundary) {
    if (!shows_the_model(data, plane)) {
        // With two classes there is room for the probabilities, which `fitted` may lack.
        std::optional<Figure> figure =
            data.classes.size() == 2 ? by_log_odds(data, plane, predict(data.design), boundary)
                                     : std::nullopt;
        return figure ? *std::move(figure) : twin_figure(data, plane, predict);
    }
    Figure figure = map_figure(data, plane, predict, fitted.labels);
    if (boundary.separated.n_elem == data.design.n_rows()) {
        figure.notes.push_back({"The classes are separated, so this boundary is one of many.",
                                "类别完全分离，因此这只是众多分类边界之一。"});
    } else if (!boundary.separated.is_empty()) {
        figure.notes.push_back(
            {"Some rows are separated, and around them the boundary is arbitrary.",
             "部分样本被分离，它们附近的分类边界是任意的。"});
    }
    return figure;
}

Figure fit_figure(const Dataset& data, Plane plane, const Predictor& predict,
                  const Prediction& fitted) {
    const Text target = name_of(data, data.target);
    const Style curve{Style::ink, Stroke::solid};
    plane.up = plane.across;
    if (!shows_the_model(data, plane)) {
        Panel panel{.x = {Text{"predicted ", "“"} + target + Text{"", "”的预测值"}},
                    .y = {Text{"true ", "“"} + target + Text{"", "”的真实值"}}};
        const bool coarse = is_coarse(data.y);
        panel.points(fitted.values, coarse ? spread_out(data.y) : data.y);
        const arma::vec ends{fitted.values.min(), fitted.values.max()};
        panel.line(ends, ends, {"a perfect prediction", "预测完全正确"}, curve);
        return {.title = {"How near the model comes to " + target.en,
                          "“" + target.zh + "”的真实值与预测值"},
                .caption = {"A row above the line is predicted too low, and one below it too high.",
                            "直线上方的样本预测偏低，下方的预测偏高。"},
                .panels = {panel},
                .notes = {about_rows(data) + (coarse ? about_spread() : Text{})}};
    }
    const arma::uword hidden = hidden_by(data, plane);
    Panel panel{.x = axis_of(data, plane.across), .y = {.label = target}};
    const arma::vec x = drawn_values(data, plane.across);
    panel.points(x, data.y, {"samples", "样本"});
    if (hidden > 0) {
        panel.points(x, fitted.values, {"their own predictions", "各样本自己的预测值"});
    }
    const auto [from, to] = panel.x.range.value_or(range_around(x, 0));
    const arma::vec xs = arma::linspace(from, to, 300);
    panel.line(xs, predict(typical_samples(data, plane.shown(), xs)).values,
               hidden > 0 ? Text{"the slice", "切片"} : Text{"model", "模型"}, curve);
    const Text whole{fmt::format("The fit of {} along {}", target.en, panel.x.label.en),
                     fmt::format("“{}”随“{}”变化的拟合", target.zh, panel.x.label.zh)};
    return {.title = hidden > 0 ? slice_title(hidden) : whole,
            .caption = {"The samples, and the model's prediction.", "样本与模型的预测。"},
            .panels = {panel},
            .notes = {about_rows(data, plane.shown())}};
}

} // namespace melon
