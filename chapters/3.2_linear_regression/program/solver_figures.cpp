#include "figures.hpp"

#include <melon/linear_regression/gradient_descent.hpp>
#include <melon/linear_regression/normal_equations.hpp>
#include <melon/plots/samples.hpp>

#include <fmt/format.h>

namespace melon::linear_regression {
namespace {

/// The contours around the minimum.
Panel valley(const Melons& data, Text title = {}) {
    constexpr double reach = 0.75;
    const arma::vec best = closed_form(augmented(data.x), data.y);
    const arma::vec offsets = arma::linspace(-reach, reach, 91);
    Panel panel = error_contours(data, best(0) + offsets, best(1) + offsets);
    panel.title = std::move(title);
    panel.equal_scale = true;
    panel.points({best(0)}, {best(1)}, {"minimum", "最小点"}, {1});
    return panel;
}

Panel with_path(Panel panel, const std::vector<Iterate>& path, Weight weight) {
    arma::mat points(2, path.size());
    for (const Iterate& at : path) {
        points.col(at.step) = at.point;
    }
    panel.line(points.row(0).t(), points.row(1).t(), {"path", "路径"}, {0, Stroke::solid, weight});
    panel.points({points(0, 0)}, {points(1, 0)}, {"start", "起点"}, {Style::ink});
    return panel;
}

Panel walk_panel(const Walk& walk, Text title) {
    return with_path(valley(walk.data, std::move(title)), walk.path, Weight::light);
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

Figure learning_rate_figure(const Melons& melons, const arma::vec& start) {
    const arma::mat X = augmented(melons.x);
    const auto at = [=, contours = valley(melons)](double rate) -> Snapshot {
        std::vector<Iterate> path;
        gradient_descent(X, melons.y,
                         {.start = start,
                          .max_steps = 60,
                          .learning_rate = rate,
                          .on_step = [&](const Iterate& step) { path.push_back(step); }});
        const Iterate& last = path.back();
        return {{with_path(contours, path, Weight::normal)},
                {fmt::format("After {} steps, E = {:.3f}", last.step, last.value),
                 fmt::format("{} 步之后 E = {:.3f}", last.step, last.value)}};
    };
    const double limit = learning_rates(X).limit;
    return {
        .title = {"The learning rate decides how far each step goes", "学习率决定每一步走多远"},
        .caption = {fmt::format("Gradient descent on sugar against density. A small rate is "
                                "slow, and a larger one crosses the valley at every step. "
                                "Above {:.4f} the crossings grow, and E rises without end.",
                                limit),
                    fmt::format("用梯度下降做含糖率对密度的回归。学习率小则进展缓慢，"
                                "较大时每一步都跨过谷底；超过 {:.4f} 后振幅越来越大，E 无限上升。",
                                limit)},
        .equations = {"3.10"},
        .slider =
            Slider{{"learning rate η", "学习率 η"}, arma::regspace(2, 2, 48) / 1000, 0.044, at}};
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
