#include <melon/base/input_error.hpp>
#include <melon/base/output_file.hpp>
#include <melon/program/kept_run.hpp>
#include <melon/program/results.hpp>

#include <fmt/format.h>

#include <set>

namespace melon {
namespace {

void require_suitable(const TableOptions& options, const std::vector<std::string>& given) {
    const std::set<std::string> suitable{"--model",     "--predict",      "--predict-sheet",
                                         "--save",      "--json",         "--header",
                                         "--separator", "--decimal",      "--encoding",
                                         "--na",        "--fill-missing", "--drop-missing"};
    if (options.source) {
        throw InputError("--model takes the place of --data. Name the new rows with --predict");
    }
    for (const std::string& option : given) {
        if (!suitable.contains(option)) {
            throw InputError(fmt::format("{} does not go with --model, which is fitted already. "
                                         "Leave it out, or fit again with --data",
                                         option));
        }
    }
    if (options.save && !options.predict) {
        throw InputError("--save: a kept model has no rows of its own. Name some with --predict");
    }
}

void describe_model(Report& report, const KeptModel& model, const std::string& file) {
    const Dataset& table = model.table();
    std::vector<std::string> inputs;
    for (const Attribute& attribute : table.design.attributes()) {
        inputs.push_back(attribute.name);
    }
    report.step("kept-model", "The kept model");
    report.value("", "file", file);
    report.value("", "kind", model.kind());
    report.value("", "columns that it needs", listed(inputs, 40));
    report.value("", "features d", std::to_string(table.design.n_features()));
    report.value("", "target", table.target);
    report.record("features", table.design.names());
    report.record("target", table.target);
    if (!table.classes.empty()) {
        report.value("", "classes", listed(table.classes, 12));
        report.record("classes", table.classes);
    }
    if (table.positive) {
        report.value("", "positive class", table.classes[*table.positive]);
        report.record("positive", table.classes[*table.positive]);
    }
}

} // namespace

void run_kept_model(const About& about, const TableOptions& options, const OutputOptions& output,
                    const std::vector<std::string>& given) {
    require_suitable(options, given);
    const std::string file = options.model.value_or("");
    const KeptModel model(file, *about.reader);
    Dataset rows;
    Prediction prediction;
    const auto work = [&](Report& report) {
        report.title(about.number + " " + about.title);
        report.name_figures(about.number + "-");
        describe_model(report, model, file);
        if (!options.predict) {
            report.say("--predict FILE applies it to a table.");
            return;
        }
        DataRequest request = options.request;
        request.source = *options.predict;
        request.sheet = request.sheet_to_predict;
        request.with_identifier = options.save.has_value();
        rows = model.read(request);
        if (options.save) {
            claim_output(*options.save);
        }
        prediction = model.predict(rows.design);
        require_finite(rows, prediction);
        describe_predictions(report, rows, prediction);
        if (!rows.target.empty()) {
            const Judged judged{rows, prediction, rows_called(rows, {"new", "新"})};
            describe_measures(report, "test", judged, about.task);
            plan_figures(report, {judged});
        }
        if (output.json) {
            record_predictions(report, rows, prediction);
        }
    };
    deliver(output, work, [&] {
        if (options.save) {
            save_predictions(*options.save, rows, prediction);
        }
    });
}

} // namespace melon
