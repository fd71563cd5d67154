#include "program/command.hpp"
#include "program/figures.hpp"

#include <melon/basic_form/beyond_linear.hpp>
#include <melon/basic_form/importance.hpp>
#include <melon/basic_form/linear_model.hpp>

#include <fmt/format.h>

namespace melon::basic_form {
namespace {

void one_melon(Report& report, const Dataset& melons, const Example& model) {
    report.step("one-melon", "One melon");
    report.say("The book's model scores a melon by its colour (色泽), stem (根蒂) and sound "
               "(敲声). We rank each from least to most ripe as 0, 0.5 and 1, and work out the "
               "score of the first melon: green (青绿), with a curled stem (蜷缩) and a muffled "
               "knock (浊响).");
    const arma::vec x = melons.design.matrix().row(0).t();
    report.value("", "x = (colour; stem; sound)", x);
    report.value("", "weights w", model.w);
    report.value("", "bias b", model.b);
    report.value("", "the terms wⱼxⱼ", arma::vec(shares(melons.design, model.w).row(0).t()));
    report.value("3.1", "their sum, plus b", f_by_terms(x, model.w, model.b));
    report.value("3.2", "wᵀx + b", f(x, model.w, model.b));
    report.notice("(3.2) is only a shorter way to write (3.1).");
}

void all_melons(Report& report, const Dataset& melons, const Example& model) {
    report.step("all-seventeen-melons", "All seventeen melons");
    report.say("One matrix product scores the whole table. Each score is the bias plus a share "
               "wⱼxⱼ from each attribute. The last column says how the melon really was.");
    const arma::vec scores = predict(melons.design, model.w, model.b);
    const arma::mat parts = shares(melons.design, model.w);
    const arma::vec good = load({.source = melons.source}).is_positive();
    std::vector<Row> rows;
    for (arma::uword i = 0; i < scores.n_elem; ++i) {
        rows.push_back({std::to_string(i + 1)});
        for (const double term : {parts(i, 0), parts(i, 1), parts(i, 2), model.b, scores(i)}) {
            rows.back().push_back(fmt::format("{:.2f}", term));
        }
        rows.back().emplace_back(good(i) > 0 ? "good (好瓜)" : "bad (坏瓜)");
    }
    report.table({"melon", "colour", "stem", "sound", "bias", "f(x)", "in truth"}, rows);
    report.value("", "mean score of the good melons", arma::mean(scores(arma::find(good))));
    report.value("", "mean score of the bad ones", arma::mean(scores(arma::find(good == 0))));
    report.notice(
        "Good melons score higher on average, but the two groups overlap. These weights were made "
        "up; the sections that follow learn them from the table.");
    report.figure("shares", [=] { return shares_figure(melons, model.w, model.b); });
}

void weights_and_units(Report& report, const Dataset& melons, const Example& model) {
    report.step("weights-and-units", "Weights and units");
    report.say(
        "The stem has the largest weight. Does that make it the most important? Mark it out of 100 "
        "instead of 1, and adjust its weight so that the model stays the same.");
    const arma::vec c{1, 100, 1};
    const Design new_X = melons.design.matrix() * arma::diagmat(c);
    const arma::vec new_w = weights_in_new_units(model.w, c);
    report.value("", "weights before", model.w);
    report.value("", "weights after", new_w);
    report.value("3.2", "first melon's score before", predict(melons.design, model.w, model.b)(0));
    report.value("3.2", "and after", predict(new_X, new_w, model.b)(0));
    report.value("", "weight × deviation before", standardised_weights(melons.design, model.w));
    report.value("", "weight × deviation after", standardised_weights(new_X, new_w));
    report.notice(
        "The stem's weight went from first to last while the predictions stayed. Only on a common "
        "scale, such as standard deviations, does a weight show importance.");
    report.figure("units", [=] { return units_figure(melons, model.w, c); });
}

void beyond_a_line(Report& report, const Example& model) {
    report.step("beyond-straight-line", "Beyond a straight line");
    report.say("Exclusive or is 1 when its two inputs differ. We try a linear model, a linear "
               "model on the mapped features φ(x) = (x₁; x₂; x₁x₂), and a linear model on a hidden "
               "layer h.");
    const arma::mat X = corners();
    const arma::vec wanted = arma::abs(X.col(0) - X.col(1));
    const arma::vec linear = predict(X, model.w.head(2), model.b);
    std::vector<Row> rows;
    for (arma::uword i = 0; i < X.n_rows; ++i) {
        const arma::vec x = X.row(i).t();
        rows.push_back({shown(x), shown(wanted(i)), shown(linear(i)), shown(phi(x)),
                        shown(xor_by_mapping(x)), shown(hidden_layer(x)), shown(xor_by_layers(x))});
    }
    report.table({"x", "wanted", "0.2x₁ + 0.5x₂ + 1", "φ(x)", "φ₁ + φ₂ − 2φ₃", "h", "h₁ − 2h₂"},
                 rows);
    report.say(
        "The twist f(0,0) + f(1,1) − f(0,1) − f(1,0) tells whether any linear model could do it.");
    report.value("3.2", "twist of the linear model",
                 fmt::format("{:.2f}", std::abs(twist(linear))));
    report.value("", "twist of exclusive or", fmt::format("{:.2f}", twist(wanted)));
    report.notice(
        "No linear model has a twist, so none gives exclusive or. Both of the other models do, "
        "and their last step is still (3.2).");
    report.figure("exclusive-or", exclusive_or_figure);
}

void lesson(Report& report, std::uint64_t /*seed*/) {
    const Example example;
    const Dataset melons = load(example.table);
    one_melon(report, melons, example);
    all_melons(report, melons, example);
    weights_and_units(report, melons, example);
    beyond_a_line(report, example);
}

} // namespace
} // namespace melon::basic_form

int main(int argc, char** argv) {
    melon::basic_form::Command command;
    return melon::run(command, melon::basic_form::lesson, argc, argv);
}
