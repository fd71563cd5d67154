#pragma once

#include <melon/harness/check.hpp>
#include <melon/optimise/objective.hpp>

#include <armadillo>

#include <functional>
#include <string_view>

namespace melon::verify {

/// A polynomial's Taylor remainder is zero once it is expanded to its own degree.
enum class Shape { linear, quadratic, general };

/// Where to check: at three seeded normal points about `centre` (the origin if left out).
struct Probing {
    Shape shape = Shape::general;
    arma::vec centre = {};
};

/// The gradient, and the Hessian if there is one, match extrapolated differences, and the Taylor
/// remainders have slopes 2 and 3. Attaches the figure of the worst point.
void expect_derivatives(const Objective& objective, arma::uword dimension,
                        const Probing& probing = {}, Place place = Place::current());

/// The numerical gradient at `point` is nothing beside the gradient a tenth of its length away.
void expect_stationary(std::string_view what, const std::function<double(const arma::vec&)>& value,
                       const arma::vec& point, Place place = Place::current());

} // namespace melon::verify
