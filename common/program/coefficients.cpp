#include <melon/base/text.hpp>
#include <melon/evaluation/significance.hpp>
#include <melon/program/coefficients.hpp>

#include <fmt/format.h>

#include <cmath>
#include <functional>

namespace melon {
namespace {

arma::vec estimates_of(const Coefficients& all) {
    return all.intercept ? arma::join_cols(all.weights, arma::vec{*all.intercept}) : all.weights;
}

std::optional<CoefficientTests> tests_of(const Coefficients& all) {
    if (!all.standard_errors) {
        return std::nullopt;
    }
    return test_coefficients(estimates_of(all), *all.standard_errors, all.freedom);
}

std::string interval_text(const arma::rowvec& ends) {
    // Enough digits to tell the ends apart, as far as the page has room.
    int digits = 4;
    while (digits < 7 && shown(ends(0), digits - 1) == shown(ends(1), digits - 1)) {
        ++digits;
    }
    return fmt::format("{} to {}", shown(ends(0), digits), shown(ends(1), digits));
}

/// A line for each of the first hundred features. `cells` gives what follows the name.
std::vector<Row> feature_lines(const Design& design, const std::function<Row(arma::uword)>& cells) {
    constexpr arma::uword most = 100;
    std::vector<Row> lines;
    for (arma::uword j = 0; j < std::min(design.n_features(), most); ++j) {
        lines.push_back(cells(j));
        lines.back().insert(lines.back().begin(), design.features()[j].name);
    }
    if (design.n_features() > most) {
        lines.push_back({fmt::format("… {} more in --json", design.n_features() - most)});
    }
    return lines;
}

void name_baselines(Report& report, const Design& design) {
    std::vector<std::string> baselines;
    for (const Attribute& attribute : design.attributes()) {
        if (attribute.levels.size() > 1) {
            baselines.push_back(attribute.name + "=" + attribute.levels.front());
        }
    }
    if (!baselines.empty()) {
        report.say(fmt::format("A level's weight compares it with its column's baseline: {}.",
                               listed(baselines, 100)));
    }
}

} // namespace

void describe_coefficients(Report& report, const Dataset& data, const Coefficients& coefficients) {
    const arma::vec estimates = estimates_of(coefficients);
    const std::optional<CoefficientTests> tests = tests_of(coefficients);
    const arma::vec errors = coefficients.standard_errors.value_or(arma::vec());
    const auto cells = [&](arma::uword j) -> Row {
        const std::string weight = shown(estimates(j), tests ? 8 : 10);
        if (arma::any(coefficients.arbitrary == j)) {
            return tests ? Row{weight, "", "", "", "arbitrary"} : Row{weight, "arbitrary"};
        }
        return tests ? Row{weight, shown(errors(j), 4), shown(tests->statistics(j), 3),
                           shown(tests->p_values(j), 3), interval_text(tests->intervals.row(j))}
                     : Row{weight};
    };
    std::vector<Row> lines = feature_lines(data.design, cells);
    if (coefficients.intercept) {
        lines.push_back(cells(estimates.n_elem - 1));
        lines.back().insert(lines.back().begin(), "intercept b");
    }
    Row header{"feature", "weight"};
    if (tests) {
        header.insert(header.end(),
                      {"std. error", coefficients.freedom ? "t" : "z", "p-value", "95% interval"});
    } else if (!coefficients.arbitrary.is_empty()) {
        header.emplace_back("remark");
    }
    report.table(header, lines, lines.size());
    name_baselines(report, data.design);
    report.record("weights", coefficients.weights);
    report.record("intercept", coefficients.intercept);
    report.record("standard_errors", coefficients.standard_errors);
    report.record("statistics", tests ? Value(tests->statistics) : Value());
    report.record("p_values", tests ? Value(tests->p_values) : Value());
    report.record("intervals", tests ? Value(tests->intervals) : Value());
}

void describe_odds_ratios(Report& report, const Dataset& data, const Coefficients& coefficients) {
    arma::vec ratios = arma::exp(estimates_of(coefficients));
    ratios(coefficients.arbitrary).fill(arma::datum::nan);
    ratios.resize(coefficients.weights.n_elem);
    report.record("odds_ratios", ratios);
    if (arma::find_finite(ratios).eval().is_empty()) {
        return;
    }
    const std::optional<CoefficientTests> tests = tests_of(coefficients);
    const std::vector<Row> lines = feature_lines(data.design, [&](arma::uword j) {
        return tests && !std::isnan(ratios(j))
                   ? Row{shown(ratios(j)), interval_text(arma::exp(tests->intervals.row(j)))}
                   : Row{shown(ratios(j))};
    });
    Row header{"feature", "odds ratio", "95% interval"};
    header.resize(tests ? 3 : 2);
    report.say("Raising a feature by 1 multiplies the odds by e to the power of its weight:");
    report.table(header, lines, lines.size());
}

} // namespace melon
