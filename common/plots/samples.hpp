#pragma once

#include <melon/evaluation/prediction.hpp>
#include <melon/plots/axes.hpp>
#include <melon/plots/plane.hpp>

#include <cstdint>

namespace melon {

/// A few whole numbers that many rows share; for an attribute, text too.
bool is_coarse(const arma::vec& values);
bool is_coarse(const Dataset& data, arma::uword attribute);
/// Each moved a little, so that equal values do not hide each other.
arma::vec spread_out(const arma::vec& values, std::uint64_t stream = 0);
/// The attribute's values, spread out if they are coarse.
arma::vec drawn_values(const Dataset& data, arma::uword attribute);

/// For the notes of a figure that draws the rows on these attributes: which rows, and how.
Text about_rows(const Dataset& data, const arma::uvec& attributes = {});
Text about_spread();
Text about_separated(arma::uword rows);

/// Adds the rows to the panel at these coordinates, class k as series k.
void add_classes(Panel& panel, const Dataset& data, const arma::vec& x, const arma::vec& y);

/// Labelled axes, and a row (x, y) for each sample. With one attribute, each class has a strip.
Panel axes_for(const Dataset& data, Plane plane);
arma::mat places_on(const Dataset& data, Plane plane);

/// The samples by class, on labelled axes.
Panel class_scatter(const Dataset& data, Plane plane);

/// The samples at `x` along an axis, with a strip for each class.
Panel class_strips(const Dataset& data, Axis axis, const arma::vec& x);

/// A row (x, y) for each node of a grid, in the order of the elements of Panel::regions' matrix.
arma::mat grid_nodes(const arma::vec& xs, const arma::vec& ys);

/// The samples over the regions that a classifier gives each class, its mistakes ringed. Attributes
/// outside the plane are held at typical values.
Panel decision_map(const Dataset& data, Plane plane, const Predictor& predict);

/// What a picture must know of a two-class model, beyond its predictions.
struct Boundary {
    double threshold = 0.5;    ///< on the positive class's probability
    arma::uvec separated = {}; ///< the rows whose scores are arbitrary
};

/// The map, if the plane holds every attribute or was asked for. Otherwise the rows by their log odds,
/// or where there are none, by their true and their predicted class. `fitted` is of the same rows.
Figure decision_figure(const Dataset& data, Plane plane, const Predictor& predict,
                       const Prediction& fitted, const Boundary& boundary = {});

/// A numeric target along the plane's first attribute, with the model's curve, if there is no other
/// attribute or the plane was asked for. Otherwise the target against its prediction.
Figure fit_figure(const Dataset& data, Plane plane, const Predictor& predict,
                  const Prediction& fitted);

} // namespace melon
