#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/program/table_options.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon {
namespace {

std::size_t parse_folds(const std::string& typed) {
    if (case_folded(typed) == "loo") {
        return TableOptions::one_per_row;
    }
    try {
        return parse_count(typed, 2, Options::unlimited);
    } catch (const InputError&) {
        throw InputError(fmt::format("expected 2 or more folds, or loo, not \"{}\"", typed));
    }
}

TargetKind kind_of(Task task) {
    if (task == Task::evaluation) {
        return TargetKind::none;
    }
    return task == Task::regression ? TargetKind::number : TargetKind::classes;
}

void add_file_options(Options& options, DataRequest& request) {
    options.text("--sheet", "NAME", request.sheet,
                 "in a workbook (default: the first that holds a table)");
    options.choice<Header>("--header", request.header,
                           {{"auto", Header::automatic}, {"yes", Header::yes}, {"no", Header::no}},
                           "whether the first row names the columns");
    options.text("--separator", "C", request.separator,
                 "the character between the cells, or tab or space (default: found from the file)");
    options.choice<std::optional<char>>("--decimal", request.decimal_mark,
                                        {{"auto", std::nullopt}, {"point", '.'}, {"comma", ','}},
                                        "the decimal mark, where 1.200 could be read in two ways");
    options.add({"--encoding", "NAME", "default UTF-8; gbk reads what Chinese Excel saves",
                 [&request](const std::string& typed) { request.encoding = typed; }});
}

void add_column_options(Options& options, DataRequest& request, Task task) {
    options.text(
        "--target", "COL", request.target,
        "by name or number (default: the last column that is no identifier, date or name)");
    options.list("--features", "A,B", request.features, "use these columns, in this order");
    options.list("--ignore", "A,B", request.ignore, "leave these columns out");
    options.list("--categorical", "A,B", request.categorical, "these columns are unordered levels");
    options.list("--numeric", "A,B", request.numeric,
                 "these columns are numbers, or dates that count days");
    options.add({.name = "--ordinal",
                 .placeholder = "COL=low,mid,high",
                 .help = "an ordered text column becomes 0, 0.5, 1; give it once per column",
                 .set = [&request](const std::string& typed) { request.ordinals.push_back(typed); },
                 .repeatable = true});
    if (task != Task::evaluation) {
        options.text("--row-weights", "COL", request.row_weights,
                     "each row counts as that many rows");
    }
}

void add_gap_options(Options& options, DataRequest& request) {
    options.flag("--fill-missing", request.fill_missing,
                 "a missing feature takes the training rows' mean or commonest level");
    options.flag("--drop-missing", request.drop_missing, "leave out rows with a missing value");
    const auto add_marks = [&request](const std::string& typed) {
        std::vector<std::string> marks = request.missing_marks.value_or(std::vector<std::string>());
        if (!typed.empty()) {
            std::ranges::copy(parse_list(typed), std::back_inserter(marks));
        }
        request.missing_marks = marks;
    };
    options.add({.name = "--na",
                 .placeholder = "A,B",
                 .help = "the marks that mean missing, in place of NA, ? and the like; an empty "
                         "cell always does",
                 .set = add_marks,
                 .repeatable = true});
}

} // namespace

void TableOptions::add_to(Options& options, const About& about) {
    const Task task = about.task;
    if (!about.ridge_help.empty()) {
        ridge.add_to(options, about.ridge_help);
    }
    if (!about.check_help.empty()) {
        options.numbers("--check", check, about.check_help);
    }
    options.group("The table");
    options.text("--data", "FILE", source,
                 "a text table, .xlsx, ARFF or LIBSVM file, - for standard input, or one of "
                 "watermelon-3.0, watermelon-3.0a, iris, wine, breast-cancer, digits, randhie");
    add_file_options(options, request);
    options.group("Its columns and rows");
    add_column_options(options, request, task);
    if (kind_of(task) == TargetKind::classes) {
        options.list("--classes", "A,B", request.classes, "keep only the rows of these classes");
        options.text("--positive", "LABEL", positive,
                     fmt::format("the positive class, against all others (default: the one that "
                                 "the labels name, such as yes, or else the {})",
                                 task == Task::rare_class ? "rarer" : "last"));
    }
    add_gap_options(options, request);

    options.group("Results");
    options.text("--predict", "FILE", predict,
                 task == Task::evaluation
                     ? "predict these rows"
                     : "predict these rows, and score them if they have the target");
    options.text("--predict-sheet", "NAME", request.sheet_to_predict,
                 "the sheet that holds those rows");
    options.text("--save", "FILE", save,
                 "write the predictions as CSV: of --predict, or else of the table. With - they go "
                 "to standard output, and the report to standard error");
    if (task != Task::evaluation) {
        options.text("--save-model", "FILE", save_model, "keep the fitted model, as JSON");
        options.text("--model", "FILE", model, "--predict with a kept model, in place of --data");
        options.number("--holdout", "F", holdout, Range::probability,
                       "test on this share of the rows, such as 0.3, and fit the rest");
        options.add({"--cv", "K|loo", "cross-validate in K folds, or leaving one row out",
                     [this](const std::string& typed) { folds = parse_folds(typed); }});
        options.flag("--compare", compare,
                     "also cross-validate every choice of " + about.method_option);
    }
    options.list("--axes", "A,B", axes, "the columns to draw the samples on");
    options.flag("--timings", timings, "also give the seconds spent reading and fitting");
}

DataRequest TableOptions::completed(const About& about) const {
    DataRequest full = request;
    full.to_predict = predict;
    full.with_identifier = save.has_value();
    full.kind = kind_of(about.task);
    full.source = source.value_or(about.example.source);
    if (!source && !full.target && full.features.empty() && full.ignore.empty()) {
        full.target = about.example.target;
        full.features = about.example.features;
        if (full.ordinals.empty()) {
            full.ordinals = about.example.ordinals;
        }
    } else if (!source && !full.target) {
        full.target = about.example.target;
    }
    return full;
}

} // namespace melon
