#include <melon/exercises/ex02_convexity.hpp>
#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/sigmoid.hpp>
#include <melon/program/exercise.hpp>

#include <fmt/format.h>

namespace melon::exercises {
namespace {

/// A function of the weight w, for one bad melon with x = 1 and b = 0.
struct CurveOfWeight {
    Text name;
    double (*f)(double);
};

std::vector<CurveOfWeight> curves_of_weight() {
    return {{{"output (3.18)", "输出 (3.18)"},
             [](double w) { return logistic_regression::output({1.0}, {w}, 0); }},
            {{"squared error", "平方误差"},
             [](double w) { return squared_error_of_output(arma::ones(1, 1), {0.0}, {w}); }},
            {{"loss (3.27)", "损失 (3.27)"},
             [](double w) { return logistic_regression::loss(arma::ones(1, 1), {0.0}, {w}); }}};
}

Figure convexity_figure() {
    Figure figure{.title = {"The sigmoid rises above a chord, and the loss never does",
                            "Sigmoid 函数会高于弦，损失函数则不会"},
                  .caption = {"One sample with x = 1 and y = 0, and the chord from w = 0 to w = 4. "
                              "A convex function stays below all its chords.",
                              "一个 x = 1、y = 0 的样本，以及从 w = 0 到 w = 4 的弦。"
                              "凸函数总在它的任何一条弦的下方。"},
                  .equations = {"3.18", "3.27"}};
    const arma::vec w = arma::linspace(-4, 5, 91);
    const std::vector<CurveOfWeight> curves = curves_of_weight();
    for (const auto& [name, f] : {curves.front(), curves.back()}) {
        Panel panel{.x = {.label = {"weight w", "权重 w"}}, .y = {.label = name}};
        panel.line(w, arma::vec(w).transform(f));
        panel.line_points({0, 4}, {f(0), f(4)}, {"chord", "弦"});
        figure.panels.push_back(panel);
    }
    return figure;
}

void answer_convexity(Report& report, std::uint64_t /*seed*/) {
    report.step("chords-and-curvature", "Chords and curvature");
    report.say("We take one sample with x = 1 and y = 0, and b = 0. Each function of w is compared "
               "at w = 2 with its chord from w = 0 to w = 4.");
    std::vector<Row> rows;
    for (const auto& [name, f] : curves_of_weight()) {
        const auto [curve, chord] = midpoint(f, 0, 4);
        rows.push_back({name.en, fmt::format("{:.3f}", curve), fmt::format("{:.3f}", chord),
                        curve > chord ? "above: not convex" : "below"});
    }
    report.table({"function", "curve", "chord", "the curve is"}, rows);
    report.value("3.18", "curvature at w = −2", hessian_of_output({1.0}, {-2.0}, 0)(0));
    report.value("3.18", "curvature at w = 2", hessian_of_output({1.0}, {2.0}, 0)(0));
    report.notice("One chord can refute convexity, but no number of them can prove it. For the "
                  "loss, the proof is that (3.31) is a sum of squares in every direction.");
    report.figure("convexity", convexity_figure);
}

const Exercise convexity("3.2", "What is convex, and what is not (凸与非凸)", answer_convexity);

} // namespace
} // namespace melon::exercises
