#include "picture.hpp"

#include <melon/figure/scene/outlines.hpp>

#include <algorithm>
#include <set>

namespace melon::verify {
namespace {

using arma::datum;

/// gnuplot writes hundredths of a pixel, and a measurement combines a few such numbers.
const Tolerance pixels = tolerance::decimals(1);

CHECK(known, "", "A point lies at the ticks of its coordinates, on a linear and a log axis") {
    Panel panel{.y = {.log = true}};
    panel.points({2, 4, 8}, {1e-9, 1e-6, 1e-3});
    const Picture picture(panel);
    const arma::mat at = picture.markers(1);
    expect_within("x", at.col(0),
                  {picture.place_of("2")(0), picture.place_of("4")(0), picture.place_of("8")(0)},
                  pixels);
    expect_within("three decades", at(1, 1) - at(0, 1),
                  picture.place_of("10⁻⁶")(1) - picture.place_of("10⁻⁹")(1), pixels);
    expect_within("equal ratios", at(2, 1) - at(1, 1), at(1, 1) - at(0, 1), pixels);
}

CHECK(known, "", "At equal scale a square is square, whatever the figure's shape") {
    Panel panel{.equal_scale = true};
    panel.points({0, 1, 3}, {0, 1, 1});
    for (const auto& size : {std::pair{900U, 300U}, std::pair{300U, 900U}}) {
        const arma::mat at = Picture(panel, {.size = size}).markers(1);
        expect_within("height less width", at(0, 1) - at(1, 1), at(1, 0) - at(0, 0),
                      tolerance::decimals(0));
    }
}

CHECK(invariant, "", "Panels that share their axes draw the same point alike") {
    Panel narrow{.x = {.shared = true}, .y = {.shared = true}, .equal_scale = true};
    Panel wide = narrow;
    narrow.points({0, 1}, {0, 1});
    wide.points({0, 1, 5}, {0, 1, -3});
    const auto markers_of_first = [](const std::vector<Panel>& panels) {
        return Picture(Figure{{"Title"}, {"Caption."}, {}, panels}).markers(1);
    };
    expect_within("places", markers_of_first({narrow, wide}),
                  markers_of_first({wide, narrow}).head_rows(2), pixels);
}

CHECK(known, "", "Timestamps and values near 1e±100 spread over the frame as small numbers do") {
    const arma::vec steps{0, 1, 2, 4};
    for (const auto& [offset, unit] :
         {std::pair{1.7e12, 1.0}, {0, 1e100}, {0, 1e-100}, {-1e100, 1e90}}) {
        const Context with(fmt::format("offset {}, unit {}", offset, unit));
        Panel panel;
        panel.points(offset + unit * steps, offset + unit * steps);
        const Picture picture(panel);
        const arma::vec x = picture.markers(1).col(0);
        expect_within("places", 100 * (x - x(0)) / (x(3) - x(0)), 25 * steps, pixels);
        expect_above("pixels spanned", x(3) - x(0), 400);
        const std::vector<std::string> texts = picture.texts();
        expect_at_least("distinct ticks and the title", std::set(texts.begin(), texts.end()).size(),
                        3);
    }
}

CHECK(invariant, "",
      "One point, a constant, nothing at all and the largest doubles are all drawn") {
    const std::vector<arma::vec> cases{{},
                                       {0},
                                       {5, 5},
                                       {datum::nan, 1},
                                       {-1e308, 1e308, 1},
                                       {1e-320, 2e-320},
                                       {1, 1 + datum::eps},
                                       {1e-299, 1e299}};
    for (std::size_t k = 0; k < cases.size(); ++k) {
        for (const bool log : {false, true}) {
            const Context with(fmt::format("case {}, log {}", k, log));
            Panel panel{.x = {.log = log}, .y = {.log = log}, .equal_scale = k % 2 == 0};
            panel.line_points(cases[k], cases[k], {"data"});
            panel.bars(cases[k], cases[k]);
            panel.contours(cases[k], cases[k], cases[k] * cases[k].t());
            const Picture picture(panel);
            expect_contains("picture", picture.content, "</svg>");
            expect_lacks("script", picture.script, "nan");
            expect_lacks("script", picture.script, "inf");
        }
    }
}

CHECK(known, "", "Zero on a log axis leaves a gap, and the figure says so") {
    Panel panel{.y = {.log = true}};
    panel.line_points({1, 2, 3, 4, 5}, {1, 10, 0, 100, 10});
    const Picture picture(panel);
    expect_equal("markers", picture.markers(1).n_rows, 4);
    expect_equal("strokes", std::ranges::count(picture.layer(1), 'L'), 2);
    expect_contains("note", picture.content, "leaves out 1 value of zero or less");
}

CHECK(known, "", "A line to a point far outside the frame keeps its direction") {
    Panel panel{.x = {.range = {{0, 1}}}, .y = {.range = {{0, 1}}}};
    panel.points({0, 0.5}, {0, 1});
    panel.line({0, 1e200}, {0, 2e200});
    panel.segments({0, 0, 1e12, 2e12});
    const Picture picture(panel);
    expect_within("line", picture.corners(2).head_rows(2), picture.markers(1), pixels);
    expect_within("segment", picture.corners(3).head_rows(2), picture.markers(1), pixels);
}

CHECK(invariant, "", "The legend lies below the data, and all words lie inside the picture") {
    Panel panel{.x = {.label = {"across"}}, .y = {.label = {"up"}}};
    for (int k = 0; k < 12; ++k) {
        panel.points({0, 1}, {0, 1}, {fmt::format("class number {}", k)});
    }
    for (const Rendering& rendering : {Rendering{.size = {{300, 240}}},
                                       {.size = {{1920, 1080}}},
                                       {.size = {{600, 400}}, .font_size = 60}}) {
        const Picture picture(panel, rendering);
        const auto [width, height] = rendering.size.value_or(std::pair(0U, 0U));
        expect_contains("size", picture.content,
                        fmt::format(R"(width="{}" height="{}")", width, height));
        expect_above("legend", picture.place_of("class number 0")(1),
                     picture.place_of("across")(1));
        expect_above("axis label", picture.place_of("across")(1), picture.markers(1).col(1).max());
        for (const std::string& words : picture.texts()) {
            const arma::rowvec share =
                picture.place_of(words) / arma::rowvec{1.0 * width, 1.0 * height};
            expect_below("distance from the centre", arma::abs(share - 0.5), 0.5);
        }
    }
}

CHECK(known, "", "The contour of x² + y² at 1 is one closed curve on the unit circle") {
    const arma::vec grid = arma::linspace(-2, 2, 80);
    const arma::mat Z =
        arma::repmat(arma::square(grid), 1, 80) + arma::repmat(arma::square(grid).t(), 80, 1);
    const arma::mat lines = drawing::contour_lines(grid, grid, Z, {1});
    const arma::mat curve = lines.head_rows(lines.n_rows - 1);
    // Interpolating a parabola over a step h errs by at most h²/4, which is under 10⁻³.
    expect_within("radius²", arma::sum(arma::square(curve), 1),
                  arma::vec(curve.n_rows, arma::fill::ones), tolerance::promised(3));
    expect_equal("ends", curve.row(0), curve.tail_rows(1));
}

bool encloses(const arma::mat& outline, double x, double y) {
    bool inside = false;
    for (arma::uword k = 1; k < outline.n_rows; ++k) {
        const double share = (y - outline(k - 1, 1)) / (outline(k, 1) - outline(k - 1, 1));
        if ((outline(k, 1) > y) != (outline(k - 1, 1) > y) &&
            x < std::lerp(outline(k - 1, 0), outline(k, 0), share)) {
            inside = !inside;
        }
    }
    return inside;
}

CHECK(invariant, "",
      "Regions filled in order give each node its colour, with an island in a ring") {
    const arma::vec grid = arma::linspace(-3, 3, 30);
    arma::mat series(30, 30);
    for (arma::uword k = 0; k < series.n_elem; ++k) {
        const double radius = std::hypot(grid(k / 30) - 0.5, grid(k % 30));
        const double side = grid(k % 30) > 0.4 * grid(k / 30) ? 0 : 1;
        series(k) = radius > 0.8 && radius < 1.9 ? 2 : side;
    }
    arma::mat painted(30, 30, arma::fill::value(-1));
    for (const drawing::Region& region : drawing::region_outlines(grid, grid, series)) {
        for (arma::uword k = 0; k < series.n_elem; ++k) {
            painted(k) =
                encloses(region.outline, grid(k / 30), grid(k % 30)) ? region.series : painted(k);
        }
    }
    const arma::span inner(1, 28);
    expect_equal("series", painted(inner, inner), series(inner, inner));
}

CHECK(invariant, "", "Eleven series differ without their colours") {
    Panel panel;
    for (int k = 0; k < 11; ++k) {
        panel.line_points({0, 1}, {0, 1.0 * k});
    }
    const Picture picture(panel);
    std::set<std::string> shapes;
    for (int k = 1; k <= 11; ++k) {
        const std::string layer = picture.layer(k);
        shapes.insert(layer.substr(layer.find("#gpPt"), 7));
    }
    expect_equal("markers", shapes.size(), 11);
}

} // namespace
} // namespace melon::verify
