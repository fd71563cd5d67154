#include "picture.hpp"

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
    const Figure figure = decision_figure(data, {0, 1}, [](const Design& design) {
        const arma::vec squares = arma::round(design.matrix()) * arma::vec{5, 1};
        return Prediction{.labels = arma::conv_to<arma::uvec>::from(squares)};
    });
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

} // namespace
} // namespace melon::verify
