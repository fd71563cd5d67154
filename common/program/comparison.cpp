#include <melon/base/input_error.hpp>
#include <melon/evaluation/metrics.hpp>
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

constexpr std::array measures{
    Measure{"training_error", "training error"}, Measure{"cv_error", "held-out error"},
    Measure{"recall", "held-out recall"}, Measure{"balanced_accuracy", "balanced accuracy"}};

/// In the order of `measures`. The last two need a positive class.
std::vector<std::optional<double>> measure(const Dataset& data, const Trial& trial) {
    const arma::vec& weights = data.design.row_weights();
    if (data.labels.is_empty()) {
        return {mean_squared_error(data.y, trial.fitted.values, weights),
                mean_squared_error(data.y, trial.held_out.values, weights)};
    }
    const Detection found =
        detection(data.labels, trial.held_out.labels, data.positive.value_or(0), weights);
    return {error_rate(data.labels, trial.fitted.labels, weights),
            error_rate(data.labels, trial.held_out.labels, weights), found.recall,
            found.balanced_accuracy};
}

std::string cell_for(const Dataset& data, std::optional<double> value) {
    if (!value) {
        return "–";
    }
    return data.labels.is_empty() ? shown(*value, 10) : percent(*value);
}

} // namespace

void compare_methods(Report& report, const Options::Option& method, const Dataset& data,
                     const Folds& folds, const std::function<Trial()>& attempt) {
    const std::size_t count = data.positive ? measures.size() : 2;
    Row header{method.name};
    for (std::size_t k = 0; k < count; ++k) {
        header.emplace_back(measures.at(k).heading);
    }
    std::vector<Row> rows;
    std::vector<Value> records;
    std::vector<std::string> remarks;
    for (const std::string& choice : method.choices) {
        method.set(choice);
        std::vector<std::optional<double>> values(count);
        std::vector<std::string> caveats;
        try {
            const Trial trial = attempt();
            values = measure(data, trial);
            caveats = trial.caveats;
        } catch (const InputError& refusal) {
            caveats = {with_options(refusal.what())};
        }
        rows.push_back({choice});
        records.push_back(Value::object({{"method", choice}, {"warnings", caveats}}));
        for (std::size_t k = 0; k < count; ++k) {
            rows.back().push_back(cell_for(data, values[k]));
            records.back().set(measures.at(k).key, values[k]);
        }
        for (const std::string& caveat : caveats) {
            remarks.push_back(fmt::format("With {}: {}.", choice, caveat));
        }
    }

    report.step("comparison", "The methods side by side");
    report.say(fmt::format(
        "Each is fitted to the whole table, and then cross-validated in the same {} folds.",
        folds.count));
    report.table(header, rows);
    for (const std::string& remark : remarks) {
        report.say(remark);
    }
    report.record("comparison", records);
}

} // namespace melon
