#include <melon/program/marking/causes.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

/// How near a retraced iteration must come, as a share of the answer's distance from the right one.
constexpr double nearness = 0.1;

struct Curvature {
    arma::vec values;
    arma::mat vectors;
};

std::optional<Curvature> curvature_at(const Objective& f, const arma::vec& x) {
    const arma::mat H = arma::symmatu(f.hessian(x));
    Curvature c;
    if (!H.is_finite() || !arma::eig_sym(c.values, c.vectors, H) || c.values.max() <= 0) {
        return std::nullopt;
    }
    c.values = arma::clamp(c.values, 1e-15 * c.values.max(), arma::datum::inf);
    return c;
}

/// Where gradient descent at a small rate leads from x, when rate × steps is t. It is exact for a
/// quadratic, and for an endless t it is Newton's step.
arma::vec flowed(const Objective& f, const arma::vec& x, const Curvature& c, double t) {
    return x +
           c.vectors * (arma::expm1(-t * c.values) / c.values % (c.vectors.t() * f.gradient(x)));
}

/// Whether descent from x passes the answer, at the moment when it has come down as far.
bool descent_passes(const arma::vec& typed, const Marking& marking, arma::vec x) {
    const Objective& f = marking.objective;
    const double height = f.value(typed);
    const double allowed =
        nearness * std::min(arma::norm(typed - marking.right), arma::norm(typed - x));
    double t = 0;
    for (int stretch = 0; stretch < 200 && f.value(x) > height; ++stretch) {
        const std::optional<Curvature> c = curvature_at(f, x);
        if (!c) {
            break;
        }
        t = t > 0 ? 1.3 * t : 0.1 / c->values.max();
        const arma::vec step = flowed(f, x, *c, t) - x;
        if (f.value(x + step) <= height) {
            const double share =
                std::clamp(arma::dot(typed - x, step) / arma::dot(step, step), 0.0, 2.0);
            return arma::norm(x + share * step - typed) < allowed;
        }
        x += step;
    }
    return false;
}

std::optional<std::size_t> newton_steps_to(const arma::vec& typed, const Marking& marking) {
    arma::vec x(typed.n_elem);
    for (std::size_t steps = 1; steps <= 8; ++steps) {
        const std::optional<Curvature> c = curvature_at(marking.objective, x);
        if (!c) {
            break;
        }
        x = flowed(marking.objective, x, *c, arma::datum::inf);
        if (arma::norm(x - typed) < nearness * arma::norm(typed - marking.right)) {
            return steps;
        }
    }
    return std::nullopt;
}

/// The rate at which a second step of gradient descent would undo the first, if there is one.
std::optional<double> bouncing_rate(const arma::vec& typed, const Marking& marking) {
    const Objective& f = marking.objective;
    const std::optional<Curvature> c = curvature_at(f, marking.right);
    if (!c || typed.n_elem < 2) {
        return std::nullopt;
    }
    const arma::vec g = f.gradient(typed);
    const auto both = [&](double rate) -> arma::vec { return g + f.gradient(typed - rate * g); };
    double low = 1 / c->values.max();
    double high = 100 * low;
    while (high > 1.00001 * low) {
        const double middle = std::sqrt(low * high);
        (arma::dot(g, both(middle)) > 0 ? low : high) = middle;
    }
    // What is left of the two gradients, as the distance that it would still carry the answer.
    const double drift = arma::norm(c->vectors.t() * both(low) / c->values) / 2;
    return drift < nearness * arma::norm(typed - marking.right) ? std::optional(low) : std::nullopt;
}

/// Uphill from zero, and either vastly too large, or out where the objective has lost its curvature.
bool ran_away(const arma::vec& typed, const Marking& marking) {
    const Objective& f = marking.objective;
    const double size = arma::norm(typed) / arma::norm(marking.right);
    if (size < 2 || f.value(typed) <= f.value(arma::vec(typed.n_elem))) {
        return false;
    }
    return size > 100 || (f.hessian && arma::trace(f.hessian(typed)) <
                                           0.9 * arma::trace(f.hessian(marking.right)));
}

} // namespace

std::optional<std::string> fault_of_iteration(const arma::vec& typed, const Marking& marking) {
    constexpr arma::uword most_coefficients = 200; // each step retraced costs their cube
    const Objective& f = marking.objective;
    const arma::vec zero(typed.n_elem);
    const double height = f.value(typed);
    if (height < f.value(marking.right)) {
        return fmt::format("it took more steps: where {} has no minimiser, it falls for ever",
                           marking.name);
    }
    const bool retrace = f.hessian && typed.n_elem <= most_coefficients && std::isfinite(height);
    for (const double start : {0.0, 1.0}) {
        if (retrace && descent_passes(typed, marking, zero + start)) {
            return fmt::format("it took too few steps: gradient descent from {} passes here on its "
                               "way to melon's answer",
                               start == 0 ? "zero" : "all ones");
        }
    }
    if (const auto steps = retrace ? newton_steps_to(typed, marking) : std::nullopt) {
        return fmt::format("it took too few steps: Newton's method is here after {} from zero",
                           counted(*steps, "step"));
    }
    if (const auto rate = retrace ? bouncing_rate(typed, marking) : std::nullopt) {
        return fmt::format(
            "the iteration diverged: at a learning rate of {} or more on the sum ({}), "
            "the steps jump from here across the valley and back. Lower the rate",
            shown(*rate, 2), marking.equation);
    }
    if (ran_away(typed, marking)) {
        return fmt::format(
            "the iteration diverged: the numbers have run far past the answer, and {} "
            "is higher than at zero. Lower the learning rate, or start at zero",
            marking.name);
    }
    return std::nullopt;
}

} // namespace melon
