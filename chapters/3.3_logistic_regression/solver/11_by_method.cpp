#include <melon/base/limits.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/typical.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/logistic_regression/solver/basis.hpp>
#include <melon/logistic_regression/solver/by_method.hpp>
#include <melon/logistic_regression/solver/problem.hpp>

#include <cmath>
#include <memory>

namespace melon::logistic_regression {
namespace {

// The loss as a function of unit % γ. The value and the gradient at one point share a pass.
Objective objective_of(const Problem& problem, const arma::vec& unit) {
    const auto last = std::make_shared<std::pair<arma::vec, Expansion>>();
    const auto at = [=](const arma::vec& point) -> const Expansion& {
        if (!arma::approx_equal(point, last->first, "absdiff", 0)) {
            *last = {point, problem.expand(point / unit, false)};
        }
        return last->second;
    };
    return {
        .value = [=](const arma::vec& point) { return at(point).value; },
        .gradient = [=](const arma::vec& point) -> arma::vec { return at(point).gradient / unit; },
        .hessian = [=](const arma::vec& point) -> arma::mat {
            return arma::symmatu(problem.expand(point / unit, true).hessian) / (unit * unit.t());
        }};
}

} // namespace

Objective stable_loss(const Design& design, const arma::vec& y, double ridge) {
    const arma::uword d = design.n_features();
    return objective_of(Problem({design, 2 * y - 1}, ridge * arma::ones(d), arma::vec(d)),
                        arma::ones(d + 1));
}

/// ### The plain methods on a real table (在真实数据上使用三种方法)
///
/// `--method` runs gradient descent, BFGS or Newton's method as derived above, on the loss that cannot
/// overflow. Unlike Newton's, the first two do depend on the coordinates: a column in grams beside one
/// in tonnes makes $\lambda_{\max} / \lambda_{\min}$ huge. So they work on centred features, scaled to give
/// the Hessian at zero, $\frac14 X^\top X$ plus the ridge, a unit diagonal. A fixed learning rate is the
/// exception. It is there to be compared with the reader's own code, so it keeps the table's units.
namespace {

/// @fold Descent in either units
// Gradient descent with a guess at its rate, for the line search to try first: the last step s as a
// multiple of the change v that it made in the gradient (Barzilai and Borwein).
Direction gradient_with_guessed_rate() {
    return [before = Iterate(), rate = 1.0](const Iterate& now) mutable -> arma::vec {
        if (now.step > 0) {
            const arma::vec s = now.point - before.point;
            const arma::vec v = now.gradient - before.gradient;
            const double guess = arma::dot(s, v) / arma::dot(v, v);
            rate = std::isnormal(guess) ? std::abs(guess) : rate;
        }
        before = now;
        return -rate * now.gradient;
    };
}

Descent descend_standardised(Method method, const Design& design, const arma::vec& y, double ridge,
                             DescentOptions options) {
    const arma::uword d = design.n_features();
    const double m = design.total_weight();
    const Spread columns = spread(design);
    arma::vec unit =
        arma::sqrt(arma::join_cols(m / 4 * arma::square(columns.sd) + ridge, arma::vec{m / 4}));
    unit.replace(0, 1);
    const Problem problem({design, 2 * y - 1}, ridge * arma::ones(d), columns.mean);

    const auto in_own_units = [&](Iterate at) {
        at.point = problem.coordinates().beta(at.point / unit);
        at.gradient %= unit;
        at.gradient.head(d) += columns.mean * at.gradient(d);
        return at;
    };
    if (options.start) {
        options.start = unit % problem.coordinates().gamma(*options.start);
    }
    if (options.on_step) {
        options.on_step = [&, show = options.on_step](const Iterate& at) {
            show(in_own_units(at));
        };
    }
    const Objective objective = objective_of(problem, unit);
    const Direction direction = method == Method::gradient_descent
                                    ? gradient_with_guessed_rate()
                                    : direction_of(method, objective);
    const Descent descent = descend(objective, d + 1, direction, options);
    return {in_own_units(descent.last), descent.stop};
}

Descent descend_plainly(Method method, const Design& design, const arma::vec& y, double ridge,
                        const DescentOptions& options) {
    const Objective objective = stable_loss(design, y, ridge);
    return descend(objective, design.n_features() + 1, direction_of(method, objective), options);
}

Descent descend_by(Method method, const Design& design, const arma::vec& y, double ridge,
                   const DescentOptions& options) {
    return options.learning_rate ? descend_plainly(method, design, y, ridge, options)
                                 : descend_standardised(method, design, y, ridge, options);
}

// Along a dependence the loss is flat but for rounding, which a long step would fit.
Descent descend_on_basis(Method method, const Design& design, const arma::vec& y,
                         DescentOptions options) {
    const Basis basis = find_basis(design, arma::vec(design.n_features()));
    const Objective whole = stable_loss(design, y, 0);
    const auto completed = [&](Iterate at) {
        at.point = basis.completed(at.point);
        at.gradient = whole.gradient(at.point);
        return at;
    };
    if (options.start) {
        options.start = basis.reduced(*options.start);
    }
    if (options.on_step) {
        options.on_step = [&, show = options.on_step](const Iterate& at) { show(completed(at)); };
    }
    const Descent descent =
        descend_by(method, design.with_features(basis.factor.independent), y, 0, options);
    return {completed(descent.last), descent.stop};
}
/// @unfold

} // namespace

/// None of the three can tell a minimiser from a loss that has merely gone flat. So the default solver
/// gives the verdict on separation, and a method has converged only if it has come to rest at the default's
/// scores. On separated classes, where any stopping point is arbitrary, the proven boundary stands
/// unless the reader has chosen the steps.
/// @fold Judging where a method stopped
MethodFit fit_by(Method method, const Design& design, const arma::vec& y, double ridge,
                 const Fit& best, DescentOptions options) {
    const SerialBlas serial_blas;
    const arma::uword d = design.n_features();
    if (method != Method::gradient_descent) {
        limits::require_memory(5 * std::pow(static_cast<double>(d), 2), "the Hessian");
    }
    const bool separated = best.separation != Separation::none;
    const bool steered = options.max_steps || options.learning_rate;
    if (!options.max_steps && (separated || method == Method::newton)) {
        options.max_steps = separated ? 30 : 500;
    }
    const bool as_typed = options.learning_rate && method == Method::gradient_descent;
    const Descent descent = best.entangled.is_empty() || ridge > 0 || as_typed
                                ? descend_by(method, design, y, ridge, options)
                                : descend_on_basis(method, design, y, options);

    MethodFit result{best, descent.stop};
    Fit& fit = result.fit;
    fit.iterations = descent.last.step;
    if (separated && !steered) {
        return result;
    }
    fit.set_beta(descent.last.point);
    fit.loss = Rows{design, 2 * y - 1}.loss(fit.beta());
    const arma::vec right = best.scores(design);
    const double rounding = // of weights that meet a large offset
        8 * arma::datum::eps *
        arma::dot(arma::abs(best.weights), arma::abs(typical_values(design)));
    const bool there =
        arma::all(arma::abs(fit.scores(design) - right) < 1e-6 * (1 + arma::abs(right)) + rounding);
    if (descent.stop == Stop::converged || descent.stop == Stop::stalled) {
        result.stop = there && !separated ? Stop::converged : Stop::stalled;
    }
    fit.converged = result.stop == Stop::converged;
    if (!fit.converged) {
        fit.standard_errors.reset();
    } else if (as_typed && !fit.entangled.is_empty()) {
        const Basis basis = find_basis(design, arma::vec(d));
        fit.set_beta(basis.completed(basis.reduced(fit.beta())));
    }
    return result;
}
/// @unfold

} // namespace melon::logistic_regression
