#include "figures.hpp"

#include <melon/design/blocks.hpp>
#include <melon/linear_discriminant_analysis/bayes.hpp>
#include <melon/plots/samples.hpp>
#include <melon/program/report/report.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace melon::lda {
namespace {

Axis direction_axis(const Fit& fit, arma::uword k) {
    const double lambda = fit.eigenvalues(k);
    const std::string value = std::isfinite(lambda) ? shown(lambda, 3) : "∞";
    return {{fmt::format("projection on direction {} (λ = {})", k + 1, value),
             fmt::format("在第 {} 个方向上的投影（λ = {}）", k + 1, value)}};
}

} // namespace

Figure reduction_figure(const Dataset& data, const Fit& fit) {
    const arma::uword found = fit.directions.n_cols;
    if (found == 0) {
        return {{"No direction separates the class means", "没有方向能分开各类均值"},
                {"The class means coincide, so LDA sends every row to one point.",
                 "各类均值重合，LDA 把所有样本映射到同一点。"},
                {"3.45"},
                {class_strips(data, {{"projection", "投影"}}, arma::vec(data.labels.n_elem))}};
    }
    const arma::mat Z = product(data.design, fit.directions.head_cols(found == 1 ? 1 : 2));
    const arma::uword d = data.design.n_features();
    Figure figure{
        {fmt::format("LDA takes {} to {}", counted(d, "feature"), counted(found, "direction")),
         fmt::format("LDA 把 {} 个属性降到 {} 维", d, found)},
        {fmt::format("The rows of {}, projected on the {} of (3.45). Along a direction, the total "
                     "scatter (3.40) splits into that between the classes, (3.43), and that within "
                     "them, (3.41) and (3.42). λ is the first over the second.",
                     data.source, found == 1 ? "one solution" : "two best solutions"),
         fmt::format("{} 的样本在式 (3.45) 的{}上的投影。沿每个方向，"
                     "全局散度 (3.40) 分为类间散度 (3.43) 与类内散度 (3.41)、(3.42)，"
                     "λ 是二者之比。",
                     data.source, found == 1 ? "唯一解" : "前两个解")},
        {"3.40", "3.41", "3.42", "3.43", "3.45"}};
    if (found == 1) {
        figure.panels = {class_strips(data, direction_axis(fit, 0), Z)};
    } else {
        figure.panels = {{.x = direction_axis(fit, 0), .y = direction_axis(fit, 1)}};
        add_classes(figure.panels[0], data, Z.col(0), Z.col(1));
    }
    figure.notes = {about_rows(data)};
    return figure;
}

Figure check_figure(const Dataset& data, arma::mat W, const arma::vec& criteria) {
    W = arma::normalise(W);
    arma::mat Z = product(data.design, W);
    if (arma::cov(Z).eval()(0, 1) < 0) { // the sign is free, so melon's follows the reader's
        W.col(1) *= -1;
        Z.col(1) *= -1;
    }
    const std::array<Text, 2> whose{{{"yours", "你的方向"}, {"melon's", "melon 的方向"}}};
    Figure figure{
        {"Your direction beside the best one", "你的方向与最优方向"},
        {"The rows projected on each direction, taken at length 1. The larger J is, the "
         "further apart the classes lie for their width.",
         "样本在两个方向（均取单位长度）上的投影。J 越大，各类相对于自身的宽度就分得越开。"},
        {"3.35"}};
    if (W.n_rows == 2 && data.design.attributes().size() == 2) {
        Panel plane = class_scatter(data, {0, 1});
        const arma::mat X = data.design.matrix();
        for (const arma::uword k : {0U, 1U}) {
            const arma::rowvec w = W.col(k).t();
            const arma::rowvec half = w / arma::max(arma::abs(w) / arma::range(X)) / 2;
            const arma::rowvec middle = (arma::min(X) + arma::max(X)) / 2;
            plane.arrows(arma::join_rows(middle - half, middle + half), whose.at(k),
                         k == 0 ? Style{Style::ink, Stroke::solid}
                                : Style{Style::guide, Stroke::dashed});
        }
        figure.panels = {plane};
    }
    for (const arma::uword k : {0U, 1U}) {
        figure.panels.push_back(class_strips(data, {{"projection wᵀx", "投影 wᵀx"}}, Z.col(k)));
        figure.panels.back().title =
            whose.at(k) + Text{": ", "："} + Text{"J = " + shown(criteria(k), 4)};
    }
    return figure;
}

Figure bayes_figure(const Dataset& data) {
    const arma::vec z = product(data.design, fit(data.design, data.labels).directions);
    const GaussianClasses g = estimate_gaussians(z, data.labels);
    const double reach = 3 * std::sqrt(g.Sigma(0, 0));
    const arma::vec grid = arma::linspace(g.mu.min() - reach, g.mu.max() + reach, 200);
    const arma::mat p = joint_density(grid, g);
    const arma::vec beta = bayes_boundary(g);

    const Axis along{{"projection wᵀx", "投影 wᵀx"}};
    Panel left{.x = along, .y = {{"prior × density", "先验 × 密度"}}};
    for (const int k : {0, 1}) {
        const auto i = static_cast<arma::uword>(k);
        const arma::vec own = z(arma::find(data.labels == i));
        left.line(grid, p.col(i), name_of(data, data.classes[i]), {k});
        left.points(own, arma::vec(own.n_elem, arma::fill::value(-0.04 * (k + 1) * p.max())), {},
                    {k});
    }
    Panel right{.x = along, .y = {{"posterior p(1 | x)", "后验概率 p(1 | x)"}}};
    right.line(grid, posterior(grid, g).col(1), {}, {Style::ink});
    right.horizontal(0.5);
    left.vertical(-beta(1) / beta(0), {"boundary", "分类边界"});
    right.vertical(-beta(1) / beta(0));
    return {{"Two Gaussians of one width give a logistic posterior",
             "等方差的两个高斯分布给出对数几率形式的后验"},
            {"The melons' projections, with the Gaussians fitted to them. Here w has length 1 and "
             "points towards the good melons. Bayes' rule changes its answer where the curves "
             "cross, which is where the posterior passes ½.",
             "西瓜样本的投影及其拟合的高斯分布，w 取指向好瓜的单位向量。两条曲线的交点即分类边界，"
             "后验概率在此处等于 ½。"},
            {"3.39"},
            {left, right}};
}

Figure priors_figure(const Dataset& data) {
    const auto at = [data](double prior) -> Snapshot {
        const arma::mat X = data.design.matrix();
        Panel panel = class_scatter(data, {0, 1});
        panel.x.range = {0.2, 0.8};
        panel.y.range = {-0.1, 0.55};
        GaussianClasses g = estimate_gaussians(X, data.labels);
        g.priors.fill(0.5);
        add_boundary(panel, bayes_boundary(g), {"with equal priors", "先验相等时"},
                     {Style::guide, Stroke::dashed});
        g.priors = {1 - prior, prior};
        add_boundary(panel, bayes_boundary(g), {"boundary", "分类边界"},
                     {Style::ink, Stroke::solid});
        const arma::uvec called = arma::index_max(posterior(X, g), 1);
        const arma::mat missed = X.rows(arma::find(called != data.labels));
        panel.rings(missed.col(0), missed.col(1), {"misclassified", "分错的样本"}, {Style::ink});
        const arma::uword good = arma::accu(called);
        return {{panel},
                {fmt::format("Melons called good: {}. Misclassified: {}", good, missed.n_rows),
                 fmt::format("判为好瓜 {} 个，分错 {} 个", good, missed.n_rows)}};
    };
    return {.title = {"Priors move the boundary without turning it",
                      "先验只平移分类边界，不改变其方向"},
            .caption = {"Melons above the boundary are called good. Equal priors give the rule of "
                        "the nearest projected mean. The likelier a class is beforehand, the more "
                        "of the plane it gets.",
                        "边界上方的西瓜被判为好瓜。先验相等时，即取最近的投影中心；"
                        "某一类的先验越大，它占据的区域就越大。"},
            .equations = {"3.39"},
            .slider = Slider{
                {"prior of a good melon", "好瓜的先验概率"}, arma::regspace(1, 19) / 20, 0.25, at}};
}

Figure trace_ratio_figure(const arma::vec& ratios, double constrained, double unit) {
    Panel panel{.x = {{"step", "迭代步数"}}, .y = {{"trace ratio (3.44)", "迹比 (3.44)"}}};
    const arma::vec steps = arma::regspace(0, static_cast<double>(ratios.n_elem) - 1);
    panel.line_points(steps, ratios, {"orthonormal W", "标准正交的 W"}, {0});
    panel.horizontal(constrained, {"(3.45), scatter 1 along each", "(3.45)，各方向散度为 1"}, {1});
    panel.horizontal(unit, {"(3.45), unit vectors", "(3.45)，单位向量"}, {2});
    return {{"The eigenvectors do not maximise the trace ratio", "广义特征向量并不使迹比最大"},
            {"Iris, with two columns in W. The value of (3.44) at the solutions of (3.45) depends "
             "on their lengths, and a few steps find an orthonormal W that beats both choices.",
             "鸢尾花数据，W 有两列。(3.44) 在 (3.45) 的解处的值依赖于各列长度；"
             "迭代几步即得更大的标准正交解。"},
            {"3.44", "3.45"},
            {panel}};
}

} // namespace melon::lda
