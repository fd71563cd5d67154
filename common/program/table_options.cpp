#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/program/table_options.hpp>

#include <fmt/format.h>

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

} // namespace

void TableOptions::add_to(Options& options, const About& about) {
    const Task task = about.task;
    options.group("The table");
    options.text("--data", "FILE", source,
                 "a table, - for standard input, or one of watermelon-3.0, watermelon-3.0a, iris, "
                 "wine, breast-cancer, digits, randhie");
    options.text("--target", "COL", request.target, "by name or number (default: the last column)");
    options.list("--features", "A,B", request.features, "use these columns, in this order");
    options.list("--ignore", "A,B", request.ignore, "leave these columns out");
    options.choice<Header>("--header", request.header,
                           {{"auto", Header::automatic}, {"yes", Header::yes}, {"no", Header::no}},
                           "whether the first row names the columns");
    if (kind_of(task) == TargetKind::classes) {
        options.list("--classes", "A,B", request.classes, "keep only the rows of these classes");
    }
    if (task == Task::two_classes || task == Task::rare_class) {
        options.text("--positive", "LABEL", positive,
                     fmt::format("the positive class, against all others (default: the {})",
                                 task == Task::rare_class ? "rarer" : "last"));
    }
    options.add({.name = "--ordinal",
                 .placeholder = "COL=low,mid,high",
                 .help = "an ordered text column becomes 0, 0.5, 1; give it once per column",
                 .set = [this](const std::string& typed) { request.ordinals.push_back(typed); },
                 .repeatable = true});
    options.flag("--drop-missing", request.drop_missing, "leave out rows with a missing value");
    options.add({"--encoding", "NAME", "default UTF-8; gb18030 reads what Chinese Excel saves",
                 [this](const std::string& typed) { request.encoding = typed; }});

    options.group("Results");
    options.text("--predict", "FILE", predict,
                 task == Task::evaluation
                     ? "predict these rows"
                     : "predict these rows, and score them if they have the target");
    options.text("--save", "FILE", save,
                 "write the predictions as CSV: of --predict, or else of the table");
    if (task != Task::evaluation) {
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
