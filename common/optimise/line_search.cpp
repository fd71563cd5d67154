#include <melon/optimise/line_search.hpp>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

/// A step length that has been tried, and the slope there as a multiple of the slope at the start:
/// 1 at the start, 0 at the minimum along the line, negative beyond it.
struct Probe {
    double length = 0;
    double slope = 1;
};

/// Where the slope would vanish if it changed linearly.
double secant_root(Probe a, Probe b) {
    return a.length + ((b.length - a.length) * a.slope / (a.slope - b.slope));
}

/// The next length to try, between one that is too short and one that is too long. `reach` grows
/// with every failure, so that a length wrong by 1e100 takes a few tries and not hundreds.
double next_length(Probe too_short, Probe too_long, double reach) {
    if (std::isinf(too_long.length)) {
        const double root = secant_root({}, too_short);
        const double furthest = too_short.length * reach;
        return root > too_short.length ? std::min(root, furthest) : furthest;
    }
    if (too_short.length == 0 && reach > 100) {
        return too_long.length / reach;
    }
    if (too_short.length > 0 && too_long.length > 10 * too_short.length) {
        return std::sqrt(too_short.length) * std::sqrt(too_long.length);
    }
    const double width = too_long.length - too_short.length;
    const double root = too_long.slope < 0 ? secant_root(too_short, too_long) : too_short.length;
    return std::clamp(root, too_short.length + (0.1 * width), too_long.length - (0.1 * width));
}

} // namespace

Iterate iterate_at(const Objective& objective, arma::vec point, std::size_t step) {
    Iterate at{.step = step, .point = std::move(point), .value = arma::datum::inf, .gradient = {}};
    if (at.point.is_finite()) {
        at.value = objective.value(at.point);
    }
    if (std::isfinite(at.value)) {
        at.gradient = objective.gradient(at.point);
    }
    return at;
}

bool in_range(const Iterate& at) {
    return std::isfinite(at.value) && at.gradient.is_finite();
}

/// Wolfe's conditions: the value falls, and the slope flattens. Near the minimum rounding hides
/// the fall long before it hides the slope, so there the slope alone decides (Hager and Zhang).
LineSearch search_line(const Objective& objective, const Iterate& from, const arma::vec& direction,
                       double length) {
    const double size = arma::norm(direction, "inf");
    const arma::vec unit = direction / size; // so that slopes cannot overflow
    const double start_slope = arma::dot(from.gradient, unit);
    const double promise = -start_slope * size;
    const double hidden = value_resolution * std::abs(from.value);
    Probe too_short;
    Probe too_long{arma::datum::inf, 0};
    double reach = 10;
    for (int tries = 0; start_slope < 0 && tries < 60; ++tries) {
        Iterate trial = iterate_at(objective, from.point + length * direction, from.step + 1);
        const bool usable = in_range(trial);
        const Probe probe{length, usable ? arma::dot(trial.gradient, unit) / start_slope : 0};
        const double fall = usable ? from.value - trial.value : -arma::datum::inf;
        const bool low_enough =
            std::abs(fall) > hidden ? fall >= 1e-4 * length * promise : probe.slope >= -0.9;
        if (low_enough && probe.slope <= 0.9) {
            return {std::move(trial), length, secant_root({}, probe), true};
        }
        (low_enough ? too_short : too_long) = probe;
        if (arma::approx_equal(from.point + too_short.length * direction,
                               from.point + too_long.length * direction, "reldiff", 1e-15) &&
            std::isfinite(too_long.length)) {
            break;
        }
        length = next_length(too_short, too_long, reach);
        reach = std::min(reach * reach, 1e32);
    }
    return {.found = {}, .length = too_short.length, .turned = too_long.slope < 0};
}

} // namespace melon
