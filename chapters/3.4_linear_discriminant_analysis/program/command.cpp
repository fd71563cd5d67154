#include "command.hpp"

#include "figures.hpp"
#include "marking.hpp"
#include "rival.hpp"

#include <melon/base/text.hpp>
#include <melon/linear_discriminant_analysis/kept.hpp>
#include <melon/linear_discriminant_analysis/ridge.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/program/experiments.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::lda {
namespace {

void print_eigenvalues(Report& report, const arma::vec& lambda) {
    const double total = arma::accu(lambda);
    std::vector<Row> rows;
    for (arma::uword k = 0; k < lambda.n_elem; ++k) {
        rows.push_back({fmt::format("w{}", k + 1),
                        std::isfinite(lambda(k)) ? shown(lambda(k)) : "infinite",
                        std::isfinite(total) && total > 0 ? percent(lambda(k) / total) : "-"});
    }
    report.table({"direction", "eigenvalue λ", "share of their sum"}, rows);
}

void print_directions(Report& report, const Design& design, const arma::mat& W) {
    constexpr arma::uword most = 4;
    Row header{"feature"};
    std::vector<Row> rows;
    for (const std::string& name : design.names()) {
        rows.push_back({name});
    }
    for (arma::uword k = 0; k < std::min(W.n_cols, most); ++k) {
        header.push_back(fmt::format("w{}", k + 1));
        for (arma::uword j = 0; j < W.n_rows; ++j) {
            rows[j].push_back(shown(W(j, k)));
        }
    }
    report.table(header, rows);
    if (W.n_cols > most) {
        report.say(fmt::format("--json has all {} directions.", W.n_cols));
    }
}

void warn_of_exact_directions(Report& report, const Dataset& data, const Fit& fit) {
    const arma::mat exact = fit.directions.cols(arma::find_nonfinite(fit.eigenvalues));
    const arma::vec weight = arma::sum(arma::abs(exact), 1);
    std::vector<std::string> names;
    for (const arma::uword j : arma::uvec(arma::find(weight))) {
        names.push_back(data.design.features()[j].name);
    }
    const bool too_few_rows = fit.rank + data.classes.size() >= data.design.n_rows();
    report.warn(fmt::format(
        "S_w is singular: the classes differ along {} with no scatter within any class, made of "
        "{}. That decides first, with probabilities of 0 and 1. {}",
        counted(exact.n_cols, "direction"), listed(names),
        too_few_rows ? "With so few rows for the features this happens by chance: try --ridge, "
                       "and compare by --cv"
                     : "If a column gives the class away, --ignore it; or soften it with --ridge"));
}

class Discriminant : public Model {
public:
    Discriminant(const Dataset& data, const FitOptions& options)
        : options_(options), fit_(lda::fit(data.design, data.labels, options)) {}

    Prediction predict(const Design& design) const override { return fit_.predict(design); }

    std::optional<KeptModel> kept(const Dataset& training) const override {
        return keep(training, fit_);
    }

    std::optional<Prediction> shortcut(const Dataset& data, const Folds& folds) const override {
        return validate(data, folds, options_);
    }

    std::optional<Marking> marking(const Dataset& data) const override {
        return marking_of_direction(data, fit_, options_);
    }

    void describe(const Outcome& outcome, Report& report) const override {
        const Dataset& data = outcome.data;
        report.step("discriminant-directions", "Discriminant directions");
        describe_directions(report, data);
        report.value("", "priors of the classes", fit_.priors);
        report.setting({"LDA"});
        report.setting(options_.priors == Priors::equal
                           ? Text{"equal priors", "先验相等"}
                           : Text{"priors by frequency", "以类别频率为先验"});
        report.record("directions", arma::mat(fit_.directions.t()));
        report.record("eigenvalues", fit_.eigenvalues);
        report.record("priors", fit_.priors);
        report.record("rank", fit_.rank);
        if (data.classes.size() == 2) {
            describe_two_classes(report, data);
        }
        report.figure("projection", [&, this] { return reduction_figure(data, fit_); });
    }

private:
    void describe_directions(Report& report, const Dataset& data) const {
        if (fit_.directions.is_empty()) {
            report.warn("the class means coincide, so no direction separates them and every row "
                        "gets the prior probabilities. Classes may still differ in shape: see "
                        "melon-3-exercises 3.6");
            return;
        }
        report.say(fmt::format(
            "The solutions of (3.45), as unit vectors. An eigenvalue is the scatter between the "
            "classes along its direction, (3.43), over the scatter within them, (3.41){}.",
            options_.ridge > 0 ? " plus the ridge" : ""));
        print_eigenvalues(report, fit_.eigenvalues);
        print_directions(report, data.design, fit_.directions);
        if (!fit_.eigenvalues.is_finite()) {
            warn_of_exact_directions(report, data, fit_);
        } else if (fit_.rank < data.design.n_features()) {
            report.say(fmt::format("S_w has rank {} of {}. Its other directions carry nothing, and "
                                   "were dropped.",
                                   fit_.rank, data.design.n_features()));
        }
    }

    /// The book's own numbers, which differ from the eigenpair by constant factors.
    void describe_two_classes(Report& report, const Dataset& data) const {
        if (fit_.eigenvalues.is_empty() || !fit_.eigenvalues.is_finite()) {
            return;
        }
        const arma::vec sizes = data.class_weights();
        const double m = arma::accu(sizes);
        const arma::vec w =
            (fit_.weights.col(0) - fit_.weights.col(1)) / std::max(m - 2, std::min(m, 1.0));
        const double criterion = fit_.eigenvalues(0) * m / arma::prod(sizes);
        report.say(fmt::format(
            "In the book's two-class terms, with {} as class 0 and {} as class 1:", data.classes[0],
            data.classes[1]));
        report.value("3.39", "w = S_w⁻¹(μ₀ − μ₁)", w);
        report.value("3.35", "J at w, with (3.34)", criterion);
        report.record("w", w);
        report.record("J", criterion);
    }

    FitOptions options_;
    Fit fit_;
};

} // namespace

About Command::about() const {
    return {.number = "3.4",
            .title = "Linear discriminant analysis (线性判别分析)",
            .task = Task::many_classes,
            .method_option = "--priors",
            .check_help = "mark your own first direction w, of any length and sign",
            .ridge_help = "add L·I to S_w (default: 0)",
            .example = {.source = "watermelon-3.0a"},
            .examples = {{"", "the lesson"},
                         {"--data iris --cv loo", "three species, and the error on unseen rows"},
                         {"--data wine --save projected.csv", "thirteen columns reduced to two"},
                         {"--check -0.147,-0.739", "mark your own w for the watermelons"}},
            .reader = &reader};
}

void Command::add_options(melon::Options& options) {
    options.choice("--priors", options_.priors,
                   {{"frequency", Priors::frequency}, {"equal", Priors::equal}},
                   "how likely each class is beforehand; equal gives the nearest projected mean");
}

void Command::prepare(Dataset& data) {
    options_.classes = data.classes.size();
}

std::unique_ptr<Model> Command::fit(const Dataset& data, const Fitting& fitting) const {
    FitOptions options = options_;
    options.ridge = fitting.ridge.value_or(0);
    options.unit_ridge = unit_ridge(data.design, fitting.standardised);
    return std::make_unique<Discriminant>(data, options);
}

RidgePath Command::try_ridges(const Dataset& data, const arma::vec& ridges,
                              const Fitting& fitting) const {
    return ridge_path(data, ridges, options_.priors, fitting.standardised, fitting.seed);
}

std::optional<Rival> Command::rival(const Dataset& data) const {
    return data.classes.size() == 2 ? std::optional(logistic_rival()) : std::nullopt;
}

} // namespace melon::lda
