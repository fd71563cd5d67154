#pragma once

#include <melon/figure/figure.hpp>
#include <melon/table/dataset.hpp>

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace melon {

/// A column's or a class's name, with its translation if the data set is built in.
Text name_of(const Dataset& data, const std::string& name);

/// "survived = 1"
Text statement_of(const Dataset& data, arma::uword label);

/// An axis for an attribute, with its levels as ticks if it has any.
Axis axis_of(const Dataset& data, arma::uword attribute);

/// An axis with name k at k. The names are those of columns, levels or classes of the data.
Axis axis_of_names(const Dataset& data, Text label, const std::vector<std::string>& names);

/// The axis with its first name on top.
Axis downwards(Axis axis);

/// f at each node of a grid, as Panel::contours takes it.
arma::mat on_grid(const arma::vec& xs, const arma::vec& ys,
                  const std::function<double(double, double)>& f);

/// The range of the values, widened at each end by this share of itself. It is never a single point.
std::pair<double, double> range_around(const arma::vec& values, double margin);

/// Round numbers that are about evenly spaced on a log axis: 0.1, 0.2, 0.5, 1, 2 and so on.
arma::vec round_steps(double least, double most);

/// The line on which w₁x + w₂y + b is zero, for β = (w; b), across a panel whose x has a range.
void add_boundary(Panel& panel, const arma::vec& beta, Text label, Style style);

} // namespace melon
