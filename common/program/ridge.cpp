#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/plots/judging.hpp>
#include <melon/program/ridge.hpp>

#include <fmt/format.h>

namespace melon {
namespace {

arma::vec parse_ridges(const std::string& typed) {
    std::vector<double> ridges;
    for (const std::string& item : parse_list(typed)) {
        ridges.push_back(parse_number(item, Range::not_negative));
    }
    return ridges;
}

void describe_choice(Report& report, const RidgePath& path, bool standardised) {
    const std::string criterion = name_of(path.criterion).en;
    report.step("ridge", "Choosing the ridge");
    report.say(fmt::format(
        "Each ridge acts on {}, and is judged by {} of the training rows.",
        standardised ? "standardised columns" : "the table's own units (see --standardise)",
        path.folds == 0 ? "leaving out each" : fmt::format("{} folds", path.folds)));
    const double best = path.best();
    std::vector<Row> rows;
    std::vector<Value> records;
    for (arma::uword k = 0; k < path.ridges.n_elem; ++k) {
        const double ridge = path.ridges(k);
        rows.push_back({shown(ridge), shown(path.errors(k), 8), ridge == best ? "chosen" : ""});
        records.push_back(Value::object({{"ridge", ridge}, {"cv_error", path.errors(k)}}));
    }
    report.table({"ridge", criterion, ""}, rows, rows.size());
    if (best == path.ridges.max()) {
        report.say("The strongest ridge won. A stronger one may do better, or the features may say "
                   "little about the target.");
    }
    report.record("ridge_path", records);
    report.record("ridge_criterion", criterion);
    if (path.ridges.max() > 0) {
        report.figure("ridge", [=] { return ridge_figure(path, standardised); });
    }
}

} // namespace

void RidgeOptions::add_to(Options& options, const std::string& help) {
    options.add({"--ridge", "L|L1,L2,...|auto",
                 help + ". Of several, or with auto, cross-validation chooses one",
                 [this](const std::string& words) {
                     automatic = case_folded(words) == "auto";
                     typed = automatic ? arma::vec() : parse_ridges(words);
                 }});
    options.flag("--standardise", standardised,
                 "the ridge and any descent act on standardised columns; the weights stay in the "
                 "table's units");
    options.flag("--standardize", standardised, "the same");
}

std::optional<RidgePath> RidgeOptions::settle(const Fitter& fitter, const Dataset& data,
                                              Fitting& fitting) const {
    fitting.standardised = standardised;
    if (!is_chosen()) {
        fitting.ridge = typed.is_empty() ? std::nullopt : std::optional(typed(0));
        return std::nullopt;
    }
    RidgePath path = fitter.try_ridges(
        data, automatic ? usual_ridges(data.design, standardised) : typed, fitting);
    fitting.ridge = path.best();
    return path;
}

RidgePath Fitter::try_ridges(const Dataset& data, const arma::vec& ridges,
                             const Fitting& fitting) const {
    const auto learn = [&](const Dataset& rows, arma::uword, const arma::vec& falling) {
        Fitting each = fitting;
        each.for_report = false;
        std::vector<Predictor> models;
        for (const double ridge : falling) {
            each.ridge = ridge;
            models.emplace_back(
                std::bind_front(&Model::predict, std::shared_ptr<Model>(fit(rows, each))));
        }
        return models;
    };
    return validate_ridges(data, ridges, fitting.seed, learn);
}

void state_ridge(Report& report, const Fitting& fitting) {
    if (fitting.ridge) {
        report.setting({"ridge", "岭系数"}, *fitting.ridge);
    }
    if (fitting.standardised) {
        report.setting({"standardised columns", "属性已标准化"});
    }
}

void describe_ridge(Report& report, const Fitting& fitting, const std::optional<RidgePath>& path) {
    report.record("ridge", fitting.ridge.value_or(0));
    report.record("standardised", fitting.standardised);
    if (path) {
        describe_choice(report, *path, fitting.standardised);
    }
}

} // namespace melon
