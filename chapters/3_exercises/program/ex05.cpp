#include <melon/exercises/ex05_lda_on_melons.hpp>
#include <melon/program/exercise.hpp>

namespace melon::exercises {
namespace {

Figure discriminant_figure(const Dataset& melons, const MelonDiscriminant& found) {
    const arma::mat X = melons.design.matrix();
    const arma::vec& w = found.w;
    const arma::mat missed = X.rows(found.missed - 1);
    const arma::vec density{0.2, 0.8};
    const arma::vec sugar = (found.threshold - w(0) * density) / w(1);
    const arma::rowvec foot = arma::rowvec{0.8, 0.2} * arma::join_rows(density, sugar);

    Panel panel = class_scatter(melons, {0, 1});
    panel.equal_scale = true;
    panel.line(density, sugar, {"boundary", "分类边界"}, {Style::ink});
    panel.arrows(arma::join_rows(foot, foot + 0.2 * w.t()), {"direction of w", "w 的方向"},
                 {2, Stroke::solid});
    panel.rings(missed.col(0), missed.col(1), {"missed", "分错的样本"}, {Style::ink});
    return {{"LDA parts the melons mainly by their sugar", "LDA 主要依据含糖率区分西瓜"},
            {"The boundary is at right angles to w, and passes halfway between the class means.",
             "分类边界与 w 垂直，并经过两类中心的中点。"},
            {"3.39"},
            {panel}};
}

void answer_lda_on_melons(Report& report, std::uint64_t /*seed*/) {
    const Dataset melons = load({.source = "watermelon-3.0a"});
    const MelonDiscriminant found = discriminate_melons(melons);
    report.step("lda-melons", "Fisher's line for the melons");
    report.say("We solve (3.39) for density and sugar, and give each melon the class of the nearer "
               "projected mean. Then we do the same with each melon left out of its own fit.");
    report.value("3.39", "w", found.w);
    report.value("3.32", "J", found.J);
    report.value("", "good if wᵀx is below", found.threshold);
    report.value("", "rows missed", arma::conv_to<arma::vec>::from(found.missed));
    report.value("", "rows missed when left out",
                 arma::conv_to<arma::vec>::from(found.missed_when_left_out));
    report.notice("The classes overlap, so no line gets every melon right. The training error "
                  "flatters this one: more are missed when they are left out.");
    report.figure("melon-discriminant", [=] { return discriminant_figure(melons, found); });
}

const Exercise lda_on_melons("3.5", "LDA on the watermelons (西瓜数据集上的线性判别分析)",
                             answer_lda_on_melons);

} // namespace
} // namespace melon::exercises
