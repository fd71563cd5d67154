#include "figures.hpp"

#include <melon/basic_form/beyond_linear.hpp>
#include <melon/basic_form/importance.hpp>
#include <melon/basic_form/linear_model.hpp>
#include <melon/plots/axes.hpp>

#include <fmt/format.h>

namespace melon::basic_form {
namespace {

/// A bar for each row and term. Positive terms pile up from zero, and negative ones down.
void add_stacks(Panel& panel, const arma::mat& terms, const std::vector<Text>& names) {
    const arma::vec x = arma::regspace(1, static_cast<double>(terms.n_rows));
    arma::vec top(terms.n_rows);
    arma::vec bottom(terms.n_rows);
    for (arma::uword j = 0; j < terms.n_cols; ++j) {
        const arma::vec term = terms.col(j);
        const arma::vec from = top % (term >= 0) + bottom % (term < 0);
        const arma::mat boxes = arma::join_rows(x - 0.35, from, x + 0.35, from + term);
        panel.boxes(boxes.rows(arma::find(term)), names[j],
                    {j == 0 ? Style::guide : static_cast<int>(j) - 1});
        top += term % (term >= 0);
        bottom += term % (term < 0);
    }
}

Axis row_axis(arma::uword shown, arma::uword all) {
    const Text part{fmt::format(" (the first {} of {})", shown, all),
                    fmt::format("（共 {} 个，画出前 {} 个）", all, shown)};
    Axis axis{.label = Text{"row", "样本编号"} + (shown < all ? part : Text{}),
              .range = {{0.3, static_cast<double>(shown) + 0.7}}};
    for (arma::uword row = 1; row <= shown; ++row) {
        axis.ticks.emplace_back(row, Text{std::to_string(row)});
    }
    return axis;
}

Panel weight_bars(const Dataset& data, Text title, Text quantity, const arma::vec& before,
                  const arma::vec& after) {
    Panel panel{.title = std::move(title),
                .x = axis_of_names(data, {"attribute", "属性"}, data.design.names()),
                .y = {.label = std::move(quantity)}};
    const arma::vec positions = arma::regspace(0, static_cast<double>(before.n_elem) - 1);
    panel.bars(positions, before, {"stem from 0 to 1", "根蒂取 0 到 1"});
    panel.bars(positions, after, {"stem from 0 to 100", "根蒂取 0 到 100"});
    return panel;
}

Panel square(Text title, double (*model)(const arma::vec&)) {
    const arma::vec grid = arma::linspace(-0.3, 1.3, 200);
    const arma::umat says_one =
        on_grid(grid, grid, [&](double x1, double x2) { return model({x1, x2}); }) > 0.5;
    const Axis side{.range = {{-0.3, 1.3}}, .ticks = {{0, {"0"}}, {1, {"1"}}}};
    Panel panel{.title = std::move(title), .x = side, .y = side, .equal_scale = true};
    panel.x.label = {"x₁"};
    panel.y.label = {"x₂"};
    panel.regions(grid, grid, says_one);
    panel.points({0, 1}, {0, 1}, {"answer 0", "答案为 0"}, {.series = 0, .weight = Weight::heavy});
    panel.points({0, 1}, {1, 0}, {"answer 1", "答案为 1"}, {.series = 1, .weight = Weight::heavy});
    return panel;
}

} // namespace

Figure shares_figure(const Dataset& data, const arma::vec& w, double b) {
    constexpr arma::uword most_rows = 24;
    constexpr arma::uword most_features = 6;
    const arma::uword m = std::min(data.design.n_rows(), most_rows);
    const Design first = data.design.with_rows(arma::regspace<arma::uvec>(0, m - 1));
    const arma::mat all = shares(first, w);
    const arma::uvec by_size =
        arma::stable_sort_index(arma::vec(arma::sum(arma::abs(all)).t()), "descend");
    const arma::uvec named = arma::sort(by_size.head(std::min(by_size.n_elem, most_features)));

    arma::mat terms = arma::join_rows(arma::vec(m, arma::fill::value(b)), all.cols(named));
    std::vector<Text> names{{"bias b", "偏置 b"}};
    for (const arma::uword j : named) {
        names.push_back(name_of(data, first.features()[j].name));
    }
    if (named.n_elem < all.n_cols) {
        const arma::uvec others = by_size.tail(all.n_cols - named.n_elem);
        terms = arma::join_rows(terms, arma::sum(all.cols(others), 1));
        names.push_back({"the others", "其余属性"});
    }

    Panel panel{.x = row_axis(m, data.design.n_rows()),
                .y = {.label = {"f(x) and its terms", "f(x) 及其各项"}}};
    add_stacks(panel, terms, names);
    panel.points(arma::regspace(1, static_cast<double>(m)), predict(first, w, b), {"f(x)"},
                 {Style::ink});
    return {
        .title = {"A prediction is the bias plus one share per attribute",
                  "预测值等于偏置加上各属性的贡献"},
        .caption = {fmt::format("The terms of (3.1) for the first {} rows. Each block is a weight "
                                "times the row's value of that attribute, and the dot is their sum "
                                "with the bias.",
                                m),
                    fmt::format("前 {} 个样本在式 (3.1) 中的各项。每个色块是权重与该属性取值之积，"
                                "黑点是它们与偏置之和。",
                                m)},
        .equations = {"3.1", "3.2"},
        .panels = {panel}};
}

Figure units_figure(const Dataset& data, const arma::vec& w, const arma::vec& c) {
    const arma::vec new_w = weights_in_new_units(w, c);
    const Design new_X = data.design.matrix() * arma::diagmat(c);
    return {.title = {"A change of units moves a weight, but not its effect",
                      "改变单位会改变权重，却不改变它的作用"},
            .caption = {"One model, with the stem marked out of 1 and out of 100. Its weight falls "
                        "from the largest to the smallest, while weight times standard deviation "
                        "stays as it was.",
                        "同一个模型，根蒂分别按 1 分制和 100 分制记录。它的权重从最大变成最小，"
                        "而权重与标准差之积保持不变。"},
            .equations = {"3.2"},
            .panels = {weight_bars(data, {"as they are", "原始权重"}, {"weight", "权重"}, w, new_w),
                       weight_bars(data, {"on a common scale", "统一尺度后"},
                                   {"weight × standard deviation", "权重 × 标准差"},
                                   standardised_weights(data.design, w),
                                   standardised_weights(new_X, new_w))}};
}

Figure exclusive_or_figure() {
    return {.title = {"Two ways to build exclusive or from linear models",
                      "用线性模型构造异或的两种办法"},
            .caption = {"No straight line parts the corners with answer 1 from those with answer "
                        "0. A linear model on the features x₁, x₂ and x₁x₂ does, and so do two "
                        "layers with a bend between them. The tint shows where f(x) exceeds 0.5.",
                        "任何一条直线都分不开答案为 1 与答案为 0 的顶点。"
                        "以 x₁、x₂、x₁x₂ 为特征的线性模型可以，中间带非线性的两层模型也可以。"
                        "底色表示 f(x) 是否大于 0.5。"},
            .equations = {"3.2"},
            .panels = {square({"mapped features", "高维映射"}, xor_by_mapping),
                       square({"two layers", "层级结构"}, xor_by_layers)}};
}

} // namespace melon::basic_form
