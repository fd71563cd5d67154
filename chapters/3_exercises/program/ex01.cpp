#include <melon/exercises/ex01_without_bias.hpp>
#include <melon/program/exercise.hpp>

#include <fmt/format.h>

namespace melon::exercises {
namespace {

Panel bias_panel(Text title, const arma::vec& x, const arma::vec& y) {
    const BiasComparison fits = leave_out_bias(x, y);
    const arma::vec ends{std::min(x.min(), 0.0) - 0.03, x.max() + 0.03};
    Panel panel{.title = std::move(title), .x = {{"density", "密度"}}, .y = {{"sugar", "含糖率"}}};
    panel.horizontal(0);
    panel.vertical(0);
    panel.line(ends, fits.w(0) * ends + fits.b, {"with b", "有 b"}, {0});
    panel.line(ends, fits.w_without(0) * ends, {"without b", "无 b"},
               {1, Stroke::dashed, Weight::heavy});
    panel.points(x, y, {}, {Style::ink});
    return panel;
}

Figure without_bias_figure(const arma::vec& x, const arma::vec& y) {
    return {
        {"Centring both variables makes the bias needless", "同时中心化 x 和 y 后不再需要偏置项"},
        {"Without b the line must pass through the origin. The best line always passes through the "
         "mean, so the two coincide once the mean is the origin.",
         "没有 b 时直线必须经过原点。最优直线总是经过均值点，所以把均值移到原点后两者重合。"},
        {"3.2", "3.8"},
        {bias_panel({"as measured", "原始数据"}, x, y),
         bias_panel({"centred", "中心化后"}, about_means(x), about_means(y))}};
}

void when_the_bias_can_go(Report& report, std::uint64_t /*seed*/) {
    const Dataset melons = load({.source = "watermelon-3.0a"});
    const arma::vec x = melons.design.column(0);
    const arma::vec y = melons.design.column(1);
    report.step("when-bias-can-go", "When the bias can go");
    report.say("We fit the melons' sugar to their density, with b and without, after preparing the "
               "table in several ways. Leaving b out should raise E by b²‖e‖², where e is the "
               "residual of fitting a column of ones to the attributes.");
    std::vector<Row> rows;
    const auto add = [&](const char* way, const arma::mat& X, const arma::vec& target) {
        const BiasComparison fits = leave_out_bias(X, target);
        rows.push_back({way});
        for (const double value :
             {fits.w(0), fits.w_without(0), std::abs(fits.cost), fits.predicted_cost}) {
            rows.back().push_back(fmt::format("{:.5f}", value));
        }
    };
    add("as measured", x, y);
    add("y centred", x, about_means(y));
    add("x centred", about_means(x), y);
    add("first melon subtracted", x - x(0), y - y(0));
    add("both centred", about_means(x), about_means(y));
    add("a constant attribute added", arma::join_rows(x, arma::ones(x.n_elem)), y);
    report.table({"table", "slope with b", "without b", "rise in E", "b²‖e‖²"}, rows);
    report.value("3.28", "logistic b on centred attributes",
                 logistic_bias_when_centred(melons.design.matrix(), melons.is_positive()));
    report.notice("Only the last two ways cost nothing. Centring does not remove the bias of "
                  "logistic regression.");
    report.figure("without-bias", [=] { return without_bias_figure(x, y); });
}

const Exercise exercise_1("3.1", "When the bias can go (何时不必考虑偏置项)", when_the_bias_can_go);

} // namespace
} // namespace melon::exercises
