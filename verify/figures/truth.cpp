// What the figures of a reader's table claim, against what the model does.

#include "picture.hpp"

#include <melon/plots/models.hpp>
#include <melon/plots/samples.hpp>

#include <numbers>

namespace melon::verify {
namespace {

/// A text column decides most, and two numbers a little. The model is the one that made the labels.
struct Passengers {
    Dataset data;
    Predictor predict = [](const Design& design) {
        const arma::vec z = design.matrix() * arma::vec{0.5, 4, -0.5} - 2;
        const arma::vec p = 1 / (1 + arma::exp(-z));
        return Prediction{
            .values = z, .labels = p > 0.3, .probabilities = arma::join_rows(1 - p, p)};
    };
    Prediction fitted;

    Passengers() {
        Random random;
        arma::mat raw = random.normal(300, 3);
        raw.col(1) = arma::round(random.uniform(300, 1));
        data = {.design = Design(raw, {{"age", 0}, {"sex", 1, {"man", "woman"}}, {"fare", 2}}),
                .target = "lived",
                .classes = {"no", "yes"}};
        fitted = predict(data.design);
        data.labels = fitted.probabilities.col(1) > random.uniform(300, 1);
    }

    Figure decision(Plane plane, const arma::uvec& separated = {}) const {
        return decision_figure(data, plane, predict, fitted, {0.3, separated});
    }
};

/// The values of all the panel's layers of one mark.
arma::mat marks_of(const Panel& panel, Mark mark) {
    arma::mat all;
    for (const Layer& layer : panel.layers) {
        if (layer.mark == mark) {
            all = arma::join_cols(all, layer.values);
        }
    }
    return all;
}

CHECK(known, "", "With hidden columns, each row is drawn on the side where it is predicted") {
    const Passengers table;
    const Panel panel = table.decision(telling_plane(table.data)).panels.at(0);
    expect_equal("the strongest column, though text", panel.y.label.en, "sex");
    const double cut = marks_of(panel, Mark::vertical)(0);
    expect_near("boundary", cut, std::log(0.3 / 0.7), tolerance::rounding(4));
    expect_equal("rows beyond it", arma::accu(marks_of(panel, Mark::points).col(0) > cut),
                 arma::accu(table.fitted.labels));
}

CHECK(known, "", "A slice says so in the picture, and counts the rows that it does not hold for") {
    const Passengers table;
    const std::string picture = Picture(table.decision({0, 2})).content;
    expect_contains("title", picture, "A slice");
    const arma::vec sex = table.data.design.values(1);
    const Design typical =
        table.data.design.with_replaced(1, arma::vec(300).fill(std::round(arma::mean(sex))));
    const arma::uword others = arma::accu(table.predict(typical).labels != table.fitted.labels);
    expect_contains("note", picture, fmt::format("for {} rows", others));
}

CHECK(known, "", "Separated rows are left out of the log odds, and a map says what is arbitrary") {
    const Passengers table;
    const Figure figure = table.decision(telling_plane(table.data), {3, 5, 8});
    expect_equal("points", marks_of(figure.panels.at(0), Mark::points).n_rows, 297);
    expect_contains("note", Picture(figure).content, "3 separated rows");
    expect_contains("map", Picture(table.decision({0, 1}, {3, 5, 8})).content, "arbitrary");
}

CHECK(known, "", "Without probabilities, the rows are drawn by true and by predicted class") {
    Passengers table;
    table.predict = [full = table.predict](const Design& X) {
        return Prediction{.labels = full(X).labels};
    };
    const Figure figure = table.decision(telling_plane(table.data));
    expect_equal("truly yes", figure.panels.at(0).layers.at(1).values.n_rows,
                 arma::accu(table.data.labels));
    expect_equal("predicted yes", figure.panels.at(1).layers.at(1).values.n_rows,
                 arma::accu(table.fitted.labels));
}

CHECK(known, "",
      "With hidden columns, a fit is drawn as each row's target against its prediction") {
    Passengers table;
    table.data.y = table.fitted.values + Random().normal(300, 1);
    const Figure figure =
        fit_figure(table.data, telling_plane(table.data), table.predict, table.fitted);
    expect_equal("points", marks_of(figure.panels.at(0), Mark::points),
                 arma::mat(arma::join_rows(table.fitted.values, table.data.y)));
    expect_contains("along an axis",
                    fit_figure(table.data, {0, 0}, table.predict, table.fitted).title.en,
                    "A slice");
}

CHECK(known, "",
      "A level's bar is its weight times its indicator's deviation, and names the baseline") {
    const Dataset data{.design = Design(arma::mat{{0, 1}, {1, 1}, {1, 5}, {1, 5}},
                                        {{"kind", 0, {"a", "b"}}, {"x", 1}})};
    const Figure figure = weights_figure(data, {8, 1});
    // By hand: the deviations are √(3/4 × 1/4) and 2.
    expect_near("bars", marks_of(figure.panels.at(0), Mark::horizontal_bars).col(1),
                arma::vec{2 * std::numbers::sqrt3, 2}, tolerance::rounding(4));
    expect_contains("note", Picture(figure).content, "compared with kind=a");
}

CHECK(program, "", "The confusion matrix counts the held-out rows, and says so") {
    const Scratch folder;
    expect_status(folder.run("melon-3.4-lda --data iris --holdout 0.2 --figure confusion"), 0);
    expect_contains("title", folder.read("figures/3.4-confusion.svg"), "the 30 held-out rows");
}

CHECK(program, "", "A path shows its goal and its settings, or that it has no end") {
    const Scratch folder;
    const auto path = [&](const std::string& options) {
        expect_status(folder.run("melon-3.3-logistic-regression --figure path " + options), 0);
        return folder.read("figures/3.3-path.svg");
    };
    const std::string melons = path("--learning-rate 0.1 --max-iter 9 --threshold 0.4 --ridge 0");
    for (const char* words :
         {">minimum<", "the least, 8.68366", "learning rate 0.1", "ridge 0", "threshold 0.4"}) {
        expect_contains("melons", melons, words);
    }
    const std::string separated = path("--data watermelon-3.0 --max-iter 9");
    expect_contains("separated", separated, "(arbitrary)");
    expect_lacks("separated", separated, ">minimum<");
    expect_lacks("separated", separated, "the least");
}

} // namespace
} // namespace melon::verify
