#include <melon/exercises/ex10_rescaling_many_classes.hpp>
#include <melon/program/exercise.hpp>

#include <fmt/format.h>

namespace melon::exercises {
namespace {

struct CostTable {
    Text name;
    arma::mat cost;
};

/// Where two answers tie, the regret is a rounding error.
arma::uvec regretted(const arma::vec& regret) {
    return arma::find(regret > 1e-12);
}

Panel regret_triangle(const CostTable& costs) {
    const arma::mat P = probability_triangle(20);
    const arma::vec x = P.col(0);
    const arma::vec y = P.col(1);
    const arma::uvec best = arma::index_min(expected_costs(P, costs.cost), 1);
    const std::pair range(-0.05, 1.05);
    Panel panel{.title = costs.name,
                .x = {.label = {"p₁"}, .range = range},
                .y = {.label = {"p₂"}, .range = range},
                .equal_scale = true};
    for (arma::uword j = 0; j < 3; ++j) {
        const arma::uvec here = arma::find(best == j);
        panel.points(
            x(here), y(here),
            {fmt::format("class {} is best", j + 1), fmt::format("判为第 {} 类最优", j + 1)});
    }
    if (const std::optional<arma::vec> w = consistent_weights(costs.cost)) {
        const arma::uvec wrong = regretted(rescaling_regret(P, costs.cost, *w));
        panel.rings(x(wrong), y(wrong), {"rescaling errs", "再缩放判错"}, {Style::ink});
    }
    return panel;
}

Figure regret_figure(const CostTable& by_truth, const CostTable& symmetric) {
    return {
        .title = {"Rescaling is optimal only if the true class sets the cost",
                  "只有代价仅取决于真实类别时，再缩放才最优"},
        .caption =
            {"The cheapest answer for each set of probabilities of three classes; p₃ is what p₁ "
             "and p₂ leave over. Both cost matrices meet the rank condition. With the symmetric "
             "one, class 2 is a safe answer even where it is unlikely, and rescaling misses that.",
             "三个类别的各组概率下代价最小的判定，其中 p₃ = 1 − p₁ − p₂。两个代价矩阵都满足秩条件；"
             "但在对称的那个下，第 2 类即使概率很小也是稳妥的选择，再缩放做不到这一点。"},
        .equations = {"3.48"},
        .panels = {regret_triangle(by_truth), regret_triangle(symmetric)}};
}

void answer_rescaling(Report& report, std::uint64_t /*seed*/) {
    const CostTable by_truth{{"by the true class", "代价只取决于真实类别"},
                             {{0, 1, 1}, {2, 0, 2}, {5, 5, 0}}};
    const CostTable symmetric{{"symmetric", "对称的代价"}, {{0, 1, 10}, {1, 0, 1}, {10, 1, 0}}};
    const CostTable circular{{"circular"}, {{0, 2, 1}, {1, 0, 2}, {2, 1, 0}}};

    report.step("rescaling-with-three-classes", "Rescaling with three classes");
    report.say("For three cost matrices, written row by row, we look for weights that suit every "
               "pair of classes. If there are any, we try them on a grid of probabilities. The "
               "regret is how much more rescaling's answer is expected to cost than the best one.");
    const arma::mat P = probability_triangle(60);
    std::vector<Row> rows;
    for (const auto& [name, cost] : {circular, symmetric, by_truth}) {
        rows.push_back({name.en,
                        fmt::format("{} {} {}", shown(cost.row(0).t()), shown(cost.row(1).t()),
                                    shown(cost.row(2).t())),
                        "none", "–"});
        if (const std::optional<arma::vec> w = consistent_weights(cost)) {
            rows.back()[2] = shown(*w);
            rows.back()[3] =
                fmt::format("{} of {}", regretted(rescaling_regret(P, cost, *w)).n_elem, P.n_rows);
        }
    }
    report.table({"costs", "matrix", "weights", "points with regret"}, rows);

    report.say("One of those points, for the symmetric costs:");
    const arma::rowvec p{0.45, 0.15, 0.40};
    const arma::vec equal(3, arma::fill::ones);
    report.value("", "probabilities p", arma::vec(p.t()));
    report.value("", "expected costs R", arma::vec(expected_costs(p, symmetric.cost).t()));
    report.value("3.48", "rescaling answers",
                 fmt::format("class {}", rescaled_choices(p, equal)(0) + 1));
    report.value("", "its regret", rescaling_regret(p, symmetric.cost, equal)(0));
    report.notice("Weights that suit every pair are necessary, and not enough. Rescaling is "
                  "optimal everywhere only when a mistake's cost depends on the true class alone.");
    report.figure("rescaling-regret", [=] { return regret_figure(by_truth, symmetric); });
}

const Exercise exercise_10("3.10", "When is rescaling optimal with many classes? (多分类的再缩放)",
                           answer_rescaling);

} // namespace
} // namespace melon::exercises
