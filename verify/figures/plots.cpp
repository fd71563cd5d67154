#include "picture.hpp"

#include <melon/plots/models.hpp>
#include <melon/plots/samples.hpp>

#include <algorithm>

namespace melon::verify {
namespace {

CHECK(known, "", "A map of 30 classes has a legend, and each name stands in its own region") {
    // Class k has the unit square around its one sample. The first sample has strayed.
    const arma::mat centres = grid_nodes(arma::regspace(0, 5), arma::regspace(0, 4));
    Sample table{.X = centres, .labels = arma::regspace<arma::uvec>(0, 29), .classes = 30};
    table.X(0, 0) = 1;
    const Dataset data = table.dataset();
    const Predictor predict = [](const Design& design) {
        const arma::vec squares = arma::round(design.matrix()) * arma::vec{5, 1};
        return Prediction{.labels = arma::conv_to<arma::uvec>::from(squares)};
    };
    const Figure figure = decision_figure(data, {0, 1}, predict, predict(data.design));
    std::vector<std::string> named;
    for (const Layer& layer : figure.panels.at(0).layers) {
        if (layer.mark == Mark::text) {
            expect_equal("square of the name", arma::round(layer.values),
                         centres.row(named.size()));
            named.push_back(layer.texts.at(0).en);
        }
    }
    expect_equal("names", named, data.classes);
    const Picture picture(figure);
    expect_equal("the first class, in the map and in the legend",
                 std::ranges::count(picture.texts(), data.classes[0]), 2);
    expect_contains("legend", picture.content, "misclassified");
    expect_contains("legend", picture.content, "and 8 more");
    expect_contains("caption", picture.caption, "are named");
}

CHECK(known, "", "The weights of an attribute's powers or levels are drawn together") {
    const arma::mat raw{{0, -1}, {1, 0}, {1, 1}, {1, 2}};
    const Dataset data{.design = Design(raw, {{"kind", 0, {"a", "b"}}, {"x", 1}}, 2)};
    const Figure figure = weights_figure(data, {4, 1, 2});
    // By hand: x + 2x² is 1, 0, 3 and 10, with the mean 3.5. The level b adds 4, and 3 on average.
    expect_equal("the larger effect", figure.panels.at(0).x.label.en, "x");
    const arma::mat& curve = figure.panels.at(0).layers.back().values;
    expect_near("curve", curve.col(1), arma::polyval(arma::vec{2, 1, -3.5}, curve.col(0)),
                tolerance::rounding(3));
    expect_equal("bars", figure.panels.at(1).layers.back().values, {{0, -3}, {1, 1}});
    expect_lacks("picture", Picture(figure).content, "rounding");
}

CHECK(known, "", "A single weight is drawn as a slope, and a curve lost in rounding says so") {
    const arma::mat x = arma::vec{1, 5};
    expect_contains("step", Picture(weights_figure({.design = x}, {-3})).content,
                    "one standard deviation, 2, adds -6");
    // (x − 10⁹)², multiplied out, varies by 24 among terms of 10¹⁸.
    const Dataset late{.design = Design(x + 1e9).with_degree(2)};
    expect_contains("warning", Picture(weights_figure(late, {-2e9, 1})).content, "rounding");
}

} // namespace
} // namespace melon::verify
