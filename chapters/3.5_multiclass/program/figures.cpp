#include "figures.hpp"

#include <melon/multiclass/correction.hpp>
#include <melon/multiclass/random_codes.hpp>
#include <melon/multiclass/softmax_fit.hpp>
#include <melon/plots/samples.hpp>

#include <fmt/format.h>

#include <cmath>

namespace melon::multiclass {
namespace {

Panel strategy_map(Text title, const Dataset& data, const Predictor& predict) {
    Panel panel = decision_map(data, {0, 1}, predict);
    panel.title = std::move(title);
    return panel;
}

Predictor predictor(const Fit& fit) {
    return [fit](const Design& design) { return fit.predict(design); };
}

} // namespace

Figure cost_figure() {
    const arma::vec Ns = arma::regspace(3, 16);
    const Axis classes{.label = {"classes N", "类别数 N"}};
    Panel classifiers{.title = {"To store and to predict", "存储与预测"},
                      .x = classes,
                      .y = {.label = {"classifiers", "分类器个数"}}};
    Panel rows{.title = {"To train", "训练"},
               .x = classes,
               .y = {.label = {"rows read, in whole tables", "读取的样本数（以整个数据集计）"}}};
    const auto add = [&](const Text& name, Code (*make)(arma::uword)) {
        arma::mat costs(Ns.n_elem, 2);
        for (arma::uword i = 0; i < Ns.n_elem; ++i) {
            const auto N = static_cast<arma::uword>(Ns(i));
            const Cost of_N = cost(make(N), arma::ones<arma::uvec>(N));
            costs.row(i) = {static_cast<double>(of_N.classifiers), of_N.total_rows / Ns(i)};
        }
        classifiers.line(Ns, costs.col(0), name);
        rows.line(Ns, costs.col(1), name);
    };
    add({"OvO"}, one_vs_one);
    add({"OvR"}, one_vs_rest);
    add({"dense code", "稠密随机码"}, [](arma::uword N) { return random_code(N, Density::dense); });
    return {.title = {"OvO has more classifiers than OvR, yet reads fewer rows",
                      "OvO 的分类器比 OvR 多，读取的样本却更少"},
            .caption =
                {"OvO needs N(N − 1)/2 classifiers, but each sees only two classes, so together "
                 "they read the table N − 1 times. Every classifier of OvR or of a dense code "
                 "reads all of it.",
                 "OvO 需要 N(N − 1)/2 个分类器，但每个只用两类样本，合计相当于把数据集读 N − 1 遍。"
                 "OvR 和稠密码的每个分类器都要读全部样本。"},
            .panels = {classifiers, rows}};
}

Figure ties_figure(const Scene& scene, const Fit& ovo) {
    constexpr double reach = 7;
    const arma::vec grid = arma::linspace(-reach, reach, 241);
    const arma::uword n = grid.n_elem;
    const Design plane = grid_nodes(grid, grid);
    const arma::umat decided = arma::reshape(ovo.predict(plane).labels, n, n);
    const arma::mat leads = arma::sign(ovo.scores(plane)) * one_vs_one(3).t();
    arma::umat voted = decided;
    voted(arma::find(arma::max(leads, 1) == 0)).fill(3);

    const auto map = [&](Text title, const arma::umat& regions) {
        Panel panel{.title = std::move(title),
                    .x = {.label = {"x₁"}, .range = {{-reach, reach}}},
                    .y = {.label = {"x₂"}, .range = {{-reach, reach}}},
                    .equal_scale = true};
        panel.regions(grid, grid, regions);
        add_classes(panel, scene.data, scene.data.design.column(0), scene.data.design.column(1));
        return panel;
    };
    Panel votes = map({"Votes alone", "只看票数"}, voted);
    votes.text(0, 0, {"tie", "平局"});
    return {
        .title = {"Summed scores settle what votes leave open", "票数相同时由输出总和决定"},
        .caption = {"OvO's three boundaries do not meet in one point. In the triangle between them "
                    "each class wins one vote; the summed scores share it out, whatever the "
                    "classes are called.",
                    "OvO 的三条分界线不交于一点。在它们围成的三角形里每类各得一票；"
                    "输出总和把这块区域分给三类，结果与类别的名称和顺序无关。"},
        .panels = {votes, map({"Votes, then summed scores", "先看票数，再看输出总和"}, decided)}};
}

Figure correction_figure(const std::vector<std::pair<Text, Code>>& codes, std::uint64_t seed) {
    constexpr arma::uword trials = 1000;
    Panel panel{
        .x = {.label = {"classifiers that err", "出错的分类器个数"}},
        .y = {.label = {"share decoded correctly", "正确解码的比例"}, .range = {{-0.03, 1.05}}}};
    Random random(seed);
    arma::vec promised;
    for (const auto& [name, M] : codes) {
        const arma::vec errors = arma::regspace(0, std::ceil(static_cast<double>(M.n_cols) / 2));
        arma::vec shares(errors.n_elem);
        for (arma::uword e = 0; e < shares.n_elem; ++e) {
            shares(e) = share_corrected(M, e, trials, random);
        }
        panel.line_points(errors, shares, name);
        promised = arma::join_cols(promised, arma::vec{errors(correctable_errors(M).value_or(0))});
    }
    panel.rings(promised, arma::ones(promised.n_elem), {"⌊(d − 1)/2⌋"}, {Style::ink});
    return {
        .title = {"A longer code survives more errors", "编码越长，能容忍的错误越多"},
        .caption =
            {fmt::format(
                 "Seven classes, with signs flipped at random, {} times for each point. Up to its "
                 "ring a code is sure to decode correctly; beyond it, it often still does. A tie "
                 "counts as a failure.",
                 trials),
             fmt::format(
                 "七个类别，随机翻转若干位，每个点试验 {} 次。错误数不超过圆圈处时必定正确解码；"
                 "超过之后也常常仍能正确解码。平局算作失败。",
                 trials)},
        .panels = {panel}};
}

Figure regions_figure(const Dataset& data) {
    const arma::uword N = data.classes.size();
    const auto decomposed = [&](Text title, const Code& M, Learner learner) {
        return strategy_map(std::move(title), data,
                            predictor(fit(data.design, data.labels, {M, learner})));
    };
    const softmax::Fit joint = softmax::fit(data.design, data.labels);
    return {
        .title = {"OvR squeezes the class in the middle", "OvR 挤压位于中间的类别"},
        .caption =
            {"The irises by their petals, with mistakes ringed. No line cuts versicolor from both "
             "its neighbours, so OvR gives it a poor region. OvO and softmax never ask that "
             "question.",
             "按花瓣划分鸢尾花，圆圈标出分错的样本。没有一条直线能把变色鸢尾与两侧的类别同时分开，"
             "所以 OvR 给它的区域很差；OvO 和 softmax 不需要回答这个问题。"},
        .panels = {
            decomposed({"OvR, logistic", "OvR，对数几率回归"}, one_vs_rest(N), Learner::logistic),
            decomposed({"OvR, LDA", "OvR，LDA"}, one_vs_rest(N), Learner::lda),
            decomposed({"OvO, logistic", "OvO，对数几率回归"}, one_vs_one(N), Learner::logistic),
            strategy_map({"Softmax"}, data,
                         [joint](const Design& design) { return joint.predict(design); })}};
}

Figure softmax_figure(const Dataset& data) {
    const arma::vec x = data.design.column(0);
    const arma::vec grid = arma::linspace(x.min(), x.max(), 200);
    const arma::mat P = softmax::fit(data.design, data.labels).predict(grid).probabilities;
    Panel panel{
        .x = axis_of(data, 0),
        .y = {.label = {"probability", "概率"}, .ticks = {{0, {"0"}}, {0.5, {"0.5"}}, {1, {"1"}}}}};
    for (arma::uword k = 0; k < P.n_cols; ++k) {
        const Style style{static_cast<int>(k)};
        const arma::vec own = x(arma::find(data.labels == k));
        panel.line(grid, P.col(k), name_of(data, data.classes[k]), style);
        panel.points(own, arma::vec(own.n_elem).fill(-0.05 * static_cast<double>(k + 1)), {},
                     style);
    }
    return {.title = {"Softmax shares one probability among the classes",
                      "Softmax 把总概率 1 分给各个类别"},
            .caption = {"Softmax on the irises' petal length, with the samples below the curves. "
                        "The three add up to one everywhere. Each score is linear, yet the middle "
                        "class gets a hump, which no sigmoid has.",
                        "只用花瓣长度拟合的 softmax，曲线下方是各类样本。三条曲线处处相加为 1。"
                        "每个线性输出都是线性的，中间类别的概率却呈峰形，"
                        "这是单个对数几率函数做不到的。"},
            .panels = {panel}};
}

} // namespace melon::multiclass
