#pragma once

#include <melon/evaluation/prediction.hpp>
#include <melon/plots/axes.hpp>
#include <melon/plots/plane.hpp>

namespace melon {

/// Adds the rows to the panel at these coordinates, class k as series k.
void add_classes(Panel& panel, const Dataset& data, const arma::vec& x, const arma::vec& y);

/// The samples by class, on labelled axes.
Panel class_scatter(const Dataset& data, Plane plane);

/// The samples at `x` along an axis, with a strip for each class.
Panel class_strips(const Dataset& data, Axis axis, const arma::vec& x);

/// A row (x, y) for each node of a grid, in the order of the elements of Panel::regions' matrix.
arma::mat grid_nodes(const arma::vec& xs, const arma::vec& ys);

/// The samples over the regions that a classifier gives each class, its mistakes ringed. Attributes
/// outside the plane are held at typical values; decision_figure's caption says so.
Panel decision_map(const Dataset& data, Plane plane, const Predictor& predict);
Figure decision_figure(const Dataset& data, Plane plane, const Predictor& predict);

/// A numeric target against one attribute, with the model's curve at typical values of the others.
Figure fit_figure(const Dataset& data, arma::uword attribute, const Predictor& predict);

} // namespace melon
