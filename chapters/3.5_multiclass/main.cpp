#include "program/command.hpp"
#include "program/diagrams.hpp"
#include "program/figures.hpp"
#include "program/models.hpp"

#include <melon/evaluation/metrics.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/multiclass/correction.hpp>
#include <melon/multiclass/random_codes.hpp>
#include <melon/multiclass/softmax.hpp>

#include <fmt/format.h>

namespace melon::multiclass {
namespace {

/// Trains the code on the scene, prints what becomes of its new sample, and returns the fit.
Fit classify_sample(Report& report, const Scene& scene, const Code& M) {
    Fit trained = fit(scene.data.design, scene.data.labels, {.code = M, .ridge = scene.ridge});
    const arma::vec f = trained.scores(scene.sample).t();
    const arma::vec h = arma::sign(f);
    const arma::vec distance = hamming_distances(M, h);
    const arma::vec s = M * f;
    std::vector<Row> rows;
    for (arma::uword k = 0; k < M.n_rows; ++k) {
        rows.push_back({scene.data.classes[k], signs(M.row(k)), shown(distance(k)),
                        fmt::format("{:.2f}", s(k))});
    }
    report.value("", "the classifiers' scores f", shown(f, 3));
    report.value("", "their signs h", signs(h));
    report.table({"class", "code word", "Hamming distance", "summed score"}, rows);
    report.value("", "the result", scene.data.classes[trained.predict(scene.sample).labels(0)]);
    return trained;
}

void two_decompositions(Report& report) {
    report.step("ovo-ovr", "One against one, and one against the rest");
    const Scene scene = four_classes();
    report.say("Four classes stand at the corners of a square, and a new sample lies near C3. OvO "
               "trains a logistic regression for each pair: 12, 13, 14, 23, 24, 34. A + is a vote "
               "for the first of the pair. A class's code word holds the answers that it should "
               "get, with 0 where it takes no part, and the nearest code word wins.");
    const arma::rowvec ovo = classify_sample(report, scene, one_vs_one(4)).scores(scene.sample);
    report.say("OvR trains one for each class against the other three.");
    const arma::rowvec ovr = classify_sample(report, scene, one_vs_rest(4)).scores(scene.sample);
    report.notice("These are the answers of the book's figure 3.4. The same trainer and decoder "
                  "did both: only the code matrix changed.");
    report.figure("ovo-ovr", [=] { return ovo_ovr_figure(ovo, ovr); });
}

void costs(Report& report, std::uint64_t seed) {
    report.step("costs", "What each strategy costs");
    report.say("Take ten classes of 100 rows each, and count the classifiers and the rows that "
               "they learn from. The sparse and dense codes are random, with and without zeros; "
               "the exhaustive code has every way to split the classes in two.");
    const arma::uvec sizes(10, arma::fill::value(100));
    std::vector<Row> rows;
    const auto add = [&](const std::string& name, const Code& M) {
        const auto [classifiers, most_rows, total_rows] = cost(M, sizes);
        rows.push_back({name, std::to_string(classifiers), shown(most_rows), shown(total_rows)});
    };
    add("OvO", one_vs_one(10));
    add("OvR", one_vs_rest(10));
    add("sparse code", random_code(10, Density::sparse, {}, seed));
    add("dense code", random_code(10, Density::dense, {}, seed));
    add("exhaustive code", exhaustive_code(10));
    report.table({"strategy", "classifiers", "rows of the largest", "rows of all"}, rows);
    report.notice("OvO stores more classifiers than OvR, but trains on fewer rows.");
    report.figure("cost", cost_figure);
}

void decoding(Report& report) {
    report.step("decoding-word", "Decoding a word");
    report.say("The book's figure 3.5 has a binary code of five columns. We measure how far the "
               "classifiers' word is from each code word.");
    print_distances(report, binary_example());
    report.say("Its ternary code has seven. A zero costs ½ in Hamming distance, and 1 under the "
               "Euclidean root.");
    print_distances(report, ternary_example());
    report.notice("The first word goes to C3 although one classifier disagrees. The second goes to "
                  "C2, whose whole distance comes from its zeros.");
    report.figure("ecoc", ecoc_figure);
}

void a_tie(Report& report) {
    report.step("tie", "A tie");
    report.say(
        "Three classes lie like the blades of a pinwheel. We ask OvO about a sample near the hub.");
    const Scene scene = pinwheel();
    const Fit ovo = classify_sample(report, scene, one_vs_one(3));
    report.notice("Each class wins one vote, so the three distances are equal. The summed scores "
                  "are not, and the largest decides.");
    report.figure("ties", [=] { return ties_figure(scene, ovo); });
}

void correction(Report& report, std::uint64_t seed) {
    report.step("correction", "What a code can correct");
    report.say("For three binary codes on seven classes we find the minimum distance d, and from "
               "it the number of wrong classifiers that can never do harm.");
    const std::vector<std::pair<Text, Code>> codes{
        {{"OvR"}, one_vs_rest(7)},
        {{"dense code", "稠密随机码"}, random_code(7, Density::dense, {}, seed)},
        {{"exhaustive code", "穷举码"}, exhaustive_code(7)}};
    std::vector<Row> rows;
    rows.reserve(codes.size());
    for (const auto& [name, M] : codes) {
        rows.push_back({name.en, std::to_string(M.n_cols), std::to_string(min_distance(M)),
                        std::to_string(correctable_errors(M).value_or(0))});
    }
    report.table({"code", "classifiers L", "distance d", "⌊(d − 1)/2⌋"}, rows);
    report.notice("A good code has d near L/2, so nearly a quarter of its classifiers may err.");
    report.figure("flips", flips_figure);
    report.figure("correction", [=] { return correction_figure(codes, seed); });
}

void animals(Report& report) {
    report.step("animals", "Cat, dog, bird and fish");
    report.say("Three classifiers listen to a cat, and all answer correctly.");
    Example example = animal_example();
    print_distances(report, example);
    report.say("Now the third one errs.");
    example.word(2) *= -1;
    print_distances(report, example);
    report.value("", "minimum distance d", std::to_string(min_distance(example.code)));
    report.notice("One error turns the cat into a bird. With d = 1 this code corrects nothing.");
    report.figure("animals", animals_figure);
}

void real_data(Report& report, std::uint64_t seed) {
    report.step("strategies", "The strategies on real data");
    report.say("Each strategy learns the ten handwritten digits from a third of the table, and is "
               "tested on the rest. These are its error rates with either base learner.");
    const Dataset digits = load({.source = "digits"});
    const Folds thirds = make_folds(digits, 3, seed);
    const Dataset training = digits.with_rows(thirds.test_rows(0));
    const Dataset test = digits.with_rows(thirds.training_rows(0));
    const auto error = [&](const arma::uvec& predicted) {
        return percent(error_rate(test.labels, predicted));
    };
    std::vector<Row> rows;
    const auto add = [&](const std::string& name, const Code& M) {
        rows.push_back({name, std::to_string(M.n_cols)});
        for (const Learner learner : {Learner::logistic, Learner::lda}) {
            rows.back().push_back(error(
                fit(training.design, training.labels, {M, learner}).predict(test.design).labels));
        }
    };
    add("OvO", one_vs_one(10));
    add("OvR", one_vs_rest(10));
    add("dense code", random_code(10, Density::dense, {}, seed));
    add("sparse code", random_code(10, Density::sparse, {}, seed));
    rows.push_back(
        {"softmax", "1",
         error(softmax::fit(training.design, training.labels).predict(test.design).labels), ""});
    report.table({"strategy", "models", "logistic", "LDA"}, rows);
    report.notice(
        "The dense code corrects the most errors, yet does not win: five arbitrary digits are hard "
        "to cut from the other five with a plane, so it has more errors to correct.");
    const Dataset petals = load({.source = "iris", .features = {"petal_length", "petal_width"}});
    report.figure("regions", [=] { return regions_figure(petals); });
}

void joint_model(Report& report) {
    report.step("softmax", "Softmax");
    report.say("We fit softmax to the irises with a ridge of 1, and put the answer into the "
               "formulas as written.");
    const Dataset iris = load({.source = "iris"});
    const softmax::Fit joint = softmax::fit(iris.design, iris.labels, {.ridge = 1});
    const arma::mat X = iris.design.with_constant().matrix();
    const arma::mat Y = softmax::one_hot(iris.labels, 3);
    report.matrix("", "B: a column (w; b) per class", joint.coefficients());
    report.value("", "loss at B = 0, which is m ln 3",
                 softmax::loss(X, Y, 0 * joint.coefficients()));
    report.value("", "loss at the fit", softmax::loss(X, Y, joint.coefficients()));
    const arma::mat gradient = softmax::gradient(X, Y, joint.coefficients());
    report.value("", "first class's gradient in w", shown(gradient.col(0).head(4), 4));
    report.value("", "probabilities of flower 71",
                 shown(softmax::probabilities(X, joint.coefficients()).row(70).t(), 3));
    report.notice("Each row of B adds up to zero. The loss's gradient is -w, which the ridge's "
                  "pull cancels.");

    report.say(
        "With two classes, softmax at a ridge of 2 should be logistic regression at a ridge of 1.");
    const Dataset melons = load({.source = "watermelon-3.0a"});
    const arma::mat B = softmax::fit(melons.design, melons.labels, {.ridge = 2}).coefficients();
    report.value("", "softmax's β₁ − β₀", arma::vec(B.col(1) - B.col(0)));
    report.value(
        "3.28", "logistic regression's β",
        logistic_regression::fit(melons.design, melons.is_positive(), {.ridge = arma::vec{1.0}})
            .beta());
    const Dataset lengths = load({.source = "iris", .features = {"petal_length"}});
    report.figure("softmax", [=] { return softmax_figure(lengths); });
}

void lesson(Report& report, std::uint64_t seed) {
    two_decompositions(report);
    costs(report, seed);
    decoding(report);
    a_tie(report);
    correction(report, seed);
    animals(report);
    real_data(report, seed);
    joint_model(report);
}

} // namespace
} // namespace melon::multiclass

int main(int argc, char** argv) {
    melon::multiclass::Command command;
    return melon::run(command, melon::multiclass::lesson, argc, argv);
}
