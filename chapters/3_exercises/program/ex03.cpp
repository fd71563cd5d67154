#include <melon/exercises/ex03_logistic_melons.hpp>
#include <melon/program/exercise.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace melon::exercises {
namespace {

Figure ridge_path_figure(const Dataset& melons) {
    const arma::vec ridges = arma::logspace(-5, 1, 49);
    arma::mat betas(ridges.n_elem, 3);
    for (arma::uword k = 0; k < ridges.n_elem; ++k) {
        betas.row(k) = fit_with_ridge(melons, ridges(k)).beta.t();
    }
    Panel panel{.x = {.label = {"ridge 1/C", "岭惩罚系数 1/C"}, .log = true},
                .y = {.label = {"coefficient", "系数"}}};
    panel.line(ridges, betas.col(0), {"weight of density", "密度的权重"});
    panel.line(ridges, betas.col(1), {"weight of sugar", "含糖率的权重"});
    panel.line(ridges, betas.col(2), {"intercept b", "截距 b"});
    panel.vertical(1, {"scikit-learn's default", "scikit-learn 的默认值"});
    return {.title = {"A default ridge all but erases the melons' weights",
                      "默认的岭惩罚几乎抹掉了权重"},
            .caption = {"The fit to watermelon 3.0α as the ridge grows. The book's answer is the "
                        "limit on the left.",
                        "西瓜数据集 3.0α 上的系数随岭惩罚的变化。书中方法的答案是左端的极限。"},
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
