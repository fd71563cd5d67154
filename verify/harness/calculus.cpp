#include <melon/derivatives/checker.hpp>
#include <melon/derivatives/differences.hpp>
#include <melon/design/random.hpp>
#include <melon/harness/calculus.hpp>
#include <melon/harness/expect.hpp>
#include <melon/harness/record.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace melon::verify {
namespace {

void expect_order(const std::string& name, const std::string& derived_from,
                  const DerivativeOrder& order, bool exact_expansion, Place place) {
    const Tolerance allowed = tolerance::derivative();
    submit({fmt::format("the {} against differences of the {}", name, derived_from),
            "relative error", order.error, allowed.value, allowed.basis,
            Numbers(order.analytic).shown(order.worst_entry),
            Numbers(order.numerical).shown(order.worst_entry)},
           place);
    if (exact_expansion) {
        expect_at_most("the Taylor remainder after the " + name + ", over its rounding bound",
                       order.taylor.remainders / order.taylor.rounding, 1, place);
    } else {
        expect_within("the slope of the Taylor remainder after the " + name, order.taylor.slope,
                      order.taylor.expected_slope, tolerance::slope(), place);
    }
}

double largest_error(const DerivativeCheck& check) {
    return std::max(check.gradient.error, check.hessian ? check.hessian->error : 0);
}

} // namespace

void expect_derivatives(const Objective& objective, arma::uword dimension, const Probing& probing,
                        Place place) {
    constexpr int points = 3;
    Random random;
    std::optional<DerivativeCheck> worst;
    for (int k = 1; k <= points; ++k) {
        const Context at(fmt::format("random point {}", k));
        arma::vec point = random.normal(dimension, 1);
        if (!probing.centre.is_empty()) {
            point += probing.centre;
        }
        const DerivativeCheck check = check_derivatives(objective, point);
        expect_order("gradient", "function", check.gradient, probing.shape == Shape::linear, place);
        if (check.hessian) {
            expect_order("Hessian", "gradient", *check.hessian, probing.shape != Shape::general,
                         place);
        }
        if (!worst || largest_error(check) > largest_error(*worst)) {
            worst = check;
        }
    }
    if (worst) {
        attach(derivative_figure(*worst));
    }
}

void expect_stationary(std::string_view what, const std::function<double(const arma::vec&)>& value,
                       const arma::vec& point, Place place) {
    const double distance = (point.is_zero() ? 1 : arma::norm(point)) / 10;
    const arma::vec away = distance * arma::normalise(Random().normal(point.n_elem, 1));
    expect_zero(what, numerical_gradient(value, point),
                arma::norm(numerical_gradient(value, point + away), "inf"), tolerance::derivative(),
                place);
}

} // namespace melon::verify
