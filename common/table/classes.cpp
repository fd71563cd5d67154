#include <melon/base/limits.hpp>
#include <melon/table/classes.hpp>
#include <melon/table/levels.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace melon::table {
namespace {

/// Past this, different labels could round to one double.
constexpr double exact_labels = 1e15;

std::map<double, std::string_view> spellings(const Column& target,
                                             const std::vector<std::string>& known) {
    std::map<double, std::string_view> spelling;
    for (std::size_t code = 0; code < target.levels.size(); ++code) {
        const std::string_view label = target.levels[code];
        if (const double value = read_cell(label, target.decimal_mark).value;
            std::abs(value) < exact_labels) {
            std::string_view& best = spelling.try_emplace(value, label).first->second;
            best = std::pair(label.size(), label) < std::pair(best.size(), best) ? label : best;
        }
    }
    for (const std::string& label : known) {
        if (const double value = read_cell(label, target.decimal_mark).value;
            std::abs(value) < exact_labels) {
            spelling[value] = label;
        }
    }
    return spelling;
}

/// A word that stands once among numbers is a slip. One that recurs, like "5+", is a class.
void refuse_lone_word(const Table& table, const Column& target) {
    const std::vector<std::size_t> counts = level_counts(target);
    for (std::size_t code = 0; code < counts.size(); ++code) {
        if (counts[code] == 1 && read_cell(target.levels[code]).look == Look::word) {
            const auto at = std::ranges::find(target.values, static_cast<double>(code));
            refuse(
                table.place_of(target, static_cast<arma::uword>(at - target.values.begin())),
                fmt::format(
                    "{} is not a number, and the other classes are. Correct it, or remove the row",
                    cited(target.levels[code])));
        }
    }
}

} // namespace

void unify_numeric_labels(const Table& table, Column& target, const std::vector<std::string>& known,
                          Dataset& data) {
    // With so many spellings the column will be refused, and that should not take long.
    if (!target.tally.is_numeric() || target.levels.size() > 100 * limits::classes) {
        return;
    }
    if (known.empty()) {
        refuse_lone_word(table, target);
    }
    const std::map<double, std::string_view> spelling = spellings(target, known);
    Dictionary unified;
    std::vector<double> codes(target.levels.size(), arma::datum::nan);
    std::vector<std::string> respelled;
    for (std::size_t code = 0; code < codes.size(); ++code) {
        const std::string_view label = target.levels[code];
        const Cell cell = read_cell(label, target.decimal_mark);
        if (cell.look == Look::missing) {
            target.has_gaps = true;
            continue;
        }
        const std::string_view name =
            std::abs(cell.value) < exact_labels ? spelling.at(cell.value) : label;
        codes[code] = static_cast<double>(unified.code_of(name));
        if (name != label && respelled.empty()) {
            respelled = {std::string(label), std::string(name)};
        }
    }
    for (double& code : target.values) {
        code = std::isnan(code) ? code : codes[static_cast<std::size_t>(code)];
    }
    target.levels = std::move(unified);
    if (!respelled.empty()) {
        data.notes.push_back(fmt::format("In {}, equal numbers such as {} are one class.",
                                         table.place_of(target), cited(respelled)));
    }
}

void keep_classes(Table& table, const std::vector<std::string>& classes, Dataset& data) {
    const Column& target = *table.target();
    std::vector<bool> is_kept(target.levels.size());
    for (std::size_t code = 0; code < is_kept.size(); ++code) {
        is_kept[code] = std::ranges::find(classes, target.levels[code]) != classes.end();
    }
    std::vector<arma::uword> rows;
    for (arma::uword row = 0; row < table.n_rows(); ++row) {
        if (const double code = target.values[row];
            std::isnan(code) || is_kept[static_cast<std::size_t>(code)]) {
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
    const std::size_t count = count_levels(target);
    if (count > 1 && target.tally.is_numeric() && table.n_rows() < 2 * count) {
        refuse(table.place_of(target),
               fmt::format(
                   "{} different numbers in {} rows are measurements, not classes. Name the class "
                   "column with --target, or predict a number with melon-3.2-linear-regression",
                   count, table.n_rows()));
    }
    if (count > limits::classes) {
        refuse(table.place_of(target),
               fmt::format("{} classes are past the limit of {}. Name the class column with "
                           "--target, or keep some with --classes",
                           grouped(count), grouped(limits::classes)));
    }
    std::vector<std::string> classes = present_levels(target);
    if (count == 1) {
        refuse(
            table.place_of(target),
            fmt::format("every row has the one class {}, and a classifier needs two. Name another "
                        "column with --target, or use rows of more classes",
                        cited(classes)));
    }
    sort_classes(classes);
    return classes;
}

arma::uvec take_labels(Table& table, const std::vector<std::string>& classes,
                       std::string_view source) {
    recode(table, *table.target(), classes, "the classes of the training table", source);
    return arma::conv_to<arma::uvec>::from(table.take_target());
}

} // namespace melon::table
