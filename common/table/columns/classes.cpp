#include <melon/base/limits.hpp>
#include <melon/table/cells/spelling.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/columns/classes.hpp>
#include <melon/table/columns/levels.hpp>
#include <melon/table/columns/roles.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::table {
namespace {

constexpr auto affirmations = words("yes", "true", "case", "是", "有", "好", "阳", "正", "已");
/// These also end a label, as in HIV+ or 核酸阳性.
constexpr auto findings = words("+", "positive", "阳性");
constexpr auto negations = words("not", "non", "no", "un", "非", "不", "未", "无", "没有", "没");

std::string bare_label(const std::string& label) {
    std::string key = case_folded(spelling_key(label));
    std::erase_if(key, [](char c) { return c == '(' || c == ')'; });
    if (key.size() > 1) {
        key.erase(
            std::remove_if(key.begin(), key.end() - 1, [](char c) { return c == '-' || c == '_'; }),
            key.end() - 1);
    }
    return key;
}

bool affirms(std::string_view label) {
    return is_among(label, affirmations) || take_back(label, findings);
}

/// "not X" denies "X", and 无X denies 有X too.
bool denies(std::string_view label, std::string_view other) {
    return std::ranges::any_of(negations, [&](std::string_view negation) {
        const std::string_view rest = label.substr(std::min(negation.size(), label.size()));
        return label.starts_with(negation) && other.ends_with(rest) &&
               (other == rest || affirms(other.substr(0, other.size() - rest.size())));
    });
}

} // namespace

void blank_placeholders(const Table& table, Column& target) {
    if (!table.layout().missing.are_usual()) {
        return;
    }
    bool has_signs = false;
    for (std::size_t code = 0; code < target.levels.size(); ++code) {
        // A test strip reads -, 1+, 2+ or -, +, ++.
        const std::string_view label = target.levels[code];
        has_signs = has_signs || (label.ends_with('+') && label.size() <= 2) || label == "＋";
    }
    std::vector<bool> is_blank(target.levels.size());
    for (std::size_t code = 0; code < is_blank.size(); ++code) {
        const std::string_view label = target.levels[code];
        const bool is_sign = has_signs && is_among(label, words("-", "--", "−", "–", "－"));
        is_blank[code] =
            !is_sign && (target.tally.is_numeric() ? read_cell(label).look == Look::missing
                                                   : is_placeholder(label));
    }
    if (std::ranges::count(is_blank, true) == 0) {
        return;
    }
    target.has_gaps = true;
    for (double& code : target.values) {
        code =
            std::isnan(code) || is_blank[static_cast<std::size_t>(code)] ? arma::datum::nan : code;
    }
}

void require_labels(const Table& table, const Column& target) {
    if (target.wanted.role) {
        return;
    }
    if (!target.tally.is_numeric()) {
        if (hardly_repeats(target)) {
            refuse(
                table.place_of(target),
                fmt::format("{} in {} are names, not classes. Name the class column with `target`",
                            counted(target.levels.size(), "different text"),
                            counted(table.n_rows(), "row")));
        }
        return;
    }
    // A word that recurs, like "5+", is a class.
    const std::vector<std::size_t> counts = level_counts(target);
    for (std::size_t code = 0; code < counts.size() && target.tally.words() > 0; ++code) {
        if (counts[code] == 1 && read_cell(target.levels[code]).is_word()) {
            refuse(
                table.place_of_level(target, code),
                fmt::format(
                    "{} is not a number, and the other classes are. Correct it, or remove the row",
                    cited(target.levels[code])));
        }
    }
}

void keep_classes(Table& table, const std::vector<std::string>& classes, Dataset& data) {
    const Column& target = *table.target();
    const std::vector<double> places = places_among(target, classes, "");
    std::vector<arma::uword> rows;
    for (arma::uword row = 0; row < table.n_rows(); ++row) {
        if (const double code = target.values[row];
            std::isnan(code) || !std::isnan(places[static_cast<std::size_t>(code)])) {
            rows.push_back(row);
        }
    }
    if (rows.empty()) {
        refuse(table.place_of(target),
               fmt::format("no row has the classes {}. Remove the column to predict them all",
                           cited(classes)));
    }
    if (rows.size() < table.n_rows()) {
        data.notes.push_back(fmt::format("Kept the {} of {} whose class is among {}.",
                                         counted(rows.size(), "row"), table.source(),
                                         cited(classes)));
        table.keep_rows(arma::uvec(rows));
    }
}

std::vector<std::string> find_classes(const Table& table, const Column& target) {
    std::vector<std::string> classes = find_levels(target);
    const std::size_t count = classes.size();
    if (count > 1 && target.tally.is_numeric() && table.n_rows() < 2 * count) {
        refuse(table.place_of(target),
               fmt::format(
                   "{} different numbers in {} rows are measurements, not classes. Name the class "
                   "column with `target`, or predict a number with `regression`",
                   count, table.n_rows()));
    }
    if (count > limits::classes) {
        refuse(table.place_of(target),
               fmt::format("{} classes are past the limit of {}. Name the class column with "
                           "`target`, or keep some with `classes`",
                           grouped(count), grouped(limits::classes)));
    }
    if (count == 1) {
        refuse(
            table.place_of(target),
            fmt::format("every row has the one class {}, and a classifier needs two. Name another "
                        "column with `target`, or use rows of more classes",
                        cited(classes)));
    }
    return classes;
}

arma::uvec take_labels(Table& table, std::string_view source, Dataset& data) {
    recode(table, *table.target(), data.classes,
           {"the classes of the training table",
            "Correct it, or remove the column to predict the rows without scoring them", source},
           data);
    return arma::conv_to<arma::uvec>::from(table.take_target());
}

std::optional<arma::uword> positive_by_labels(const std::vector<std::string>& classes) {
    if (classes.size() != 2) {
        return std::nullopt;
    }
    const std::string first = bare_label(classes[0]);
    const std::string last = bare_label(classes[1]);
    if (denies(first, last) != denies(last, first)) {
        return denies(first, last) ? 1 : 0;
    }
    if (affirms(first) != affirms(last)) {
        return affirms(last) ? 1 : 0;
    }
    return std::nullopt;
}

} // namespace melon::table
