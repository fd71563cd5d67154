#include "models.hpp"

#include "diagrams.hpp"

#include <melon/base/text.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/multiclass/correction.hpp>
#include <melon/program/experiments.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon::multiclass {
namespace {

std::string classifier_name(arma::uword j) {
    return fmt::format("f{}", j + 1);
}

/// The library's default is a ridge of 1 on standardised columns. Where each row counts 1/L times, the
/// minimiser is that of a ridge of L. This is L, or none if the ridge needs no such help.
std::optional<double> divisor_of_rows(const Ridge& ridge) {
    return ridge.standardised && ridge.strength > 0 ? ridge.strength : std::nullopt;
}

Design lighter(const Design& design, double divisor) {
    return design.weighted(weight_of_each(design) / divisor);
}

void describe_penalty(Report& report, const Ridge& ridge) {
    const bool standardised = ridge.standardised || !ridge.strength;
    report.value("", "ridge",
                 shown(ridge.strength.value_or(1)) +
                     (standardised ? ", on standardised columns" : ""));
    report.record("ridge", ridge.strength);
    report.record("standardised", standardised);
    if (!ridge.strength) {
        report.setting({"ridge 1 on standardised columns", "岭系数 1（属性已标准化）"});
        report.say("Classes are often separable, so a ridge of 1 on standardised columns keeps "
                   "the weights finite. --ridge L sets one in the table's own units, or with "
                   "--standardise another on standardised columns.");
    }
}

/// `names` has one for each column of B.
void describe_weights(Report& report, const std::string& heading,
                      const std::vector<std::string>& names, const arma::mat& B) {
    std::vector<Row> rows;
    for (arma::uword j = 0; j < B.n_cols; ++j) {
        const arma::vec w = B.col(j).head(B.n_rows - 1);
        rows.push_back({names[j], shown(B(w.n_elem, j), 4), shortened(shown(w, 4), 60)});
    }
    report.table({heading, "intercept", "weights"}, rows, 15);
    report.record("weights", arma::mat(B.head_rows(B.n_rows - 1).t()));
    report.record("intercepts", arma::vec(B.tail_rows(1).t()));
}

} // namespace

std::string signs(const arma::mat& word) {
    constexpr arma::uword most = 28;
    std::string text;
    for (arma::uword j = 0; j < std::min(word.n_elem, most); ++j) {
        text += (j > 0 ? " " : "") + sign_of(word(j));
    }
    return word.n_elem > most ? text + " …" : text;
}

void print_distances(Report& report, const Example& example) {
    const auto& [classes, M, h] = example;
    const arma::vec hamming = hamming_distances(M, h);
    const arma::vec euclidean = euclidean_distances(M, h);
    std::vector<Row> rows{{"the word", signs(h), "", ""}};
    for (arma::uword k = 0; k < M.n_rows; ++k) {
        rows.push_back(
            {classes[k], signs(M.row(k)), shown(hamming(k)), fmt::format("{:.3f}", euclidean(k))});
    }
    report.table({"class", "code word", "Hamming", "Euclidean"}, rows);
}

void describe_code(Report& report, const std::vector<std::string>& classes, const Code& M) {
    report.step("code", "The code");
    report.say("Each column is a two-class problem: + against -, while 0 sits out.");
    std::vector<Row> rows;
    for (arma::uword k = 0; k < M.n_rows; ++k) {
        rows.push_back({classes[k], signs(M.row(k))});
    }
    report.table({"class", "code word"}, rows);
    const arma::uword d = min_distance(M);
    const std::optional<arma::uword> errors = correctable_errors(M);
    report.value("", "classifiers L", std::to_string(M.n_cols));
    report.value("", "minimum distance d", std::to_string(d));
    report.value("", "errors sure to be corrected",
                 errors ? std::to_string(*errors) : "no promise: the code has zeros");
    report.record("code_matrix", arma::conv_to<arma::imat>::from(M));
    report.record("min_distance", d);
    report.record("correctable_errors", errors);
    report.figure("code", [classes, M] { return code_figure(classes, M); });
}

void describe_word(Report& report, const Example& example, Distance distance) {
    const auto& [classes, M, h] = example;
    report.step("your-word", "Your word");
    print_distances(report, example);
    const arma::vec chosen = distances(M, h, distance);
    std::vector<std::string> nearest;
    for (const arma::uword k : arma::uvec(arma::find(chosen == chosen.min()))) {
        nearest.push_back(classes[k]);
    }
    report.value("",
                 distance == Distance::hamming ? "nearest by Hamming distance"
                                               : "nearest by Euclidean distance",
                 listed(nearest));
    if (nearest.size() > 1) {
        report.say(
            "That is a tie. For a real sample the classifiers' summed scores would break it.");
    }
    report.record("decode", Value::object({{"word", h},
                                           {"hamming", hamming_distances(M, h)},
                                           {"euclidean", euclidean_distances(M, h)},
                                           {"nearest", nearest}}));
    if (fits_in_a_diagram(M)) {
        report.figure("decode", [example] { return word_figure(example); });
    }
}

Fit fit_code(const Dataset& data, FitOptions options, const Ridge& ridge) {
    const std::optional<double> divisor = divisor_of_rows(ridge);
    if (divisor && options.learner == Learner::logistic) {
        return fit(lighter(data.design, *divisor), data.labels, options);
    }
    options.ridge = ridge.strength;
    options.unit_ridge = unit_ridge(data.design, divisor.has_value());
    return fit(data.design, data.labels, options);
}

CodeModel::CodeModel(const Dataset& data, FitOptions options, Ridge ridge, arma::vec word)
    : options_(std::move(options)), ridge_(ridge), word_(std::move(word)),
      fit_(fit_code(data, options_, ridge_)) {}

Prediction CodeModel::predict(const Design& design) const {
    Prediction prediction = fit_.predict(design);
    if (const Code& M = options_.code; M.n_rows == 2) { // every column is then the same problem
        prediction.log_odds = M(1, 0) * fit_.scores(design).col(0);
    }
    return prediction;
}

std::optional<KeptModel> CodeModel::kept(const Dataset& training) const {
    return keep(training, fit_);
}

std::optional<Prediction> CodeModel::shortcut(const Dataset& data, const Folds& folds) const {
    FitOptions from_here = options_;
    from_here.start = fit_.coefficients();
    return cross_validate(
        data, folds, [&](const Dataset& training, arma::uword /*fold*/) -> Predictor {
            return std::bind_front(&Model::predict,
                                   std::make_shared<CodeModel>(training, from_here, ridge_, word_));
        });
}

void CodeModel::describe(const Outcome& outcome, Report& report) const {
    const Dataset& data = outcome.data;
    const Code& M = options_.code;
    describe_code(report, data.classes, M);
    if (!word_.is_empty()) {
        describe_word(report, {data.classes, M, word_}, options_.distance);
    }

    report.step("classifiers", "The classifiers");
    const bool logistic = options_.learner == Learner::logistic;
    report.setting(
        Text{std::to_string(M.n_cols)} +
        (logistic ? Text{" × logistic regression", " 个对数几率回归"} : Text{" × LDA", " 个 LDA"}));
    report.value("", "learner", logistic ? "logistic regression" : "LDA");
    report.value("", "rows learnt from, in all",
                 counted(static_cast<std::size_t>(cost(M, data.class_sizes()).total_rows), "row"));
    describe_penalty(report, logistic || ridge_.strength ? ridge_ : Ridge{0});
    std::vector<std::string> names;
    for (arma::uword j = 0; j < M.n_cols; ++j) {
        names.push_back(classifier_name(j));
    }
    describe_weights(report, "classifier", names, fit_.coefficients());

    report.record("converged", fit_.unconverged.is_empty());
    if (!fit_.unconverged.is_empty()) {
        std::vector<std::string> unconverged;
        std::ranges::transform(fit_.unconverged, std::back_inserter(unconverged), classifier_name);
        report.warn(fmt::format(
            "{} reached no optimum, as happens when the two sides {}. The boundaries classify, but "
            "the size of their scores is arbitrary. Give a larger --ridge{}",
            listed(unconverged), logistic ? "are separable" : "differ where S_w is singular",
            logistic ? ", or leave the option out" : ""));
    }
    warn_of_dependence(report, data, fit_.entangled);
}

SoftmaxModel::SoftmaxModel(const Dataset& data, Ridge ridge) : ridge_(ridge) {
    const arma::uword N = data.classes.size();
    if (const std::optional<double> divisor = divisor_of_rows(ridge)) {
        fit_ = softmax::fit(lighter(data.design, *divisor), data.labels, {.classes = N});
        fit_.loss *= *divisor;
    } else {
        fit_ = softmax::fit(data.design, data.labels, {.ridge = ridge.strength, .classes = N});
    }
}

Prediction SoftmaxModel::predict(const Design& design) const {
    return fit_.predict(design);
}

std::optional<KeptModel> SoftmaxModel::kept(const Dataset& training) const {
    return keep(training, fit_);
}

void SoftmaxModel::describe(const Outcome& outcome, Report& report) const {
    report.step("softmax-model", "The softmax model");
    report.setting({"softmax"});
    describe_penalty(report, ridge_);
    describe_weights(report, "class", outcome.data.classes, fit_.coefficients());
    report.value("", "loss, without the penalty", fit_.loss);
    report.value("", "steps", std::to_string(fit_.steps));
    report.record("code_matrix", Value());
    report.record("min_distance", Value());
    report.record("loss", fit_.loss);
    report.record("iterations", fit_.steps);
    report.record("converged", fit_.converged);
    warn_of_dependence(report, outcome.data, fit_.entangled);
    if (!fit_.converged) {
        report.warn("no minimum of the loss could be confirmed, as happens when some classes are "
                    "separable or a column has wild values. The boundaries classify, but the "
                    "weights and probabilities are not to be trusted. Give a larger --ridge, or "
                    "leave the option out");
    }
}

} // namespace melon::multiclass
