#pragma once

#include <melon/figure/figure.hpp>
#include <melon/optimise/descent.hpp>
#include <melon/table/dataset.hpp>

#include <vector>

namespace melon {

/// Each weight times its feature's standard deviation; the largest twenty if there are more. With a
/// single feature or with powers, a curve of what each attribute adds instead; the largest four.
/// The `arbitrary` features are left out, or marked if nothing else is there to draw.
Figure weights_figure(const Dataset& data, const arma::vec& weights,
                      const arma::uvec& arbitrary = {});

/// `rows` says which were counted: "the 30 held-out rows".
Figure confusion_figure(const Dataset& data, const arma::mat& confusion, const Text& rows);

/// Where an iteration should end.
struct Goal {
    arma::vec point;
    double value = 0;
    /// If any coordinate is, there is no minimum to draw.
    arma::uvec arbitrary = {};
};

/// The objective's value at each step, beside the path over the objective's contours in the two
/// coordinates that moved most. `coordinates` names them all.
Figure path_figure(const Objective& objective, const std::vector<Iterate>& path, const Goal& goal,
                   const Text& objective_name, std::vector<Text> coordinates);

} // namespace melon
