#include <melon/data/builtin.hpp>
#include <melon/plots/axes.hpp>

#include <algorithm>
#include <cmath>

namespace melon {

Text name_of(const Dataset& data, const std::string& name) {
    // A feature's name joins an attribute to a level or a power: "colour=青绿", "density^2".
    if (const std::size_t sign = name.find_first_of("=^");
        sign != std::string::npos && builtin_table(data.source)) {
        return name_of(data, name.substr(0, sign)) + Text{name.substr(sign, 1)} +
               name_of(data, name.substr(sign + 1));
    }
    const std::string english = english_name(data.source, name);
    const std::string chinese = chinese_name(data.source, name);
    return {english.empty() ? name : english, chinese.empty() ? name : chinese};
}

Text statement_of(const Dataset& data, arma::uword label) {
    const Text target = name_of(data, data.target);
    const Text name = name_of(data, data.classes[label]);
    return name.en == target.en ? name : target + Text{" = "} + name;
}

Axis axis_of(const Dataset& data, arma::uword attribute) {
    const Attribute& column = data.design.attributes().at(attribute);
    if (!column.grades.empty()) {
        Axis axis{.label = name_of(data, column.name)};
        const arma::vec at = arma::linspace(0, 1, column.grades.size());
        for (arma::uword k = 0; k < at.n_elem; ++k) {
            axis.ticks.emplace_back(at(k), name_of(data, column.grades[k]));
        }
        return axis;
    }
    return column.levels.empty() ? Axis{.label = name_of(data, column.name)}
                                 : axis_of_names(data, name_of(data, column.name), column.levels);
}

Axis axis_of_names(const Dataset& data, Text label, const std::vector<std::string>& names) {
    Axis axis{.label = std::move(label),
              .range = {{-0.5, static_cast<double>(names.size()) - 0.5}}};
    for (const std::string& name : names) {
        axis.ticks.emplace_back(axis.ticks.size(), name_of(data, name));
    }
    return axis;
}

Axis downwards(Axis axis) {
    axis.range = {static_cast<double>(axis.ticks.size()) - 0.5, -0.5};
    return axis;
}

arma::mat on_grid(const arma::vec& xs, const arma::vec& ys,
                  const std::function<double(double, double)>& f) {
    arma::mat Z(ys.n_elem, xs.n_elem);
    for (arma::uword k = 0; k < Z.n_elem; ++k) {
        Z(k) = f(xs(k / ys.n_elem), ys(k % ys.n_elem));
    }
    return Z;
}

std::pair<double, double> range_around(const arma::vec& values, double margin) {
    const double width = arma::range(values);
    const double room = width > 0 ? margin * width : std::max(1.0, std::abs(values(0)) / 10);
    return {values.min() - room, values.max() + room};
}

arma::vec round_steps(double least, double most) {
    const arma::vec decades =
        arma::exp10(arma::regspace(std::floor(std::log10(least)), std::ceil(std::log10(most))));
    const arma::vec steps = arma::kron(decades, arma::vec{1, 2, 5});
    return steps(arma::find(steps > 0.999 * least && steps < 1.001 * most));
}

void add_boundary(Panel& panel, const arma::vec& beta, Text label, Style style) {
    const auto [left, right] = panel.x.range.value_or(std::pair(0.0, 1.0));
    const arma::vec ends{left, right};
    panel.line(ends, -(beta(0) * ends + beta(2)) / beta(1), std::move(label), style);
}

} // namespace melon
