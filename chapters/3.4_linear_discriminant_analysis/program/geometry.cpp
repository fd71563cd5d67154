// The figures of two classes in a plane, which show what the direction w does.

#include "figures.hpp"

#include <melon/design/random.hpp>
#include <melon/linear_discriminant_analysis/two_classes.hpp>
#include <melon/plots/samples.hpp>

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace melon::lda {
namespace {

constexpr double degree = std::numbers::pi / 180;

/// Unit vectors at these angles, in rows.
arma::mat compass(const arma::vec& degrees) {
    return arma::join_rows(arma::cos(degrees * degree), arma::sin(degrees * degree));
}

/// The points v with vᵀAv = 1, in rows.
arma::mat ellipse(const arma::mat& A) {
    arma::mat points = compass(arma::linspace(0, 360, 181));
    for (arma::uword k = 0; k < points.n_rows; ++k) {
        points.row(k) = constrained(points.row(k).t(), A).t();
    }
    return points;
}

/// Two long classes that lie side by side.
struct Clouds {
    static constexpr arma::uword each = 14;
    arma::mat X;
    arma::uvec y = arma::regspace<arma::uvec>(0, (2 * each) - 1) >= each;

    explicit Clouds(std::uint64_t seed) : X(Random(seed).normal(2 * each, 2)) {
        X *= arma::mat{{0.42, -0.62}, {0.16, 0.11}};
        X.head_rows(each).each_row() += arma::rowvec{1.2, 3.2};
        X.tail_rows(each).each_row() += arma::rowvec{2.6, 3.0};
    }
};

/// The samples, and their shadows on a line of direction w that passes below them.
Panel shadows(const Clouds& clouds, const arma::vec& w) {
    const TwoClasses c = two_classes(clouds.X, clouds.y);
    const arma::rowvec along = arma::normalise(w).t();
    const arma::rowvec across = arma::rowvec{-along(1), along(0)} * (w(0) < 0 ? -1 : 1);
    const arma::rowvec base = (arma::vec(clouds.X * across.t()).min() - 0.9) * across;
    const auto feet = [&](const arma::mat& points) -> arma::mat {
        return arma::mat(points * along.t() * along).each_row() + base;
    };
    Panel panel{.x = {.label = {"x₁"}, .shared = true},
                .y = {.label = {"x₂"}, .shared = true},
                .equal_scale = true};
    const arma::vec z = clouds.X * along.t();
    panel.arrows(arma::join_rows(base + (z.min() - 0.6) * along, base + (z.max() + 0.8) * along),
                 {"y = wᵀx"}, {Style::ink});
    panel.segments(arma::join_rows(clouds.X, feet(clouds.X)), {},
                   {Style::guide, Stroke::dotted, Weight::light});
    for (const int k : {0, 1}) {
        const arma::mat own = clouds.X.rows(arma::find(clouds.y == static_cast<arma::uword>(k)));
        const arma::mat both = arma::join_cols(own, feet(own));
        const arma::mat covariance = (k == 0 ? c.Sigma0 : c.Sigma1) / (Clouds::each - 1);
        const arma::mat outline = ellipse(arma::inv(5 * covariance)).each_row() + arma::mean(own);
        panel.line(outline.col(0), outline.col(1), {}, {k, Stroke::solid, Weight::light});
        panel.points(both.col(0), both.col(1),
                     k == 0 ? Text{"class 0", "第 0 类"} : Text{"class 1", "第 1 类"}, {k});
    }
    const arma::mat means = arma::join_rows(c.mu0, c.mu1).t();
    const arma::mat centres = feet(means);
    panel.segments(arma::join_rows(means, centres), {}, {Style::ink, Stroke::dashed});
    panel.rings(centres.col(0), centres.col(1), {"projected centres", "投影中心"}, {Style::ink});
    return panel;
}

/// The melons, and their shadows on a line of direction w that turns about their mean.
Panel turning_shadows(const Dataset& data, const arma::rowvec& w) {
    constexpr double reach = 0.37;
    const arma::mat X = data.design.matrix();
    const arma::rowvec mean = arma::mean(X);
    const arma::mat feet = arma::mat((X.each_row() - mean) * w.t() * w).each_row() + mean;
    Panel panel = axes_for(data, {0, 1});
    panel.x.range = {mean(0) - reach, mean(0) + reach};
    panel.y.range = {mean(1) - reach, mean(1) + reach};
    panel.equal_scale = true;
    panel.segments(arma::join_rows(X, feet), {}, {Style::guide, Stroke::dotted, Weight::light});
    panel.arrows(arma::join_rows(mean - 0.97 * reach * w, mean + 0.97 * reach * w), {"w"},
                 {Style::ink, Stroke::solid, Weight::light});
    for (const int k : {0, 1}) {
        const arma::mat own = X.rows(arma::find(data.labels == static_cast<arma::uword>(k)));
        panel.points(own.col(0), own.col(1), {}, {k, {}, Weight::light});
    }
    add_classes(panel, data, feet.col(0), feet.col(1));
    return panel;
}

} // namespace

Figure projection_figure(std::uint64_t seed) {
    const Clouds clouds(seed);
    return {{"On the best line, each class is tight and the two lie apart",
             "投影到合适的直线上：同类靠近，异类远离"},
            {"After the book's figure 3.3. Two classes with their outlines, projected on the "
             "direction (3.39), which points from class 1 to class 0. The dashed lines carry each "
             "class mean to its projection.",
             "对应书中图 3.3。两类样本及其外轮廓，投影到式 (3.39) 的方向上，该方向由第 1 类指向第 "
             "0 类；虚线连接类中心及其投影。"},
            {"3.32", "3.39"},
            {shadows(clouds, fisher_direction(two_classes(clouds.X, clouds.y)))}};
}

Figure means_alone_figure(std::uint64_t seed) {
    const Clouds clouds(seed);
    const TwoClasses c = two_classes(clouds.X, clouds.y);
    Panel naive = shadows(clouds, c.mu0 - c.mu1);
    Panel best = shadows(clouds, fisher_direction(c));
    naive.title = {"along μ₀ − μ₁", "沿 μ₀ − μ₁"};
    best.title = {"along (3.39)", "沿式 (3.39)"};
    return {
        {"Distant means are not enough", "仅让类中心远离还不够"},
        {"The line through the means puts their projections furthest apart, but the shadows "
         "are wide. Fisher's direction gives up some distance for much less scatter.",
         "沿均值连线投影时中心相距最远，但各类很分散。Fisher 方向牺牲少许距离，换来小得多的散度。"},
        {"3.33", "3.38", "3.39"},
        {naive, best}};
}

Figure criterion_figure(const Dataset& data) {
    const TwoClasses c = two_classes(data.design.matrix(), data.labels);
    const arma::vec angles = arma::linspace(0, 180, 361);
    const arma::mat directions = compass(angles);
    arma::vec values(angles.n_elem);
    for (arma::uword k = 0; k < angles.n_elem; ++k) {
        values(k) = J(directions.row(k).t(), c);
    }
    Panel panel{.x = {{"angle of w from the density axis, in degrees", "w 与密度轴的夹角（度）"},
                      {{-5, 185}}},
                .y = {{"criterion J (3.35)", "准则 J (3.35)"}}};
    panel.line(angles, values, {}, {Style::ink});
    const auto single_out = [&](const arma::vec& w, Text label, int series) {
        const double angle = std::fmod((std::atan2(w(1), w(0)) / degree) + 180, 180);
        panel.points({angle}, {J(w, c)}, std::move(label), {series});
    };
    single_out(fisher_direction(c), {"w of (3.39)", "式 (3.39) 的 w"}, 2);
    single_out(c.mu0 - c.mu1, {"μ₀ − μ₁"}, 3);
    const auto at = [=](double angle) -> Snapshot {
        const arma::rowvec w = compass({angle});
        const double value = J(w.t(), c);
        Snapshot frame{{turning_shadows(data, w), panel}, {fmt::format("J = {:.6f}", value)}};
        frame.panels[1].rings({angle}, {value}, {"this w", "当前的 w"}, {Style::ink});
        return frame;
    };
    return {.title = {"J has one peak in half a turn", "方向转过半周，J 只有一个峰"},
            .caption = {"Left: the watermelons, drawn small, and their projections on w. Right: "
                        "Fisher's criterion. It is zero at right angles to μ₀ − μ₁, but "
                        "its peak is not along μ₀ − μ₁.",
                        "左：西瓜样本（小标记）及其在 w 上的投影。右：Fisher 准则。"
                        "与 μ₀ − μ₁ 垂直时 J 为零，但峰值并不在 μ₀ − μ₁ 的方向上。"},
            .equations = {"3.32", "3.34", "3.35"},
            .slider = Slider{
                {"angle of w in degrees", "w 的角度（度）"}, arma::regspace(0, 5, 180), 80, at}};
}

Figure lagrange_figure(const Dataset& data) {
    const TwoClasses c = two_classes(data.design.matrix(), data.labels);
    const arma::mat S_w = within_scatter(c);
    const arma::vec w = fisher_direction(c);
    const arma::vec best = constrained(w, S_w);
    const arma::mat rim = ellipse(S_w);
    const arma::vec level =
        2.2 * arma::normalise(arma::vec{c.mu1(1) - c.mu0(1), c.mu0(0) - c.mu1(0)});
    const auto level_lines = [&](const arma::vec& shares) -> arma::mat {
        const arma::mat through = shares * best.t();
        return arma::join_rows(through.each_row() - level.t(), through.each_row() + level.t());
    };
    Panel panel{.x = {{"w₁"}}, .y = {{"w₂"}}, .equal_scale = true};
    panel.segments(level_lines({-2.0 / 3, -1.0 / 3, 0, 1.0 / 3, 2.0 / 3}),
                   {"lines of equal objective", "目标函数的等值线"},
                   {Style::guide, Stroke::dashed});
    panel.segments(level_lines({-1, 1}), {}, {Style::ink, Stroke::solid});
    panel.line(rim.col(0), rim.col(1), {"the constraint", "约束"}, {0});
    panel.points({best(0), -best(0)}, {best(1), -best(1)},
                 {"solutions of (3.36)", "式 (3.36) 的解"}, {1, Stroke::of_series, Weight::heavy});
    panel.arrows({{0, 0, w(0), w(1)}}, {"w of (3.39)", "式 (3.39) 的 w"}, {2, Stroke::solid});
    return {{"At the best w, a level line touches the constraint", "最优解处，等值线与约束相切"},
            {"The watermelons. Where the two touch their normals are parallel, which is (3.37). "
             "The w of (3.39) points at a solution, but stops short of the ellipse.",
             "西瓜数据。相切处二者法向平行，即式 (3.37)。式 (3.39) 的 w 指向最优解，"
             "但并不落在椭圆上。"},
            {"3.36", "3.37"},
            {panel}};
}

} // namespace melon::lda
