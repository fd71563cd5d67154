#include <melon/base/input_error.hpp>
#include <melon/base/progress.hpp>
#include <melon/optimise/descent.hpp>
#include <melon/optimise/line_search.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace melon {
namespace {

constexpr std::size_t usual_step_limit = 10'000;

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
        const LineSearch search = search_line(objective, last, axis, 1);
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
            LineSearch search = search_line(objective, now, direction(now), length);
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
