#include <melon/base/text.hpp>
#include <melon/design/random.hpp>
#include <melon/plots/samples.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon {
namespace {

arma::vec heights_in_strips(const Dataset& data) {
    return spread_out(arma::conv_to<arma::vec>::from(data.labels));
}

} // namespace

arma::vec spread_out(const arma::vec& values, std::uint64_t stream) {
    return values + 0.6 * (Random(default_seed, stream).uniform(values.n_elem, 1) - 0.5);
}

bool is_coarse(const arma::vec& values) {
    const double steps = arma::range(values);
    return arma::all(values == arma::round(values)) && steps > 0 && steps <= 20 &&
           static_cast<double>(values.n_elem) > 10 * steps;
}

bool is_coarse(const Dataset& data, arma::uword attribute) {
    return !data.design.attributes()[attribute].levels.empty() ||
           is_coarse(data.design.values(attribute));
}

arma::vec drawn_values(const Dataset& data, arma::uword attribute) {
    const arma::vec values = data.design.values(attribute);
    return is_coarse(data, attribute) ? spread_out(values, attribute + 1) : values;
}

Text about_spread() {
    return {" Equal values are spread a little.", "取值相同的样本略微错开。"};
}

Text about_rows(const Dataset& data, const arma::uvec& attributes) {
    const arma::uword m = data.design.n_rows();
    Text note{fmt::format("Drawn from {}.", counted(m, "training row")),
              fmt::format("图中的点来自 {} 个训练样本。", fmt::group_digits(m))};
    if (!data.design.row_weights().is_empty()) {
        note = note + Text{" Their weights are not shown.", "图中不体现样本的权重。"};
    }
    if (std::ranges::any_of(attributes, [&](arma::uword a) { return is_coarse(data, a); })) {
        note = note + about_spread();
    }
    return note;
}

void add_classes(Panel& panel, const Dataset& data, const arma::vec& x, const arma::vec& y) {
    // In a legend a bare 0 or 1 says nothing.
    const auto is_digit = [](const std::string& name) {
        return name.size() == 1 && name[0] >= '0' && name[0] <= '9';
    };
    const bool bare = !data.target.empty() && std::ranges::all_of(data.classes, is_digit);
    for (arma::uword k = 0; k < data.classes.size(); ++k) {
        const arma::uvec rows = arma::find(data.labels == k);
        panel.points(x(rows), y(rows),
                     bare ? statement_of(data, k) : name_of(data, data.classes[k]),
                     {static_cast<int>(k)});
    }
}

Panel axes_for(const Dataset& data, Plane plane) {
    return {.x = axis_of(data, plane.across),
            .y = plane.across == plane.up
                     ? axis_of_names(data, name_of(data, data.target), data.classes)
                     : axis_of(data, plane.up)};
}

arma::mat places_on(const Dataset& data, Plane plane) {
    return arma::join_rows(drawn_values(data, plane.across), plane.across == plane.up
                                                                 ? heights_in_strips(data)
                                                                 : drawn_values(data, plane.up));
}

Panel class_scatter(const Dataset& data, Plane plane) {
    Panel panel = axes_for(data, plane);
    const arma::mat at = places_on(data, plane);
    add_classes(panel, data, at.col(0), at.col(1));
    return panel;
}

Panel class_strips(const Dataset& data, Axis axis, const arma::vec& x) {
    Panel panel{.x = std::move(axis),
                .y = axis_of_names(data, name_of(data, data.target), data.classes)};
    add_classes(panel, data, x, heights_in_strips(data));
    return panel;
}

arma::mat grid_nodes(const arma::vec& xs, const arma::vec& ys) {
    return arma::join_rows(arma::repelem(xs, ys.n_elem, 1), arma::repmat(ys, xs.n_elem, 1));
}

} // namespace melon
