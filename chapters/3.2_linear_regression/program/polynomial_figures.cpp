#include "figures.hpp"

#include <melon/evaluation/metrics.hpp>
#include <melon/linear_regression/solver/held_out.hpp>

#include <fmt/format.h>

namespace melon::linear_regression {
namespace {

struct Polynomial {
    unsigned degree;
    double ridge = 0;
};

/// The curve that `choice` makes of each value, beside the errors of them all.
Slider polynomial_slider(const Wave& wave, const Axis& axis, const arma::vec& values, double still,
                         Polynomial (*choice)(double)) {
    arma::mat all(0, 2);
    for (const double value : values) {
        all.insert_rows(all.n_rows, wave.errors(choice(value).degree, choice(value).ridge));
    }
    Panel by_value{.x = axis, .y = {.label = {"mean squared error", "均方误差"}, .log = true}};
    by_value.line_points(values, all.col(0), {"training rows", "训练误差"}, {2});
    by_value.line_points(values, all.col(1), {"leave-one-out", "留一法误差"}, {1});

    const arma::vec grid = arma::linspace(wave.x.min(), wave.x.max(), 200);
    Panel points{.x = {{"attribute x", "属性 x"}},
                 .y = {{"target y", "目标 y"}, std::pair(-2.0, 2.0)}};
    points.line(grid, Wave::truth(grid), {"the sine wave", "正弦曲线"},
                {Style::guide, Stroke::dashed});
    points.points(wave.x, wave.y, {}, {Style::ink});

    const auto at = [=](double value) -> Snapshot {
        const auto [degree, ridge] = choice(value);
        const Fit model = fit(Design(wave.x).with_degree(degree), wave.y, {.ridge = ridge});
        Panel curve = points;
        curve.line(grid, model.scores(Design(grid).with_degree(degree)), {"the fit", "拟合曲线"},
                   {0});
        const arma::rowvec own = wave.errors(degree, ridge);
        Panel errors = by_value;
        errors.rings({value, value}, own.t(), {}, {Style::ink});
        return {{curve, errors},
                {fmt::format("Training error {:.4f}, leave-one-out error {:.4f}", own(0), own(1)),
                 fmt::format("训练误差 {:.4f}，留一法误差 {:.4f}", own(0), own(1))}};
    };
    return {axis.label, values, still, at};
}

} // namespace

arma::vec Wave::truth(const arma::vec& at) {
    return arma::sin(2 * arma::datum::pi * at);
}

arma::rowvec Wave::errors(unsigned degree, double ridge) const {
    const Design powers = Design(x).with_degree(degree);
    const Folds each_row{x.n_elem, arma::regspace<arma::uvec>(0, x.n_elem - 1)};
    return {mean_squared_error(y, fit(powers, y, {.ridge = ridge}).scores(powers)),
            mean_squared_error(y, held_out(powers, y, each_row, {.ridge = ridge}).predictions)};
}

Figure degree_figure(const Wave& wave) {
    return {.title = {"Only rows left out reveal overfitting", "只有留出的样本才能揭示过拟合"},
            .caption =
                {"Polynomials fitted to noisy points on a sine wave. Each further power lowers the "
                 "training error, but past a few of them the curve follows the noise and predicts "
                 "worse.",
                 "用多项式拟合带噪声的正弦曲线。次数越高训练误差越小，但超过一定次数后曲线开始追随"
                 "噪声，"
                 "预测反而变差。"},
            .equations = {"3.12"},
            .slider =
                polynomial_slider(wave, {{"degree", "多项式次数"}},
                                  arma::regspace(1, Wave::highest_degree), Wave::highest_degree,
                                  [](double n) { return Polynomial{static_cast<unsigned>(n)}; })};
}

Figure shrinkage_figure(const Wave& wave) {
    return {.title = {"A ridge calms a polynomial of too high a degree",
                      "岭正则化项使次数过高的多项式变得平缓"},
            .caption = {fmt::format(
                            "The same points, always fitted at degree {}. A weak ridge lets the "
                            "curve follow the noise, and a strong one flattens it. The rows "
                            "left out are predicted best in between.",
                            Wave::highest_degree),
                        fmt::format("同样的点，始终用 {} 次多项式拟合。岭系数太小时曲线追随噪声，"
                                    "太大时曲线被压平；介于两者之间时，留一法误差最小。",
                                    Wave::highest_degree)},
            .slider =
                polynomial_slider(wave, {.label = {"ridge λ", "岭系数 λ"}, .log = true},
                                  arma::exp10(arma::regspace(-16, 1)), 1e-3, [](double ridge) {
                                      return Polynomial{Wave::highest_degree, ridge};
                                  })};
}

} // namespace melon::linear_regression
