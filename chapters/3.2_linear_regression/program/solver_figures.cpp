#include "figures.hpp"

#include <melon/linear_regression/fit.hpp>
#include <melon/plots/samples.hpp>

#include <fmt/format.h>

namespace melon::linear_regression {
namespace {

Panel walk_panel(const Walk& walk, Text title) {
    constexpr double reach = 0.75;
    const arma::vec& end = walk.path.back().point;
    const arma::vec offsets = arma::linspace(-reach, reach, 91);
    arma::mat points(2, walk.path.size());
    for (const Iterate& at : walk.path) {
        points.col(at.step) = at.point;
    }
    Panel panel = error_contours(walk.data, end(0) + offsets, end(1) + offsets);
    panel.title = std::move(title);
    panel.equal_scale = true;
    panel.line(points.row(0).t(), points.row(1).t(), {"path", "路径"},
               {0, Stroke::solid, Weight::light});
    panel.points({points(0, 0)}, {points(1, 0)}, {"start", "起点"}, {Style::ink});
    panel.points({end(0)}, {end(1)}, {"minimum", "最小点"}, {1});
    return panel;
}

Panel digits_panel(const DigitsByCondition& measured, Text title) {
    const std::vector<Text> methods{
        {"(3.11) as printed", "直接用式 (3.11)"}, {"QR"}, {"SVD"}, {"default", "默认解法"}};
    Panel panel{.title = std::move(title),
                .x = {.label = {"condition number κ", "条件数 κ"}, .log = true},
                .y = {{"correct digits", "正确的位数"}, std::pair(-0.5, 17.0)}};
    for (arma::uword k = 0; k < methods.size(); ++k) {
        panel.line_points(measured.kappa, measured.digits.col(k), methods[k]);
    }
    return panel;
}

} // namespace

Figure descent_figure(const Walk& raw, const Walk& standardised) {
    return {{"Gradient descent zigzags in a narrow valley", "梯度下降在狭长的谷中来回振荡"},
            {"Sugar against density, each time at the best fixed learning rate. With the density "
             "standardised the contours are circles, and the gradient points straight away from "
             "the minimum.",
             "含糖率对密度的回归，两图都取最优的固定学习率。密度标准化后等高线变成圆，"
             "负梯度直指最小点。"},
            {"3.10"},
            {walk_panel(raw, {"density as measured", "原始密度"}),
             walk_panel(standardised, {"density standardised", "标准化的密度"})}};
}

Figure degree_figure(const Degrees& degrees) {
    const arma::uword highest = degrees.training_error.n_elem;
    const arma::vec grid = arma::linspace(degrees.x.min(), degrees.x.max(), 300);
    Panel curves{.title = {"three fits", "三条拟合曲线"},
                 .x = {{"attribute x", "属性 x"}},
                 .y = {{"target y", "目标 y"}, std::pair(-2.0, 2.0)}};
    for (const arma::uword n : {arma::uword{1}, degrees.left_out_error.index_min() + 1, highest}) {
        const auto degree = static_cast<unsigned>(n);
        const Fit model = fit(Design(degrees.x).with_degree(degree), degrees.y);
        curves.line(grid, model.scores(Design(grid).with_degree(degree)),
                    {fmt::format("degree {}", n), fmt::format("{} 次", n)});
    }
    curves.points(degrees.x, degrees.y, {}, {Style::ink});

    const arma::vec each = arma::regspace(1, static_cast<double>(highest));
    Panel errors{.title = {"errors by degree", "各次数的误差"},
                 .x = {{"degree", "多项式次数"}},
                 .y = {.label = {"mean squared error", "均方误差"}, .log = true}};
    errors.line_points(each, degrees.training_error, {"training rows", "训练误差"}, {3});
    errors.line_points(each, degrees.left_out_error, {"leave-one-out", "留一法误差"}, {4});
    return {
        {"Only rows left out reveal overfitting", "只有留出的样本才能揭示过拟合"},
        {"Polynomials fitted to noisy points on a sine wave. Each further power lowers the "
         "training error, but past a few of them the curve follows the noise and predicts worse.",
         "用多项式拟合带噪声的正弦曲线。次数越高训练误差越小，但超过一定次数后曲线开始追随噪声，"
         "预测反而变差。"},
        {"3.12"},
        {curves, errors}};
}

Figure digits_figure(const DigitsByCondition& exact_fit, const DigitsByCondition& noisy) {
    return {{"The formula as printed loses twice the digits", "照搬公式会损失两倍的有效数字"},
            {"Correct digits in the worst coefficient. Each tenfold rise in κ costs (3.11) two "
             "digits. It costs QR and SVD one when the fit is exact, and two when the residuals "
             "are large. Refinement wins them all back.",
             "最差系数的正确位数。κ 每增大十倍，式 (3.11) 损失两位；"
             "QR 和 SVD 在残差为零时损失一位，残差大时也损失两位。迭代改进能把它们全部找回。"},
            {"3.11"},
            {digits_panel(exact_fit, {"no residual", "残差为零"}),
             digits_panel(noisy, {"residuals of ±1", "残差为 ±1"})}};
}

Figure residuals_figure(const Dataset& data, const arma::vec& y, const arma::vec& fitted,
                        bool logarithms) {
    const Text target = name_of(data, data.target);
    const std::string ln = logarithms ? "ln " : "";
    Panel panel{.x = {{"fitted " + ln + target.en,
                       ln + (target.zh.empty() ? target.en : target.zh) + "的拟合值"}},
                .y = {{"residual: true less fitted", "残差：真实值减拟合值"}}};
    panel.horizontal(0);
    panel.points(fitted, y - fitted);
    return {{"What the model leaves unexplained", "模型未能解释的部分"},
            {"Each row's residual against its fitted value. A shapeless band is a good sign. A "
             "curve suggests --degree, and a funnel that widens to the right suggests --link log.",
             "每个样本的残差与拟合值。点呈无规律的带状说明模型合适；呈曲线可试 --degree，"
             "呈向右张开的漏斗可试 --link log。"},
            {"3.9"},
            {panel},
            {about_rows(data)}};
}

} // namespace melon::linear_regression
