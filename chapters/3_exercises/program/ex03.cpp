#include <melon/exercises/ex03_logistic_melons.hpp>
#include <melon/plots/samples.hpp>
#include <melon/program/exercise.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace melon::exercises {
namespace {

Figure melon_boundary_figure(const Dataset& melons) {
    const auto at = [melons](double ridge) -> Snapshot {
        const RidgeFit found = fit_with_ridge(melons, ridge);
        const arma::mat missed = melons.design.matrix().rows(found.missed - 1);
        Panel panel = class_scatter(melons, {0, 1});
        panel.x.range = {0.2, 0.8};
        panel.y.range = {0, 0.65};
        add_boundary(panel, found.beta, {"boundary", "分类边界"}, {Style::ink, Stroke::solid});
        panel.rings(missed.col(0), missed.col(1), {"missed", "分错的样本"}, {Style::ink});
        return {{panel},
                {fmt::format("β = ({:.3f}), ℓ = {:.3f}", fmt::join(found.beta, "; "), found.loss)}};
    };
    const arma::vec ridges = arma::join_cols(arma::vec{0.0}, round_steps(0.001, 1));
    return {
        .title = {"The boundary that logistic regression finds", "对数几率回归得到的分类边界"},
        .caption = {"Melons above the line are called good. The exercise's answer has no ridge. "
                    "scikit-learn's default ridge of 1 gives another line.",
                    "直线上方的西瓜被判为好瓜。本题的答案不加岭正则化项；"
                    "scikit-learn 默认的岭系数为 1，得到的是另一条直线。"},
        .equations = {"3.28"},
        .slider = Slider{{"ridge 1/C", "岭系数 1/C"}, ridges, 0, at}};
}

Figure ridge_path_figure(const Dataset& melons) {
    const arma::vec ridges = arma::logspace(-5, 1, 49);
    arma::mat betas(ridges.n_elem, 3);
    for (arma::uword k = 0; k < ridges.n_elem; ++k) {
        betas.row(k) = fit_with_ridge(melons, ridges(k)).beta.t();
    }
    Panel panel{.x = {.label = {"ridge 1/C", "岭系数 1/C"}, .log = true},
                .y = {.label = {"coefficient", "系数"}}};
    panel.line(ridges, betas.col(0), {"weight of density", "密度的权重"});
    panel.line(ridges, betas.col(1), {"weight of sugar", "含糖率的权重"});
    panel.line(ridges, betas.col(2), {"intercept b", "截距 b"});
    panel.vertical(1, {"scikit-learn's default", "scikit-learn 的默认值"});
    return {.title = {"A default ridge all but erases the melons' weights",
                      "默认的岭正则化项几乎抹掉了权重"},
            .caption = {"The fit to watermelon 3.0α as the ridge grows. The book's answer is the "
                        "limit on the left.",
                        "西瓜数据集 3.0α 上的系数随岭系数的变化。书中方法的答案是左端的极限。"},
            .equations = {"3.28"},
            .panels = {panel}};
}

void answer_logistic_melons(Report& report, std::uint64_t /*seed*/) {
    const Dataset melons = load({.source = "watermelon-3.0a"});
    report.step("logistic-melons", "Newton's method on the melons");
    report.say(
        "We repeat (3.29) from zero. The coefficients are those of density and sugar, and then b.");
    const arma::mat iterates = newton_iterates(melons);
    for (arma::uword step = 0; step < iterates.n_cols; ++step) {
        report.value("3.29", fmt::format("β after {}", counted(step, "step")),
                     shown(arma::vec(iterates.col(step)), 12));
    }
    report.figure("melon-boundary", [melons] { return melon_boundary_figure(melons); });

    report.step("why-other-answers-differ", "Why other answers differ");
    report.say(
        "We fit again with a ridge, and with the misprint that some copies of the table have.");
    Dataset misprinted = melons;
    arma::mat X = melons.design.matrix();
    X(9, 1) /= 10;
    misprinted.design = melons.design.with_values(X);
    const auto row = [](const std::string& name, const RidgeFit& fit) {
        return Row{name, fmt::format("({:.3f})", fmt::join(fit.beta, ", ")),
                   fmt::format("{:.3f}", fit.loss), fmt::format("{}", fmt::join(fit.missed, " "))};
    };
    report.table({"problem", "β", "ℓ (3.27)", "melons missed"},
                 {row("the book's", fit_with_ridge(melons, 0)),
                  row("scikit-learn's: ridge 1", fit_with_ridge(melons, 1)),
                  row("sugar 0.0267 in row 10", fit_with_ridge(misprinted, 0))});
    report.notice(
        "Each row is the right answer to its own problem. Only the first problem is the exercise.");
    report.figure("ridge-path", [melons] { return ridge_path_figure(melons); });
}

const Exercise logistic_melons("3.3", "Logistic regression on the melons (西瓜数据上的对率回归)",
                               answer_logistic_melons);

} // namespace
} // namespace melon::exercises
