#include <melon/base/input_error.hpp>
#include <melon/derivatives/checker.hpp>
#include <melon/derivatives/differences.hpp>
#include <melon/design/random.hpp>

#include <fmt/format.h>

#include <cmath>

namespace melon {
namespace {

/// Uncertainties and rounding bounds are estimates; nothing within this factor of one counts.
constexpr double benefit_of_doubt = 100;

/// NaN becomes infinite, so that it is the worst entry of all.
arma::mat gaps_between(const arma::mat& a, const arma::mat& b) {
    arma::mat gaps = arma::abs(a - b);
    gaps.replace(arma::datum::nan, arma::datum::inf);
    return gaps;
}

/// Each entry's error is relative to its own size, so that a wrong small one cannot hide beside a
/// large one. An entry too small for differences to resolve counts as the least that they can.
arma::mat error_units(const arma::mat& numerical, const arma::mat& uncertainty) {
    arma::mat sizes = arma::abs(numerical);
    sizes.replace(arma::datum::nan, 0);
    const double largest = sizes.is_zero() ? 1 : sizes.max();
    return arma::clamp(sizes + uncertainty * (benefit_of_doubt / derivative_tolerance),
                       1e-6 * largest, largest);
}

DerivativeOrder compare(const arma::mat& analytic, const Differences& differences) {
    const auto shaped = [&](const arma::mat& entries) -> arma::mat {
        return arma::reshape(entries, arma::size(analytic));
    };
    DerivativeOrder order;
    order.analytic = analytic;
    order.numerical = shaped(differences.best);
    const arma::mat uncertainty = shaped(differences.uncertainty);
    const arma::mat units = error_units(order.numerical, uncertainty);
    const arma::mat gaps = gaps_between(analytic, order.numerical);
    const arma::mat errors = gaps / units;
    order.worst_entry = errors.index_max();
    order.error = errors(order.worst_entry);
    order.within_uncertainty = arma::all(
        arma::vectorise(gaps <= derivative_tolerance * units + benefit_of_doubt * uncertainty));

    const auto errors_by_step = [&](const arma::cube& estimates) {
        arma::vec by_step(estimates.n_slices);
        for (arma::uword k = 0; k < by_step.n_elem; ++k) {
            by_step(k) = gaps_between(analytic, shaped(estimates.slice(k))).max() / units.max();
        }
        return by_step;
    };
    order.central_errors = errors_by_step(differences.central);
    order.extrapolated_errors = errors_by_step(differences.extrapolated);
    return order;
}

std::optional<double> final_slope(const TaylorRemainder& taylor, const arma::vec& steps) {
    constexpr arma::uword span = 3;
    // The last run of steps that stands clear of rounding.
    for (arma::uword k = steps.n_elem; k-- > span;) {
        const arma::span run(k - span, k);
        if (arma::all(taylor.remainders(run) > taylor.rounding(run))) {
            return std::log(taylor.remainders(k - span) / taylor.remainders(k)) /
                   std::log(steps(k - span) / steps(k));
        }
    }
    return std::nullopt;
}

/// `hessian` is empty for the expansion to first order.
TaylorRemainder expand(const Objective& objective, const arma::vec& point, const arma::vec& steps,
                       const arma::vec& gradient, const arma::mat& hessian) {
    // Both ways along several lines, so that no term of the series vanishes or cancels by chance.
    arma::mat directions = arma::normalise(Random().normal(point.n_elem, 2));
    directions = arma::diagmat(step_scale(point)) * arma::join_rows(directions, -directions);
    const double value = objective.value(point);
    const double size = std::abs(value) + arma::dot(arma::abs(gradient), arma::abs(point));

    TaylorRemainder taylor{arma::vec(steps.n_elem), arma::vec(steps.n_elem),
                           hessian.is_empty() ? 2.0 : 3.0, std::nullopt};
    for (arma::uword k = 0; k < steps.n_elem; ++k) {
        for (arma::uword line = 0; line < directions.n_cols; ++line) {
            const arma::vec move = steps(k) * directions.col(line);
            const double moved = objective.value(point + move);
            const double bend = hessian.is_empty() ? 0 : arma::dot(move, hessian * move) / 2;
            const double remainder = moved - value - arma::dot(gradient, move) - bend;
            const double rounding =
                10 * benefit_of_doubt * arma::datum::eps * (size + std::abs(moved));
            taylor.remainders(k) = std::fmax(taylor.remainders(k), std::abs(remainder));
            taylor.rounding(k) = std::fmax(taylor.rounding(k), rounding);
        }
    }
    taylor.slope = final_slope(taylor, steps);
    return taylor;
}

/// A steeper slope is no fault: the next term of the series may be zero at this point.
bool is_right(const DerivativeOrder& order) {
    const TaylorRemainder& taylor = order.taylor;
    return order.error <= derivative_tolerance &&
           taylor.slope.value_or(taylor.expected_slope) >= taylor.expected_slope - slope_tolerance;
}

std::string fault_of(const DerivativeOrder& order) {
    if (order.error <= derivative_tolerance) {
        return fmt::format("the Taylor remainder has slope {:.2f} instead of {}",
                           order.taylor.slope.value_or(0), order.taylor.expected_slope);
    }
    const arma::uword at = order.worst_entry;
    const arma::uword rows = order.analytic.n_rows;
    return fmt::format("entry {} is {:.10g}, but differences give {:.10g}",
                       order.analytic.is_colvec() ? fmt::format("({})", at)
                                                  : fmt::format("({}, {})", at % rows, at / rows),
                       order.analytic(at), order.numerical(at));
}

std::pair<Verdict, std::string> judge(const DerivativeCheck& check) {
    const bool gradient_is_right = is_right(check.gradient);
    if (gradient_is_right && (!check.hessian || is_right(*check.hessian))) {
        return {
            Verdict::right,
            fmt::format("The {} right, to a relative {:.1e}.",
                        check.hessian ? "gradient and the Hessian are" : "gradient is",
                        std::fmax(check.gradient.error, check.hessian ? check.hessian->error : 0))};
    }
    const DerivativeOrder& faulty = gradient_is_right ? *check.hessian : check.gradient;
    const char* const name = gradient_is_right ? "Hessian" : "gradient";
    if (faulty.error > derivative_tolerance && faulty.within_uncertainty) {
        return {Verdict::undecided,
                fmt::format("Differences cannot judge the {} here: {}. Try another point, away "
                            "from a minimum.",
                            name, fault_of(faulty))};
    }
    return {gradient_is_right ? Verdict::wrong_hessian : Verdict::wrong_gradient,
            fmt::format("The {} is wrong: {}.", name, fault_of(faulty))};
}

void require_shape(const arma::mat& derivative, arma::uword rows, arma::uword columns,
                   std::string_view name) {
    if (derivative.n_rows != rows || derivative.n_cols != columns) {
        throw InputError(fmt::format("the {} is {} × {}: at this point it has to be {} × {}", name,
                                     derivative.n_rows, derivative.n_cols, rows, columns));
    }
}

} // namespace

DerivativeCheck check_derivatives(const Objective& objective, const arma::vec& point) {
    if (!objective.value || !objective.gradient) {
        throw InputError("there is nothing to compare: give the objective a value and a gradient");
    }
    if (point.is_empty() || !point.is_finite() || !std::isfinite(objective.value(point))) {
        throw InputError("the objective has no finite value at this point: choose another");
    }
    const arma::vec gradient = objective.gradient(point);
    require_shape(gradient, point.n_elem, 1, "gradient");

    DerivativeCheck check;
    const Differences differences =
        differentiate([&](const arma::vec& x) { return arma::vec{objective.value(x)}; }, point);
    check.steps = differences.steps;
    check.gradient = compare(gradient, differences);
    check.gradient.taylor = expand(objective, point, check.steps, gradient, {});
    if (objective.hessian) {
        const arma::mat hessian = objective.hessian(point);
        require_shape(hessian, point.n_elem, point.n_elem, "Hessian");
        check.hessian = compare(hessian, differentiate(objective.gradient, point));
        check.hessian->taylor = expand(objective, point, check.steps, gradient, hessian);
    }
    std::tie(check.verdict, check.explanation) = judge(check);
    return check;
}

} // namespace melon
