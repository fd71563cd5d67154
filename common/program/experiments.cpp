#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/plots/models.hpp>
#include <melon/plots/samples.hpp>
#include <melon/program/experiments.hpp>

#include <fmt/format.h>

namespace melon {
namespace {

void print_trace(Report& report, const std::vector<Iterate>& path, const std::string& name) {
    std::vector<Row> rows;
    std::vector<Value> steps;
    for (const auto& [step, point, value, gradient] : path) {
        rows.push_back(
            {std::to_string(step), shown(value, 14), shown(arma::norm(gradient), 3), shown(point)});
        steps.push_back(Value::object({{"step", step},
                                       {"objective", value},
                                       {"gradient_norm", arma::norm(gradient)},
                                       {"point", point}}));
    }
    report.table({"step", name, "‖gradient‖", "point"}, rows, rows.size());
    report.record("trace", steps);
}

} // namespace

void IterationOptions::add_to(Options& options) {
    options.numbers("--start", descent.start, "the first iterate, intercept last (default: zeros)");
    options.count("--max-iter", descent.max_steps, 0, Options::unlimited,
                  "stop after this many steps");
    options.number("--learning-rate", "R", descent.learning_rate, Range::positive,
                   "a fixed step instead of a line search; without --method, of gradient descent");
    options.flag("--trace", trace, "print every step");
}

bool IterationOptions::any_given() const {
    return descent.start || descent.max_steps || descent.learning_rate || trace;
}

void IterationOptions::require_dimension(const std::vector<std::string>& coefficients) const {
    if (descent.start) {
        require_one_each(*descent.start, coefficients, "--start");
    }
}

DescentOptions IterationOptions::recording(std::vector<Iterate>& path) const {
    DescentOptions options = descent;
    options.on_step = [&path, keeps_all = trace](const Iterate& at) {
        const bool is_crowded = !keeps_all && path.size() > 1000 &&
                                at.step - path[path.size() - 2].step < at.step / 100;
        (is_crowded ? path.back() : path.emplace_back()) = at;
    };
    return options;
}

DescentOptions descent_in(const Scaling& units, DescentOptions options) {
    if (options.start) {
        options.start = units.from_table(*options.start);
    }
    if (options.on_step) {
        options.on_step = [units, show = options.on_step](const Iterate& at) {
            show({at.step, units.to_table(at.point), at.value,
                  units.gradient_to_table(at.gradient)});
        };
    }
    return options;
}

Objective in_table_units(const Scaling& units, const Objective& objective) {
    return {[=](const arma::vec& point) { return objective.value(units.from_table(point)); }};
}

std::string about_the_mean(double rate, double rows) {
    return fmt::format("Like the book, melon descends on the sum over the {}. If your {} is meant "
                       "for their mean, the same steps here need --learning-rate {}",
                       counted_rows(rows), shown(rate), shown(rate / rows));
}

std::vector<std::string> coefficient_names(const Design& design, bool has_intercept) {
    std::vector<std::string> names = design.names();
    if (has_intercept) {
        names.emplace_back("intercept");
    }
    return names;
}

void require_one_each(const arma::vec& typed, const std::vector<std::string>& coefficients,
                      const std::string& option) {
    if (typed.n_elem != coefficients.size()) {
        throw InputError(fmt::format("{} has {} but needs {}. Give one each for {}", option,
                                     counted(typed.n_elem, "value"), coefficients.size(),
                                     listed(coefficients, 12)));
    }
}

void describe_path(Report& report, const Dataset& data, const Objective& objective,
                   const std::vector<Iterate>& path, const Goal& goal, const std::string& name,
                   const std::vector<std::string>& coefficients, bool trace) {
    if (trace) {
        print_trace(report, path, name);
    }
    if (path.empty() || coefficients.empty()) {
        return;
    }
    std::vector<Text> coordinates;
    coordinates.reserve(coefficients.size());
    for (const std::string& coefficient : coefficients) {
        const Text feature = name_of(data, coefficient);
        coordinates.push_back(coefficient == "intercept"
                                  ? Text{"intercept b", "截距 b"}
                                  : Text{"weight of ", "“"} + feature + Text{"", "”的权重"});
    }
    report.figure("path", [=] { return path_figure(objective, path, goal, {name}, coordinates); });
}

void warn_of_dependence(Report& report, const Dataset& data, const arma::uvec& entangled) {
    if (entangled.is_empty()) {
        return;
    }
    const std::vector<std::string> names = data.design.with_features(entangled).names();
    report.warn(fmt::format(
        "{}, so many sets of weights fit equally well and melon gives the shortest. Leave a column "
        "out with --ignore, or use --ridge",
        names.size() == 1
            ? fmt::format("the column {} is constant", names.front())
            : fmt::format("the columns {} are linearly dependent or constant", listed(names, 20))));
}

} // namespace melon
