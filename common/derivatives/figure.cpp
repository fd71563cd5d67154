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

Text caption_of_differences(const DerivativeCheck& check) {
    if (!check.passed()) {
        return {"Left: differences approach a right derivative as the step shrinks, but their "
                "error levels off at a wrong one, and where rounding hides it. ",
                "左：步长缩小时，差分趋近正确的导数；导数有误或被舍入误差掩盖时，误差不再下降。"};
    }
    // Up to degree 2 a central difference has no error of its own, however long the step.
    if (check.gradient.central_errors(0) <= derivative_tolerance) {
        return {"Left: central differences are exact for this function, so only rounding is left, "
                "which grows as the step shrinks. ",
                "左：中心差分对这个函数是精确的，只剩舍入误差，它随步长缩小而增大。"};
    }
    return {"Left: the differences approach the derivative as the step shrinks, until rounding "
            "takes over. ",
            "左：步长缩小时，差分趋近导数，直到舍入误差占主导。"};
}

Text caption_of_remainders(const DerivativeCheck& check) {
    if (!check.passed()) {
        return {"Right: a right gradient would leave a Taylor remainder that falls with slope 2, "
                "and a right Hessian one with slope 3. ",
                "右：梯度正确时泰勒余项的斜率应为 2，海森矩阵也正确时应为 3。"};
    }
    if (!check.gradient.taylor.slope) {
        return {"Right: the function is linear here, so the gradient leaves no Taylor remainder "
                "but rounding. ",
                "右：函数在此处是线性的，一阶泰勒展开的余项只有舍入误差。"};
    }
    if (!check.hessian) {
        return {"Right: after the gradient, the Taylor remainder falls with slope 2 or more. ",
                "右：一阶泰勒展开的余项以不小于 2 的斜率下降。"};
    }
    if (!check.hessian->taylor.slope) {
        return {"Right: after the gradient, the Taylor remainder falls with slope 2. The function "
                "is quadratic here, so after the Hessian only rounding is left. ",
                "右：一阶泰勒展开的余项以斜率 2 下降。函数在此处是二次的，"
                "二阶展开后只剩舍入误差。"};
    }
    return {"Right: the Taylor remainder falls with slope 2 after the gradient, and with slope 3 "
            "or more after the Hessian. ",
            "右：一阶泰勒展开的余项以斜率 2 下降，二阶展开的余项以不小于 3 的斜率下降。"};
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
    Text caption = caption_of_differences(check) + caption_of_remainders(check);
    caption.en += check.explanation;
    return {title_of(check.verdict), caption, {}, {errors, remainders}};
}

} // namespace melon
