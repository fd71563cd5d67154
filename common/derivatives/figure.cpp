#include <melon/derivatives/checker.hpp>

#include <fmt/format.h>

namespace melon {
namespace {

/// Zero has no place on a log axis, so it leaves a gap.
arma::vec without_zeros(arma::vec values) {
    values.replace(0, arma::datum::nan);
    return values;
}

void draw_order(Panel& errors, Panel& remainders, const arma::vec& steps,
                const DerivativeOrder& order, const Text& name, int series) {
    errors.line(steps, without_zeros(order.central_errors), name,
                {.series = series, .stroke = Stroke::dashed});
    errors.line_points(steps, without_zeros(order.extrapolated_errors),
                       name + Text{", extrapolated", "（外推）"},
                       {.series = series, .stroke = Stroke::solid});

    const std::optional<double> slope = order.taylor.slope;
    const Text verdict = slope ? Text{": slope ", "：斜率 "} + Text{fmt::format("{:.2f}", *slope)}
                               : Text{": only rounding", "：仅有舍入误差"};
    remainders.line_points(steps, without_zeros(order.taylor.remainders), name + verdict,
                           {.series = series, .stroke = Stroke::solid});
}

Text title_of(Verdict verdict) {
    switch (verdict) {
    case Verdict::right:
        return {"The derivatives match the function", "导数与函数相符"};
    case Verdict::wrong_gradient:
        return {"The gradient does not match the function", "梯度与函数不符"};
    case Verdict::wrong_hessian:
        return {"The Hessian does not match the gradient", "海森矩阵与梯度不符"};
    case Verdict::undecided:
        break;
    }
    return {"Rounding hides the derivatives at this point", "舍入误差掩盖了该点的导数"};
}

} // namespace

Figure derivative_figure(const DerivativeCheck& check) {
    const Axis step{.label = {"step size", "步长"}, .log = true};
    Panel errors{.title = {"Central differences", "中心差分"},
                 .x = step,
                 .y = {.label = {"relative error", "相对误差"}, .log = true}};
    Panel remainders{.title = {"Taylor expansion", "泰勒展开"},
                     .x = step,
                     .y = {.label = {"remainder", "余项"}, .log = true}};
    draw_order(errors, remainders, check.steps, check.gradient, {"gradient", "梯度"}, 0);
    if (check.hessian) {
        draw_order(errors, remainders, check.steps, *check.hessian, {"Hessian", "海森矩阵"}, 1);
    }
    errors.horizontal(derivative_tolerance, {"tolerance", "容差"});
    remainders.line(check.steps, without_zeros(check.gradient.taylor.rounding),
                    {"rounding bound", "舍入误差界"}, {Style::guide});
    return {title_of(check.verdict),
            {"Left: differences approach a right derivative as the step shrinks, until rounding "
             "takes over. Right: the Taylor remainder falls with slope 2 for a right gradient, and "
             "3 with a right Hessian. " +
                 check.explanation,
             "左：步长缩小时，差分趋近正确的导数，直到舍入误差占主导。"
             "右：梯度正确时泰勒余项的斜率为 2，海森矩阵也正确时为 3。"},
            {},
            {errors, remainders}};
}

} // namespace melon
