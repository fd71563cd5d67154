#include "separation.hpp"

#include <melon/base/text.hpp>
#include <melon/program/experiments.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace melon::logistic_regression {
namespace {

double separated_rows(const Dataset& data, const Fit& fit) {
    return data.design.with_rows(fit.separated).total_weight();
}

std::string class_of(const Dataset& data, const Cause& cause) {
    const arma::uword positive = data.positive.value_or(1);
    return data.classes[cause.label == 1 ? positive : 1 - positive];
}

std::vector<std::string> arbitrary_names(const Dataset& data, const Fit& fit) {
    const std::vector<std::string> all = coefficient_names(data.design);
    std::vector<std::string> names;
    for (const arma::uword j : fit.arbitrary) {
        names.push_back(all[j]);
    }
    return names;
}

std::string in_words(const Dataset& data, const Cause& cause) {
    const Attribute& column = data.design.attributes()[cause.attribute];
    const std::string when = cause.round > 0 ? "without those rows, " : "";
    if (cause.level) {
        return fmt::format("{}{}={} occurs only in the class {} ({})", when, column.name,
                           column.levels[*cause.level], class_of(data, cause),
                           counted_rows(cause.rows));
    }
    return fmt::format("{}the column {} alone tells the class of {}", when, column.name,
                       cause.rows == data.design.total_weight() ? "every row"
                                                                : counted_rows(cause.rows));
}

std::string why_separated(const Dataset& data, const Fit& fit) {
    constexpr std::size_t most = 4;
    if (fit.causes.empty()) {
        return "No single column does it, but a combination of them does";
    }
    // Within a round, a leak must not be lost among rare levels.
    std::vector<Cause> causes = fit.causes;
    std::ranges::stable_sort(causes, {},
                             [](const Cause& c) { return std::pair(c.round, -c.rows); });
    std::vector<std::string> parts;
    for (std::size_t k = 0; k < std::min(causes.size(), most); ++k) {
        parts.push_back(in_words(data, causes[k]));
    }
    if (causes.size() > most) {
        parts.push_back(fmt::format("--json lists {} more", causes.size() - most));
    }
    if (fit.by_combination) {
        parts.emplace_back("a combination of columns separates further rows");
    }
    return fmt::format("The cause: {}", fmt::join(parts, "; "));
}

std::string what_is_right(const Dataset& data, const Fit& fit) {
    if (fit.separation == Separation::complete) {
        return "The weights give a boundary with every row on its right side, but their size is "
               "arbitrary, and so are the probabilities";
    }
    const std::vector<std::string> names = arbitrary_names(data, fit);
    const double apart = separated_rows(data, fit);
    const std::string probabilities = fmt::format(
        "The probabilities are right for the {} that overlap, and tend to 0 or 1 for the other {}",
        counted_rows(data.design.total_weight() - apart), counted_rows(apart));
    if (names.size() > data.design.n_features()) {
        return "Every weight is arbitrary. " + probabilities;
    }
    return fmt::format("The {} of {} {} arbitrary; the other weights{} are right. {}",
                       names.size() == 1 ? "weight" : "weights", listed(names, 6),
                       names.size() == 1 ? "is" : "are",
                       fit.standard_errors ? " and their standard errors" : "", probabilities);
}

} // namespace

std::string separation_warning(const Dataset& data, const Fit& fit, bool stopped_early) {
    return fmt::format(
        "the classes are {}separated, so (3.27) has no minimiser. {}. {}. Use --ridge 1, say, to "
        "make every weight finite{}",
        fit.separation == Separation::complete ? "completely " : "quasi-", why_separated(data, fit),
        stopped_early ? "The weights and probabilities are only those of the last step"
                      : what_is_right(data, fit),
        fit.causes.empty() ? "" : ", or --ignore for a column that gives the target away");
}

Value separation_cause(const Dataset& data, const Fit& fit) {
    if (fit.separation == Separation::none) {
        return {};
    }
    std::vector<Value> levels;
    std::vector<Value> columns;
    for (const Cause& cause : fit.causes) {
        const Attribute& column = data.design.attributes()[cause.attribute];
        Value entry = Value::object(
            {{"column", column.name}, {"rows", count_value(cause.rows)}, {"round", cause.round}});
        if (cause.level) {
            entry.set("level", column.levels[*cause.level]);
            entry.set("class", class_of(data, cause));
        }
        (cause.level ? levels : columns).push_back(entry);
    }
    return Value::object({{"levels", levels},
                          {"columns", columns},
                          {"combination", fit.by_combination},
                          {"rows", count_value(separated_rows(data, fit))},
                          {"arbitrary", arbitrary_names(data, fit)}});
}

} // namespace melon::logistic_regression
