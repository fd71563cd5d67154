#include <melon/design/row_weights.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/plots/axes.hpp>
#include <melon/plots/models.hpp>
#include <melon/plots/plane.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace melon {
namespace {

void note_the_rest(Figure& figure, arma::uword shown, arma::uword all) {
    if (shown < all) {
        figure.notes.push_back({fmt::format("These are the largest {} of {}.", shown, all),
                                fmt::format("图中是 {} 个里最大的 {} 个。", all, shown)});
    }
}

/// What wᵀx + b stands for.
Text score_name(const Dataset& data) {
    if (!data.y.is_empty()) {
        return Text{"the predicted ", "“"} + name_of(data, data.target) + Text{"", "”的预测值"};
    }
    if (!data.positive) {
        return {"the model's score", "模型输出"};
    }
    return Text{"the log odds of ", "“"} + statement_of(data, *data.positive) +
           Text{"", "”的对数几率"};
}

/// An indicator's follows from the share of its level, which one pass counts for all of them.
arma::vec feature_deviations(const Design& design) {
    std::vector<arma::vec> shares(design.attributes().size());
    std::vector<arma::uword> numbers;
    arma::vec sd(design.n_features());
    for (arma::uword j = 0; j < sd.n_elem; ++j) {
        const Feature& feature = design.features()[j];
        if (!feature.level) {
            numbers.push_back(j);
            continue;
        }
        arma::vec& p = shares[feature.attribute];
        if (p.is_empty()) {
            const auto levels = arma::conv_to<arma::uvec>::from(design.values(feature.attribute));
            p = arma::normalise(label_totals(levels,
                                             design.attributes()[feature.attribute].levels.size(),
                                             design.row_weights()),
                                1);
        }
        sd(j) = std::sqrt(p(*feature.level) * (1 - p(*feature.level)));
    }
    if (!numbers.empty()) {
        sd(arma::uvec(numbers)) = spread(design.with_features(numbers)).sd;
    }
    return sd;
}

/// A level's bar means nothing without the level that has no bar.
void note_baselines(Figure& figure, const Dataset& data, const arma::uvec& features) {
    std::set<arma::uword> seen;
    Text list;
    for (const arma::uword j : features) {
        const Feature& feature = data.design.features()[j];
        if (feature.level && seen.insert(feature.attribute).second) {
            const Attribute& column = data.design.attributes()[feature.attribute];
            list = list + (seen.size() > 1 ? Text{", ", "、"} : Text{}) +
                   name_of(data, column.name + "=" + column.levels.front());
        }
    }
    if (!seen.empty()) {
        figure.notes.push_back(Text{"Levels are compared with ", "各取值的比较基准是 "} + list +
                               Text{".", "。"});
    }
}

Figure effect_bars(const Dataset& data, const arma::vec& weights) {
    constexpr arma::uword most = 20;
    const arma::vec effects = weights % feature_deviations(data.design);
    const arma::uvec order = arma::stable_sort_index(arma::abs(effects), "descend");
    const arma::uword n = std::min(order.n_elem, most);

    Panel panel{
        .x = {.label = {"weight × standard deviation of the feature", "权重 × 属性的标准差"}},
        .y = downwards(axis_of_names(data, {"feature", "属性"},
                                     data.design.with_features(order.head(n)).names()))};
    panel.horizontal_bars(arma::linspace(0, static_cast<double>(n) - 1, n), effects(order.head(n)));
    panel.vertical(0);
    Figure figure{
        .title =
            Text{"What each feature does to ", "各属性对"} + score_name(data) + Text{"", "的影响"},
        .caption =
            {"A bar is the change in wᵀx + b when its feature rises by one standard deviation and "
             "the "
             "others stay. Unlike the weights, the bars do not depend on the features' units.",
             "每一条表示该属性增加一个标准差、其余属性不变时 wᵀx + b 的变化。"
             "与权重本身不同，它与属性的单位无关。"},
        .panels = {panel}};
    note_the_rest(figure, n, order.n_elem);
    note_baselines(figure, data, order.head(n));
    return figure;
}

/// What all the features of an attribute add to the score, at these values of it.
arma::vec contribution(const Design& design, const arma::vec& weights, arma::uword attribute,
                       const arma::vec& x) {
    arma::vec sum(x.n_elem);
    arma::vec by_level(design.attributes()[attribute].levels.size());
    for (arma::uword j = 0; j < weights.n_elem; ++j) {
        const Feature& feature = design.features()[j];
        if (feature.attribute == attribute && feature.level) {
            by_level(*feature.level) = weights(j);
        } else if (feature.attribute == attribute) {
            sum += weights(j) * arma::pow(x, feature.power);
        }
    }
    return by_level.is_empty() ? sum : arma::vec(by_level(arma::conv_to<arma::uvec>::from(x)));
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
    Figure figure{.title = Text{"What each attribute does to ", "各属性对"} + score_name(data) +
                           Text{"", "的影响"},
                  .caption = caption};
    note_the_rest(figure, n, order.n_elem);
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
