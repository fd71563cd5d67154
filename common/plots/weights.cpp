#include <melon/design/row_weights.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/plots/axes.hpp>
#include <melon/plots/models.hpp>
#include <melon/plots/plane.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon {
namespace {

Text about_the_rest(arma::uword shown, arma::uword all) {
    if (shown == all) {
        return {};
    }
    return {fmt::format(" These are the largest {} of {}.", shown, all),
            fmt::format("图中是 {} 个里最大的 {} 个。", all, shown)};
}

Figure effect_bars(const Dataset& data, const arma::vec& weights) {
    constexpr arma::uword most = 20;
    const arma::vec effects = weights % spread(data.design).sd;
    const arma::uvec order = arma::stable_sort_index(arma::abs(effects), "descend");
    const arma::uword n = std::min(order.n_elem, most);

    std::vector<std::string> names;
    for (arma::uword k = 0; k < n; ++k) {
        names.push_back(data.design.features()[order(k)].name);
    }
    Panel panel{
        .x = {.label = {"weight × standard deviation of the feature", "权重 × 属性的标准差"}},
        .y = downwards(axis_of_names(data, {"feature", "属性"}, names))};
    panel.horizontal_bars(arma::linspace(0, static_cast<double>(n) - 1, n), effects(order.head(n)));
    panel.vertical(0);
    const Text caption{
        "A bar is the change in wᵀx + b when its feature rises by one standard deviation and the "
        "others stay. Unlike the weights, the bars do not depend on the features' units.",
        "每一条表示该属性增加一个标准差、其余属性不变时 wᵀx + b 的变化。"
        "与权重本身不同，它与属性的单位无关。"};
    return {.title = {"What each feature does to the model's score", "各属性对模型输出的影响"},
            .caption = caption + about_the_rest(n, order.n_elem),
            .panels = {panel}};
}

/// What all the features of an attribute add to the score, at these values of it.
arma::vec contribution(const Design& design, const arma::vec& weights, arma::uword attribute,
                       const arma::vec& x) {
    arma::vec sum(x.n_elem);
    for (arma::uword j = 0; j < weights.n_elem; ++j) {
        const Feature& feature = design.features()[j];
        if (feature.attribute == attribute && feature.level) {
            sum(arma::find(x == static_cast<double>(*feature.level))) += weights(j);
        } else if (feature.attribute == attribute) {
            sum += weights(j) * arma::pow(x, feature.power);
        }
    }
    return sum;
}

/// The step that a bar would show: one standard deviation along, and then up to the line.
void add_step(Panel& panel, const Design& design, double weight) {
    const Spread x = spread(design);
    const double rise = weight * x.sd(0);
    const double end = x.mean(0) + x.sd(0);
    panel.line({x.mean(0), end, end}, {0, 0, rise},
               {fmt::format("one standard deviation, {:.3g}, adds {:.3g}", x.sd(0), rise),
                fmt::format("增加一个标准差 {:.3g}，输出改变 {:.3g}", x.sd(0), rise)},
               {1, Stroke::dashed});
}

Panel effect_curve(const Dataset& data, const arma::vec& weights, arma::uword attribute) {
    const auto added = [&](const arma::vec& x) {
        return contribution(data.design, weights, attribute, x);
    };
    const arma::vec values = data.design.values(attribute);
    const double mean = weighted_mean(added(values), data.design.row_weights());
    Panel panel{.x = axis_of(data, attribute),
                .y = {.label = {"change in wᵀx + b", "wᵀx + b 的变化"}, .shared = true}};
    panel.horizontal(0);
    if (const std::size_t levels = data.design.attributes()[attribute].levels.size(); levels > 0) {
        const arma::vec xs = arma::regspace(0, static_cast<double>(levels) - 1);
        panel.bars(xs, added(xs) - mean);
        return panel;
    }
    const auto [from, to] = range_around(values, 0);
    const arma::vec xs = arma::linspace(from, to, 200);
    const arma::vec curve = added(xs) - mean;
    panel.line(xs, curve);
    if (weights.n_elem == 1) {
        add_step(panel, data.design, weights(0));
    }
    const double terms =
        contribution(data.design, arma::abs(weights), attribute, arma::abs(xs)).max();
    if (100 * arma::datum::eps * terms > arma::range(curve)) {
        panel.title = {"rounding the weights spoils this curve", "权重的舍入误差使这条曲线失真"};
    }
    return panel;
}

Figure effect_curves(const Dataset& data, const arma::vec& weights) {
    constexpr arma::uword most = 4;
    const Design sample = some_rows(data).design;
    arma::vec effects(sample.attributes().size());
    for (arma::uword a = 0; a < effects.n_elem; ++a) {
        effects(a) = rough_deviation(contribution(sample, weights, a, sample.values(a)),
                                     sample.row_weights());
    }
    const arma::uvec order = arma::stable_sort_index(effects, "descend");
    const arma::uword n = std::min(order.n_elem, most);
    const Text caption{"What an attribute adds to wᵀx + b at each of its values, with all its "
                       "powers or levels together, less what it adds on average.",
                       "每个属性取各个值时对 wᵀx + b 的贡献（各次幂或各取值合并计算），"
                       "已减去其平均贡献。"};
    Figure figure{
        .title = {"What each attribute does to the model's score", "各属性对模型输出的影响"},
        .caption = caption + about_the_rest(n, order.n_elem)};
    for (arma::uword k = 0; k < n; ++k) {
        figure.panels.push_back(effect_curve(data, weights, order(k)));
    }
    return figure;
}

Figure finite_bars(const Dataset& data, const arma::vec& weights, const arma::uvec& arbitrary) {
    arma::uvec kept = arma::regspace<arma::uvec>(0, weights.n_elem - 1);
    kept.shed_rows(arbitrary);
    Dataset finite = data;
    finite.design = data.design.with_features(kept);
    Figure figure = effect_bars(finite, weights(kept));
    Text& note = figure.panels.front().title;
    note = Text{"left out as arbitrary: ", "权重任意，未画出："} +
           name_of(data, data.design.features()[arbitrary(0)].name);
    if (const arma::uword n = arbitrary.n_elem; n > 1) {
        note = note + Text{fmt::format(" and {} more", n - 1), fmt::format(" 等 {} 项", n)};
    }
    return figure;
}

} // namespace

Figure weights_figure(const Dataset& data, const arma::vec& weights, const arma::uvec& arbitrary) {
    // A lone bar has nothing to be compared with, and x² cannot rise while x stays.
    const bool as_curves = weights.n_elem == 1 || data.design.has_powers();
    if (!as_curves && !arbitrary.is_empty() && arbitrary.n_elem < weights.n_elem) {
        return finite_bars(data, weights, arbitrary);
    }
    Figure figure = as_curves ? effect_curves(data, weights) : effect_bars(data, weights);
    if (!arbitrary.is_empty()) {
        figure.title = {"One of many boundaries: these sizes are arbitrary",
                        "众多分类边界之一：图中的大小是任意的"};
    }
    return figure;
}

} // namespace melon
