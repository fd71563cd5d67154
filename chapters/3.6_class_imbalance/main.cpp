#include "program/command.hpp"
#include "program/experiments.hpp"
#include "program/figures.hpp"
#include "program/methods.hpp"

#include <melon/design/row_weights.hpp>
#include <melon/logistic_regression/stable.hpp>

#include <fmt/format.h>

namespace melon::class_imbalance {
namespace {

constexpr Costs example_costs{.miss = 10, .false_alarm = 1};

std::string share(std::optional<double> value) {
    return value ? percent(*value) : "–";
}

std::string verdict(bool positive) {
    return positive ? "positive" : "negative";
}

void the_trap(Report& report, const Dataset& data, const Fit& model) {
    report.step("trap", "The trap: 998 against 2");
    report.say("We make a table of 998 negative rows and 2 positive ones, fit logistic regression, "
               "and decide each row twice: by the usual rule (3.46), and by (3.47), which compares "
               "its odds with 2/998. Recall is the share of the positive rows that are decided "
               "rightly, specificity that of the negative rows, and balanced accuracy their mean.");
    const arma::vec y = model.predict(data.design).probabilities.col(1);
    arma::umat decided(y.n_elem, 2);
    for (arma::uword i = 0; i < y.n_elem; ++i) {
        decided(i, 0) = positive_at_even_odds(y(i)) ? 1 : 0;
        decided(i, 1) = positive_at_observed_odds(y(i), 2, 998) ? 1 : 0;
    }
    const auto line = [&](const std::string& rule, const arma::uvec& labels) {
        const Detection found = detection(data.labels, labels, 1);
        return Row{rule,
                   std::to_string(arma::accu(labels)),
                   percent(1 - error_rate(data.labels, labels)),
                   share(found.recall),
                   share(found.specificity),
                   share(found.balanced_accuracy)};
    };
    report.table({"rule", "alarms", "accuracy", "recall", "specificity", "balanced accuracy"},
                 {line("always negative", arma::uvec(y.n_elem)), line("(3.46)", decided.col(0)),
                  line("(3.47)", decided.col(1))});
    report.notice(
        "By (3.46) the model is as accurate as saying \"negative\" every time, and as useless. The "
        "same model, read by (3.47), is less accurate and finds both positive rows.");
    report.figure("trap", [=] { return trap_figure(data, model); });
}

void four_forms(Report& report, const Dataset& data, const Fit& model) {
    report.step("one-rule-in-four-forms", "One rule in four forms");
    report.say("We follow the last positive row of that table through each form of the rule.");
    const double z = model.scores(data.design).back();
    const double y = logistic_regression::logistic({z})(0);
    const double y_prime = rescaled(y, 2, 998);
    const double shifted = z - model.threshold.score;
    const auto compare = [](double value, double threshold, bool positive) {
        return fmt::format("{} against {}: {}", shown(value, 4), shown(threshold, 4),
                           verdict(positive));
    };
    report.value("3.46", "odds, against 1", compare(y / (1 - y), 1, positive_at_even_odds(y)));
    report.value("3.47", "odds, against m⁺/m⁻",
                 compare(y / (1 - y), 2.0 / 998, positive_at_observed_odds(y, 2, 998)));
    report.value("", "y, against m⁺/m",
                 compare(y, model.threshold.probability, y > model.threshold.probability));
    report.value("3.48", "y′, against 0.5", compare(y_prime, 0.5, positive_at_even_odds(y_prime)));
    report.value("", "score + ln(m⁻/m⁺), against 0", compare(shifted, 0, shifted > 0));
    report.value("3.48", "ln(y′/(1 − y′))", shown(std::log(y_prime / (1 - y_prime)), 4));
    report.notice("The four forms after (3.46) always agree, and the log odds of y′ are the score "
                  "with its intercept shifted.");
    report.figure("rescaling", rescaling_figure);
}

void with_costs(Report& report, const Study& study, const Trial& plain) {
    report.step("costs", "Costs");
    const arma::uvec& truth = study.data.labels;
    const arma::vec y = plain.prediction.probabilities.col(1);
    const auto m_plus = static_cast<double>(arma::accu(truth));
    report.say(fmt::format("Now real data. In the RAND Health Insurance Experiment, {} of {} "
                           "report poor health. Suppose that missing one costs {} and a false "
                           "alarm {}. We price three thresholds on held-out rows.",
                           m_plus, counted(truth.n_elem, "row"), example_costs.miss,
                           example_costs.false_alarm));
    const auto line = [&](const std::string& rule, Threshold threshold) {
        const arma::uvec decided = y > threshold.probability;
        const arma::mat n = confusion_matrix(truth, decided, 2);
        return Row{rule, shown(threshold.probability, 3), count_text(n(1, 0)), count_text(n(0, 1)),
                   fmt::format("{:.3f}", mean_cost(truth, decided, example_costs))};
    };
    report.table(
        {"rule", "threshold", "misses", "false alarms", "cost per row"},
        {line("(3.46)", {}), line("(3.48) with the costs", cheapest_threshold(example_costs)),
         line("(3.47)", threshold_at_odds(m_plus, static_cast<double>(truth.n_elem) - m_plus))});
    report.notice("(3.46) misses too many, and (3.47) raises too many alarms: it prices a miss at "
                  "m⁻/m⁺, which is more than it costs.");
    report.figure("costs", [=] { return costs_figure(truth, y, example_costs); });
}

void undersampling(Report& report, const Dataset& data, std::uint64_t seed) {
    report.step("undersampling", "Undersampling is quick, and loses information");
    report.say(
        "We fit the same table with all its rows. Then we undersample it with several seeds, "
        "keeping as many negative rows as there are positive ones. EasyEnsemble averages enough "
        "such fits to use every row. The work of a Newton step grows with the rows. The noise is "
        "how far the standardised weights of one seed lie from their mean over the seeds.");
    const Draws whole = draws(data, Method::none, 1, seed);
    const std::vector<Draws> drawn{draws(data, Method::undersample, 20, seed),
                                   draws(data, Method::easy_ensemble, 3, seed)};
    std::vector<Row> rows{{"all rows", std::to_string(whole.rows_per_fit), "1",
                           fmt::format("{:.3f}", arma::norm(whole.weights)), "0.000"}};
    for (const Draws& method : drawn) {
        rows.push_back({words_for(method.method).name.en, std::to_string(method.rows_per_fit),
                        std::to_string(method.weights.n_cols),
                        fmt::format("{:.3f}", arma::norm(arma::mean(method.weights, 1))),
                        fmt::format("{:.3f}", arma::norm(arma::stddev(method.weights, 0, 1)))});
    }
    report.table({"method", "rows in one fit", "seeds", "length of the weights", "noise"}, rows);
    report.notice("An undersampled fit does a thirtieth of the work, but a good part of its answer "
                  "is luck. The ensemble has seen every row, and the noise is all but gone.");
    report.figure("undersampling", [=] { return undersampling_figure(data, whole, drawn); });
}

void copying(Report& report, std::uint64_t seed) {
    report.step("copying", "Copying rare rows overfits");
    report.say(
        fmt::format("We learn to tell handwritten eights from the other digits by their 64 pixels, "
                    "from {} eights and {} others, with a ridge of 1 on standardised columns. Each "
                    "eight stands in the table once or several times, and (3.47) makes up for "
                    "whatever imbalance is left. The last line balances the table by SMOTE, which "
                    "comes next. All are means over {} choices of the rows.",
                    Copying::eights, Copying::others, Copying::repeats));
    const Copying result = copy_eights(seed);
    const auto line = [](const std::string& table, const Recalls& recalls) {
        return Row{table, percent(recalls.seen), percent(recalls.unseen),
                   percent(recalls.balanced_accuracy)};
    };
    std::vector<Row> rows;
    for (arma::uword c = 0; c < result.copies.n_elem; ++c) {
        rows.push_back(line("each eight " + counted(result.copies(c), "time"), result.copied[c]));
    }
    rows.push_back(line("SMOTE", result.smote));
    report.table({"table", "recall, seen", "recall, unseen", "balanced accuracy, unseen"}, rows);
    report.notice("The model always finds the eights that it learnt from. The more they are "
                  "copied, the fewer new ones it finds.");
    report.figure("copying", [=] { return copying_figure(result); });
}

void smote(Report& report, std::uint64_t seed) {
    report.step("smote", "SMOTE fills the gaps");
    report.say("A made-up rare class lies along an arc, and we know 6 of its rows beside 240 "
               "common ones. We balance the table by copying and by SMOTE, which puts new rows "
               "between neighbouring rare ones. Then we fit logistic regression to a grid of "
               "bell-shaped features, so that the boundary can bend.");
    const Arc arc = arc_experiment(seed);
    const auto line = [&](const std::string& table, const Predictor& predict) {
        const Detection seen =
            detection(arc.training.labels, predict(arc.training.design).labels, 1);
        const Detection unseen = detection(arc.unseen.labels, predict(arc.unseen.design).labels, 1);
        return Row{table, share(seen.recall), share(unseen.recall),
                   share(unseen.balanced_accuracy)};
    };
    report.table({"table", "recall, seen", "recall, unseen", "balanced accuracy, unseen"},
                 {line("copies", arc.after_copying), line("SMOTE", arc.after_smote)});
    report.notice(
        "Both models find the six rows. Only SMOTE's also finds most of what lies between them.");
    report.figure("smote", [=] { return smote_figure(arc.training, seed); });
    report.figure("islands", [=] { return islands_figure(arc); });
}

void comparison(Report& report, const Study& study, const Trial& plain, std::uint64_t seed) {
    report.step("methods-compared", "The methods compared");
    report.say("Back to RAND's table, with five-fold cross-validation. Each method resamples its "
               "training folds only, and rows that differ only in visits share a fold.");
    std::vector<Trial> trials{plain};
    for (const Method method : {Method::cost, Method::threshold, Method::undersample,
                                Method::easy_ensemble, Method::oversample, Method::smote}) {
        trials.push_back(trial(study, {.method = method, .costs = example_costs, .seed = seed}));
    }
    std::vector<Row> rows;
    for (const auto& [method, prediction, accuracy, found, curve] : trials) {
        rows.push_back({words_for(method).name.en, percent(accuracy), share(found.recall),
                        share(found.precision), share(found.balanced_accuracy),
                        fmt::format("{:.3f}", curve.area)});
    }
    report.table({"method", "accuracy", "recall", "precision", "balanced accuracy", "AUC"}, rows);
    report.notice("Balancing the classes, by whatever means, lifts balanced accuracy far above one "
                  "half, and most alarms are then false. The AUC hardly moves: resampling finds "
                  "much the same ranking here as the plain fit, only another threshold.");
    report.figure("methods", [=] { return methods_figure(trials); });
    report.figure("threshold",
                  [=, truth = study.data.labels] { return threshold_figure(truth, plain); });
    report.figure("roc", [=] { return roc_figure(trials); });
}

void lesson(Report& report, std::uint64_t seed) {
    const Dataset trap = trap_table(seed);
    const Fit model = fit(trap.design, trap.is_positive());
    the_trap(report, trap, model);
    four_forms(report, trap, model);
    report.figure("imbalance", [=] { return imbalance_figure(seed); });

    const Study study = health_study(seed);
    const Trial plain = trial(study, {.method = Method::none});
    with_costs(report, study, plain);
    undersampling(report, study.data, seed);
    copying(report, seed);
    smote(report, seed);
    comparison(report, study, plain, seed);
}

} // namespace
} // namespace melon::class_imbalance

int main(int argc, char** argv) {
    melon::class_imbalance::Command command;
    return melon::run(command, melon::class_imbalance::lesson, argc, argv);
}
