#include <melon/base/text.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/program/report/advice.hpp>
#include <melon/program/table_report.hpp>

#include <fmt/format.h>

#include <array>

namespace melon {
namespace {

struct RoleWords {
    const char* key;
    const char* to_change;
};

/// In the order of Role.
constexpr std::array role_words{RoleWords{"target", "--target"},
                                RoleWords{"number", "--categorical"},
                                RoleWords{"levels", "--ordinal"},
                                RoleWords{"ordered", "--ordinal"},
                                RoleWords{"identifier", "--categorical"},
                                RoleWords{"date", "--numeric"},
                                RoleWords{"name", "--categorical"},
                                RoleWords{"row_weight", "--row-weights"},
                                RoleWords{"ignored", ""}};

const RoleWords& words_for(Role role) {
    return role_words.at(static_cast<std::size_t>(role));
}

const char* option_to_change(const ColumnRole& column) {
    const bool takes_codes =
        column.role == Role::identifier || column.role == Role::name || column.role == Role::levels;
    return takes_codes && column.has_only_numbers ? "--numeric" : words_for(column.role).to_change;
}

Row line_for(const ColumnRole& column) {
    const RoleWords& words = words_for(column.role);
    const bool is_left_out = !column.is_used && column.role != Role::target;
    return {column.name, words.key + std::string(is_left_out ? ", left out" : ""),
            with_options(column.reason), column.baseline.value_or(""), option_to_change(column)};
}

void describe_columns(Report& report, const std::vector<ColumnRole>& columns) {
    std::vector<Value> records;
    std::vector<Row> lines;
    std::vector<std::string> numbers;
    std::vector<std::string> ignored;
    for (const ColumnRole& column : columns) {
        records.push_back(Value::object({{"name", column.name},
                                         {"role", words_for(column.role).key},
                                         {"reason", with_options(column.reason)},
                                         {"baseline", column.baseline}}));
        if (column.role == Role::number) {
            numbers.push_back(column.name);
        } else if (column.role == Role::ignored) {
            ignored.push_back(column.name);
        } else {
            lines.push_back(line_for(column));
        }
    }
    report.record("columns", records);
    if (!lines.empty()) {
        report.table({"column", "role", "why", "baseline", "change it with"}, lines, 200);
    }
    if (!numbers.empty()) {
        report.say(fmt::format("Used as numbers: {}. If some are codes for levels, name them in "
                               "--categorical. --ignore leaves any column out.",
                               listed(numbers, 20)));
    }
    if (!ignored.empty()) {
        report.say(fmt::format("Ignored: {}.", listed(ignored, 20)));
    }
}

void describe_classes(Report& report, const Dataset& data) {
    const arma::vec sizes = data.class_weights();
    std::vector<std::string> classes;
    for (arma::uword k = 0; k < sizes.n_elem; ++k) {
        classes.push_back(fmt::format("{} ({})", data.classes[k], count_text(sizes(k), true)));
    }
    report.value("", "classes (rows)", listed(classes, 12));
    report.record("classes", data.classes);
    if (data.positive) {
        report.value("", "positive class", data.classes[*data.positive]);
        report.record("positive", data.classes[*data.positive]);
    }
}

} // namespace

void describe_table(Report& report, const Dataset& data, Task task) {
    report.step("table", "The table");
    report.value("", "source", data.source);
    const bool is_weighted = !data.design.row_weights().is_empty();
    report.value(
        "", "samples m",
        count_text(data.design.total_weight(), true) +
            (is_weighted ? ", from " + counted(data.design.n_rows(), "weighted row") : ""));
    report.value("", "features d",
                 fmt::format("{}: {}", data.design.n_features(), listed(data.design.names())));
    report.record("rows", data.design.n_rows());
    report.record("features", data.design.names());
    report.record("left_out", data.left_out);
    if (task != Task::evaluation) {
        report.value("", "target", data.target);
        report.record("target", data.target);
    }
    if (!data.classes.empty()) {
        describe_classes(report, data);
    }
    describe_columns(report, data.columns);
    pass_on_remarks(report, data);
}

void pass_on_remarks(Report& report, const Dataset& data) {
    for (const std::string& note : data.notes) {
        report.note(with_options(note));
    }
    for (const std::string& warning : data.warnings) {
        report.warn(with_options(warning));
    }
}

} // namespace melon
