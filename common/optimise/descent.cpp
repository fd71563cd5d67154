#include <melon/base/input_error.hpp>
#include <melon/base/progress.hpp>
#include <melon/optimise/descent.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace melon {
namespace {

constexpr std::size_t usual_step_limit = 10'000;

/// Values that differ by less than this share may differ by rounding alone.
constexpr double value_resolution = 1e-12;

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

struct Search {
    std::optional<Iterate> found;
    double ideal_length = 1; ///< of the step just taken, in hindsight
    bool turned = false;     ///< whether the slope was seen to flatten
};

/// Wolfe's conditions: the value falls, and the slope flattens. Near the minimum rounding hides
/// the fall long before it hides the slope, so there the slope alone decides (Hager and Zhang).
Search search_line(const Objective& objective, const Iterate& from, const arma::vec& direction,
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
            return {std::move(trial), secant_root({}, probe), true};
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
    return {.found = {}, .turned = too_long.slope < 0};
}

/// Newton's method and BFGS aim at a length of 1. Where that was far off, as it is for gradient
/// descent, the length that would have been ideal last time is tried (Barzilai and Borwein).
double first_length(double ideal_length) {
    return ideal_length > 1.0 / 3 && ideal_length < 3 ? 1 : ideal_length;
}

/// Watches the iterates for the moment when neither the value nor the gradient improves any more.
class Watch {
public:
    explicit Watch(const Iterate& start)
        : start_value_(start.value), steepest_(arma::abs(start.gradient)),
          flattest_(arma::norm(start.gradient, "inf")) {}

    bool at_rest(const Iterate& before, const Iterate& now) {
        steepest_ = arma::max(steepest_, arma::abs(now.gradient));
        if (const double slope = arma::norm(now.gradient, "inf"); slope < flattest_ / 2) {
            flattest_ = slope;
            last_gain_ = now.step;
        } else if (visible(before.value, now.value)) {
            last_gain_ = now.step;
        }
        // A method that took long to get here, or is not there yet, needs longer to show a gain.
        const std::size_t patience =
            (flattest_ < 1e-12 * steepest_.max() ? 2 : 20) + (last_gain_ / 8);
        return now.step - last_gain_ >= patience ||
               arma::approx_equal(before.point, now.point, "reldiff", 1e-14);
    }

    /// Coordinates in small units hide in the gradient's norm. So the coordinate whose slope has
    /// shrunk least is searched alone: at a minimum that gains nothing.
    Stop verdict(const Objective& objective, const Iterate& last) const {
        const arma::vec left =
            arma::abs(last.gradient) / (steepest_ + std::numeric_limits<double>::min());
        if (arma::all(left < 1e-8)) {
            return Stop::converged;
        }
        arma::vec axis(left.n_elem);
        axis(left.index_max()) = -last.gradient(left.index_max());
        const Search search = search_line(objective, last, axis, 1);
        const bool gains = search.found && visible(last.value, search.found->value);
        return search.turned && !gains ? Stop::converged : Stop::stalled;
    }

    bool above_start(const Iterate& now) const {
        return now.value > start_value_ && visible(start_value_, now.value);
    }

private:
    /// The second term is the rounding left in a sum of squares whose minimum is zero.
    bool visible(double before, double after) const {
        return std::abs(before - after) >
               (value_resolution * std::abs(before)) + (1e-28 * std::abs(start_value_));
    }

    double start_value_;
    arma::vec steepest_; ///< each coordinate's largest slope so far
    double flattest_;    ///< the gradient's norm when it last halved
    std::size_t last_gain_ = 0;
};

} // namespace

Descent descend(const Objective& objective, arma::uword dimension, const Direction& direction,
                const DescentOptions& options) {
    Iterate now = iterate_at(objective, options.start.value_or(arma::vec(dimension)), 0);
    if (!in_range(now)) {
        throw InputError("The objective overflows at the starting point. Start nearer to zero.");
    }
    const auto announce = options.on_step ? options.on_step : [](const Iterate&) {};
    announce(now);

    Watch watch(now);
    Progress progress("descending", 0);
    const bool fixed = options.learning_rate.has_value();
    double length = options.learning_rate.value_or(1);
    while (arma::any(now.gradient)) {
        if (now.step >= options.max_steps.value_or(usual_step_limit)) {
            return {now, watch.above_start(now) ? Stop::diverged : Stop::step_limit};
        }
        std::optional<Iterate> next;
        if (fixed) {
            next = iterate_at(objective, now.point + length * direction(now), now.step + 1);
        } else {
            Search search = search_line(objective, now, direction(now), length);
            next = std::move(search.found);
            length = first_length(search.ideal_length);
        }
        if (!next) {
            return {now, watch.verdict(objective, now)};
        }
        if (!in_range(*next)) {
            return {now, Stop::diverged};
        }
        const bool at_rest = watch.at_rest(now, *next);
        now = std::move(*next);
        announce(now);
        progress.advance();
        if (at_rest) {
            return {now, watch.above_start(now) ? Stop::diverged : watch.verdict(objective, now)};
        }
    }
    return {now, Stop::converged};
}

} // namespace melon
