#include <melon/base/input_error.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/evaluation/ranking.hpp>
#include <melon/program/comparison.hpp>
#include <melon/program/report/advice.hpp>

#include <fmt/format.h>

#include <array>

namespace melon {
namespace {

struct Measure {
    const char* key;
    const char* heading;
};

constexpr std::array measures{Measure{"training_error", "training error"},
                              Measure{"cv_error", "held-out error"}, Measure{"recall", "recall"},
                              Measure{"balanced_accuracy", "balanced accuracy"},
                              Measure{"auc", "AUC"}};

/// In the order of `measures`. The last three need a positive class.
std::vector<std::optional<double>> measure(const Dataset& data, const Folds& folds,
                                           const Trial& trial) {
    const arma::vec& weights = data.design.row_weights();
    if (data.labels.is_empty()) {
        return {mean_squared_error(data.y, trial.fitted.values, weights),
                mean_squared_error(data.y, trial.held_out.values, weights)};
    }
    const Detection found =
        detection(data.labels, trial.held_out.labels, data.positive.value_or(0), weights);
    return {error_rate(data.labels, trial.fitted.labels, weights),
            error_rate(data.labels, trial.held_out.labels, weights), found.recall,
            found.balanced_accuracy,
            data.positive ? area_under_roc(data, trial.held_out, folds) : std::nullopt};
}

std::string cell_for(const Dataset& data, std::optional<double> value) {
    if (!value) {
        return "–";
    }
    return data.labels.is_empty() ? shown(*value, 10) : percent(*value);
}

} // namespace

void compare_methods(Report& report, const Section& section, const Options::Option& method,
                     const Dataset& data, const Folds& folds,
                     const std::function<Trial(const Fitter&)>& attempt) {
    const std::size_t count = data.positive ? measures.size() : 2;
    Row header{method.name};
    for (std::size_t k = 0; k < count; ++k) {
        header.emplace_back(measures.at(k).heading);
    }
    std::vector<Row> rows;
    std::vector<Value> records;
    std::vector<std::string> remarks;
    const auto add = [&](const std::string& choice, const Fitter& fitter) {
        std::vector<std::optional<double>> values(count);
        std::vector<std::string> caveats;
        std::optional<double> ridge;
        try {
            const Trial trial = attempt(fitter);
            values = measure(data, folds, trial);
            caveats = trial.caveats;
            ridge = trial.chosen_ridge;
        } catch (const InputError& refusal) {
            caveats = {with_options(refusal.what())};
        }
        rows.push_back({choice});
        records.push_back(Value::object({{"method", choice}, {"warnings", caveats}}));
        for (std::size_t k = 0; k < count; ++k) {
            rows.back().push_back(cell_for(data, values[k]));
            records.back().set(measures.at(k).key, values[k]);
        }
        if (ridge) {
            header.resize(count + 2, "ridge");
            rows.back().push_back(shown(*ridge));
            records.back().set("ridge", ridge);
        }
        for (const std::string& caveat : caveats) {
            remarks.push_back(fmt::format("With {}: {}.", choice, caveat));
        }
    };
    for (const std::string& choice : method.choices) {
        method.set(choice);
        add(choice, section);
    }
    if (const std::optional<Rival> rival = section.rival(data)) {
        header.front() += ", or model";
        add(rival->name, *rival->fitter);
    }

    report.step("comparison", "The methods side by side");
    report.say(fmt::format(
        "Each is fitted to the training rows, and cross-validated in the same {} folds of them. "
        "All but the training error is of held-out rows.",
        folds.count));
    report.table(header, rows);
    for (const std::string& remark : remarks) {
        report.say(remark);
    }
    report.record("comparison", records);
}

} // namespace melon
