#include <melon/data/builtin.hpp>
#include <melon/numerics/random.hpp>
#include <melon/plots/samples.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

/// Enough rows to judge a column by.
Dataset some_rows(const Dataset& data) {
    const arma::uword m = data.design.n_rows();
    const arma::uword count = std::min<arma::uword>(m, 2000);
    return data.with_rows(count == m ? arma::regspace<arma::uvec>(0, m - 1)
                                     : arma::uvec(arma::sort(Random().sample(m, count))));
}

bool has_levels(const Dataset& data, arma::uword attribute) {
    return !data.design.attributes()[attribute].levels.empty();
}

/// The share of a column's variance that goes with the target.
double relevance(const Dataset& data, const arma::vec& values) {
    const arma::vec x = arma::normalise(values - arma::mean(values));
    if (!data.y.is_empty()) {
        return std::pow(arma::dot(x, arma::normalise(data.y - arma::mean(data.y))), 2);
    }
    arma::vec sums(data.classes.size());
    arma::vec sizes(data.classes.size());
    for (arma::uword i = 0; i < data.labels.n_elem; ++i) {
        sums(data.labels(i)) += x(i);
        ++sizes(data.labels(i));
    }
    return arma::accu(arma::square(sums) / sizes.replace(0, 1));
}

/// Rows on the same level are spread a little, so that they do not hide each other.
arma::vec spread_out(const arma::vec& levels, std::uint64_t stream) {
    return levels + 0.4 * (Random(default_seed, stream).uniform(levels.n_elem, 1) - 0.5);
}

/// Text, or a few whole numbers that many rows share.
bool is_coarse(const Dataset& data, arma::uword attribute) {
    const arma::vec values = data.design.values(attribute);
    const double steps = values.max() - values.min();
    return has_levels(data, attribute) ||
           (arma::all(values == arma::round(values)) && steps > 0 && steps <= 20 &&
            static_cast<double>(values.n_elem) > 10 * steps);
}

arma::vec drawn_values(const Dataset& data, arma::uword attribute) {
    const arma::vec values = data.design.values(attribute);
    return is_coarse(data, attribute) ? spread_out(values, attribute + 1) : values;
}

Axis level_axis(const Dataset& data, const std::string& name,
                const std::vector<std::string>& levels) {
    constexpr std::size_t most_ticks = 12;
    Axis axis{.label = name_of(data, name),
              .range = {{-0.5, static_cast<double>(levels.size()) - 0.5}}};
    for (std::size_t k = 0; k < levels.size(); k += (levels.size() + most_ticks - 1) / most_ticks) {
        axis.ticks.emplace_back(k, name_of(data, levels[k]));
    }
    return axis;
}

std::pair<double, double> extent(const Axis& axis, const arma::vec& values, double margin) {
    const double width = values.max() - values.min();
    const double room = width > 0 ? margin * width : std::max(1.0, std::abs(values(0)) / 10);
    return axis.range.value_or(std::pair(values.min() - room, values.max() + room));
}

/// Made-up samples with these values of the attributes shown. A hidden numeric attribute follows
/// its least-squares line on those shown, so the samples stay amid the data; a text one takes its
/// commonest level.
Design typical_samples(const Dataset& data, const arma::uvec& shown, const arma::mat& at) {
    const Design sample = some_rows(data).design;
    arma::mat known(sample.n_rows(), shown.n_elem);
    arma::mat wanted = at;
    for (arma::uword k = 0; k < shown.n_elem; ++k) {
        const arma::vec x = sample.values(shown(k));
        const double scale = arma::stddev(x) > 0 ? arma::stddev(x) : 1;
        known.col(k) = (x - arma::mean(x)) / scale;
        wanted.col(k) = (at.col(k) - arma::mean(x)) / scale;
    }
    const arma::mat slopes_from = arma::pinv(known, 1e-6);

    arma::mat values(at.n_rows, sample.attributes().size());
    for (arma::uword a = 0; a < values.n_cols; ++a) {
        const arma::vec x = sample.values(a);
        const auto last_level = static_cast<double>(sample.attributes()[a].levels.size()) - 1;
        if (const arma::uvec k = arma::find(shown == a); !k.is_empty()) {
            values.col(a) = has_levels(data, a)
                                ? arma::vec(arma::clamp(arma::round(at.col(k(0))), 0, last_level))
                                : arma::vec(at.col(k(0)));
        } else if (has_levels(data, a)) {
            values.col(a).fill(
                static_cast<double>(arma::hist(x, arma::regspace(0, last_level)).index_max()));
        } else {
            values.col(a) = arma::mean(x) + wanted * (slopes_from * (x - arma::mean(x)));
        }
    }
    return data.design.with_values(std::move(values));
}

/// The samples' places on the plane. With one attribute, each class has a strip of its own.
arma::mat places(const Dataset& data, Plane plane) {
    return arma::join_rows(drawn_values(data, plane[0]),
                           plane[0] == plane[1]
                               ? spread_out(arma::conv_to<arma::vec>::from(data.labels), 0)
                               : drawn_values(data, plane[1]));
}

Panel axes_for(const Dataset& data, Plane plane) {
    return {.x = axis_of(data, plane[0]),
            .y = plane[0] == plane[1] ? level_axis(data, data.target, data.classes)
                                      : axis_of(data, plane[1])};
}

Text about_spread(const Dataset& data, Plane plane) {
    if (!is_coarse(data, plane[0]) && !is_coarse(data, plane[1])) {
        return {};
    }
    return {" Samples with the same value are spread a little.", "取值相同的样本略微错开。"};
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
            fmt::format("模型还用到图中未画出的 {} "
                        "个属性：图上每一处取该处的典型值，而各样本用的是自己的取值。",
                        hidden)};
}

} // namespace

Plane telling_plane(const Dataset& data) {
    const arma::uword count = data.design.attributes().size();
    if (count < 2) {
        return {0, 0};
    }
    const Dataset sample = some_rows(data);
    arma::vec merit(count);
    for (arma::uword a = 0; a < count; ++a) {
        merit(a) = relevance(sample, sample.design.values(a)) - (has_levels(data, a) ? 1 : 0);
    }
    const arma::uvec best = arma::stable_sort_index(merit, "descend");
    if (!data.y.is_empty()) {
        return {best(0), best(1)};
    }
    return {std::min(best(0), best(1)), std::max(best(0), best(1))};
}

Text name_of(const Dataset& data, const std::string& name) {
    // A feature's name joins an attribute to a level or a power: "colour=青绿", "density^2".
    if (const std::size_t sign = name.find_first_of("=^");
        sign != std::string::npos && builtin_table(data.source)) {
        return name_of(data, name.substr(0, sign)) + Text{name.substr(sign, 1)} +
               name_of(data, name.substr(sign + 1));
    }
    const std::string english = english_name(data.source, name);
    const std::string chinese = chinese_name(data.source, name);
    return {english.empty() ? name : english, chinese.empty() ? name : chinese};
}

Axis axis_of(const Dataset& data, arma::uword attribute) {
    const Attribute& column = data.design.attributes().at(attribute);
    if (!column.grades.empty()) {
        Axis axis{.label = name_of(data, column.name)};
        const arma::vec at = arma::linspace(0, 1, column.grades.size());
        for (arma::uword k = 0; k < at.n_elem; ++k) {
            axis.ticks.emplace_back(at(k), name_of(data, column.grades[k]));
        }
        return axis;
    }
    return column.levels.empty() ? Axis{.label = name_of(data, column.name)}
                                 : level_axis(data, column.name, column.levels);
}

void add_classes(Panel& panel, const Dataset& data, const arma::vec& x, const arma::vec& y) {
    constexpr std::size_t most_in_legend = 20;
    // Of two classes a much rarer one is drawn last, or it would be buried.
    const arma::uvec sizes = data.class_sizes();
    const bool backwards = sizes.n_elem == 2 && 3 * sizes(0) < sizes(1);
    for (arma::uword turn = 0; turn < sizes.n_elem; ++turn) {
        const arma::uword k = backwards ? 1 - turn : turn;
        const arma::uvec rows = arma::find(data.labels == k);
        panel.points(x(rows), y(rows),
                     data.classes.size() <= most_in_legend ? name_of(data, data.classes[k])
                                                           : Text{},
                     {static_cast<int>(k)});
    }
}

Panel class_scatter(const Dataset& data, Plane plane) {
    Panel panel = axes_for(data, plane);
    const arma::mat at = places(data, plane);
    add_classes(panel, data, at.col(0), at.col(1));
    return panel;
}

Panel decision_map(const Dataset& data, Plane plane, const Predictor& predict) {
    Panel panel = axes_for(data, plane);
    const arma::mat at = places(data, plane);
    const auto across = extent(panel.x, at.col(0), 0.08);
    const auto up = extent(panel.y, at.col(1), 0.08);
    panel.x.range = across;
    panel.y.range = up;

    const auto cost = static_cast<double>(data.design.attributes().size() +
                                          data.classes.size() * data.classes.size());
    const auto n = static_cast<arma::uword>(std::clamp(std::sqrt(4e6 / cost), 24.0, 240.0));
    const arma::vec xs = arma::linspace(across.first, across.second, n);
    const arma::vec ys = arma::linspace(up.first, up.second, n);
    const arma::mat grid = arma::join_rows(arma::repelem(xs, n, 1), arma::repmat(ys, n, 1));
    const arma::uvec shown =
        plane[0] == plane[1] ? arma::uvec{plane[0]} : arma::uvec{plane[0], plane[1]};
    panel.regions(
        xs, ys,
        arma::reshape(predict(typical_samples(data, shown, grid.head_cols(shown.n_elem))).labels, n,
                      n));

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
    return {.title = {"Where the model predicts each class of " + target.en,
                      "“" + target.zh + "”各类别的决策区域"},
            .caption =
                tint + about_spread(data, plane) + about_hidden(data, plane[0] == plane[1] ? 1 : 2),
            .panels = {decision_map(data, plane, predict)}};
}

Figure fit_figure(const Dataset& data, arma::uword attribute, const Predictor& predict) {
    const Text target = name_of(data, data.target);
    Panel panel{.x = axis_of(data, attribute), .y = {.label = target}};
    const arma::vec x = drawn_values(data, attribute);
    panel.points(x, data.y, {"samples", "样本"});
    const auto [from, to] = extent(panel.x, x, 0);
    const arma::vec xs = arma::linspace(from, to, 300);
    panel.line(xs, predict(typical_samples(data, {attribute}, xs)).values, {"model", "模型"},
               {.stroke = Stroke::solid, .weight = Weight::heavy});
    return {.title = {fmt::format("The fit of {} along {}", target.en, panel.x.label.en),
                      fmt::format("“{}”随“{}”变化的拟合", target.zh, panel.x.label.zh)},
            .caption = Text{"The samples, and the model's prediction.", "样本与模型的预测。"} +
                       about_spread(data, {attribute, attribute}) + about_hidden(data, 1),
            .panels = {panel}};
}

} // namespace melon
