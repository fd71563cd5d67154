#include "figures.hpp"
#include "methods.hpp"

#include <fmt/format.h>

#include <map>

namespace melon::class_imbalance {
namespace {

/// RAND's own names for its columns tell a reader nothing.
std::string meaning_of(const std::string& column) {
    static const std::map<std::string, std::string> meanings{
        {"mdvis", "visits to a doctor"},   {"lncoins", "log of the share paid"},
        {"idp", "plan with a deductible"}, {"lpi", "log of the incentive"},
        {"fmde", "log of the most paid"},  {"physlm", "physical limitation"},
        {"disea", "chronic diseases"}};
    return meanings.at(column);
}

Panel arc_axes(Text title = {}) {
    return {.title = std::move(title),
            .x = {.label = {"x₁"}, .range = {{-1.6, 1.6}}},
            .y = {.label = {"x₂"}, .range = {{-0.5, 1.5}}},
            .equal_scale = true};
}

void add_arc_rows(Panel& panel, const Dataset& data) {
    add_common_and_rare(panel, data, {"common rows", "多数类样本"}, {"rare rows", "少数类样本"});
}

Panel island_map(Text title, const Dataset& data, const Predictor& predict) {
    const arma::vec xs = arma::linspace(-1.6, 1.6, 96);
    const arma::vec ys = arma::linspace(-0.5, 1.5, 60);
    Panel panel = arc_axes(std::move(title));
    panel.regions(xs, ys, arma::reshape(predict(grid_nodes(xs, ys)).labels, ys.n_elem, xs.n_elem));
    add_arc_rows(panel, data);
    return panel;
}

} // namespace

Figure undersampling_figure(const Dataset& data, const Draws& whole,
                            const std::vector<Draws>& drawn) {
    const arma::vec places = arma::regspace(0, static_cast<double>(whole.weights.n_rows) - 1);
    Panel panel{.x = axis_of_names(data, {"feature", "属性"}, data.design.names()),
                .y = {.label = {"weight × standard deviation", "权重 × 标准差"}}};
    for (auto& [place, name] : panel.x.ticks) {
        name.en = meaning_of(name.en);
    }
    panel.segments(arma::join_rows(places - 0.35, whole.weights, places + 0.35, whole.weights),
                   {"all rows", "全部样本"}, {Style::ink});
    double shift = -0.15;
    for (const Draws& method : drawn) {
        panel.points(arma::repmat(places + shift, method.weights.n_cols, 1),
                     arma::vectorise(method.weights), words_for(method.method).name);
        shift += 0.3;
    }
    return {.title = {"Undersampling leaves the weights to chance", "欠采样使权重带上随机性"},
            .caption = {"Weights for RAND's health data, a point for each seed. One undersampled "
                        "fit depends on which common rows were drawn. EasyEnsemble uses them all, "
                        "and hardly depends on the seed.",
                        "RAND 健康数据上的权重，每个随机种子对应一个点。"
                        "单次欠采样的结果取决于抽到哪些反例；EasyEnsemble 用到全部反例，"
                        "几乎不受种子影响。"},
            .panels = {panel}};
}

Figure copying_figure(const Copying& copying) {
    const auto copies = arma::conv_to<arma::vec>::from(copying.copies);
    arma::mat recall(copies.n_elem, 2);
    Panel panel{.x = {.label = {"times each eight stands in the table", "每个“8”在表中出现的次数"},
                      .range = {{0.85, 1.2 * copies.max()}},
                      .log = true},
                .y = {.label = {"recall", "查全率"}, .range = {{0.4, 1.04}}}};
    for (arma::uword c = 0; c < copies.n_elem; ++c) {
        recall.row(c) = arma::rowvec{copying.copied[c].seen, copying.copied[c].unseen};
        panel.x.ticks.emplace_back(copies(c), Text{std::to_string(copying.copies(c))});
    }
    panel.line_points(copies, recall.col(0), {"the eights it learnt from", "训练用的“8”"});
    panel.line_points(copies, recall.col(1), {"unseen eights", "未见过的“8”"});
    return {
        .title = {"The more copies, the fewer new eights are found", "复制越多，认出的新样本越少"},
        .caption =
            {"Logistic regression learns handwritten eights from ten examples, always deciding by "
             "(3.47) for the table it was given. It knows its own ten throughout, while every "
             "added copy ties it closer to them.",
             "对数几率回归从十个手写的“8”中学习，始终按所用训练表的式 (3.47) 决策。"
             "它总能认出这十个样本，但复制越多，就越只认得它们。"},
        .equations = {"3.47"},
        .panels = {panel}};
}

Figure smote_figure(const Dataset& data, std::uint64_t seed) {
    const Sides sides = sides_of(data.is_positive());
    const auto at = [=](double k) -> Snapshot {
        constexpr arma::uword every = 5;
        Random random(seed);
        const Segments segments =
            smote_segments(data.design, sides, static_cast<arma::uword>(k), random);
        const arma::mat X = with_new_rows(data.design, segments).matrix();
        const arma::mat made =
            X.rows(arma::regspace<arma::uvec>(data.design.n_rows(), every, X.n_rows - 1));
        const arma::mat from = X.rows(segments.from);
        const arma::mat towards = X.rows(segments.towards);
        Panel panel = arc_axes();
        panel.segments(arma::join_rows(from, towards), {"to a neighbour", "近邻连线"},
                       {Style::guide});
        panel.points(made.col(0), made.col(1), {"new rows", "合成样本"}, {2});
        add_arc_rows(panel, data);
        const double length =
            arma::mean(arma::vec(arma::sqrt(arma::sum(arma::square(towards - from), 1))));
        return {{panel},
                {fmt::format("The segments have a mean length of {:.2f}", length),
                 fmt::format("线段的平均长度为 {:.2f}", length)}};
    };
    return {
        .title = {"SMOTE puts new rows between rare neighbours", "SMOTE 在少数类近邻之间插值"},
        .caption = {"Each rare row is joined to its k nearest rare neighbours, and new rows "
                    "fall at random on these segments; every fifth is shown. SMOTE never looks at "
                    "the common rows, so with a large k the segments cut across them.",
                    "每个少数类样本与它的 k 个同类近邻相连，"
                    "新样本随机落在这些线段上（图中每五个画一个）。SMOTE 不考虑多数类样本，"
                    "k 较大时线段会从它们中间穿过。"},
        .slider = Slider{{"neighbours k", "近邻数 k"},
                         arma::regspace(1, static_cast<double>(sides.rare.n_elem - 1)),
                         2,
                         at}};
}

Figure islands_figure(const Arc& arc) {
    return {
        .title = {"Copies make islands, and SMOTE joins them", "复制形成孤岛，SMOTE 把它们连起来"},
        .caption = {"A made-up rare class lies along an arc, of which six rows are known. The tint "
                    "shows the decisions of logistic regression on a grid of bell-shaped features. "
                    "Trained on copies, it learns the six rows; trained on SMOTE's rows, it learns "
                    "the arc.",
                    "人造的少数类分布在一段圆弧上，已知其中六个样本。"
                    "底色是以网格上的钟形函数为特征的对数几率回归的判定。用复制的样本训练，"
                    "它只记住这六个点；用 SMOTE 的样本训练，它学到整段圆弧。"},
        .panels = {island_map({"copies", "简单复制"}, arc.training, arc.after_copying),
                   island_map({"SMOTE"}, arc.training, arc.after_smote)}};
}

Figure resampled_figure(const Dataset& before, const Dataset& after, Plane plane, Method method) {
    const auto scatter = [&](const Dataset& data, const Text& when) {
        const arma::uvec sizes = data.class_sizes();
        Panel panel = class_scatter(data, plane);
        panel.title = when + Text{fmt::format(": {} and {}", sizes(0), sizes(1)),
                                  fmt::format("：{} 与 {}", sizes(0), sizes(1))};
        panel.x.shared = true;
        panel.y.shared = true;
        return panel;
    };
    const Text later = method == Method::easy_ensemble ? Text{"first member", "第一个学习器"}
                                                       : Text{"after", "之后"};
    return {.title = {"The rows that were fitted", "重采样前后的样本"},
            .caption = Text{"The table before and after ", "重采样（"} + words_for(method).name +
                       Text{", with the size of each class.", "）前后的数据及各类样本数。"},
            .panels = {scatter(before, {"before", "之前"}), scatter(after, later)},
            .notes = {
                about_rows(before, plane.shown()),
                {"Copies of a row may lie on top of each other.", "同一样本的副本可能彼此重叠。"}}};
}

} // namespace melon::class_imbalance
