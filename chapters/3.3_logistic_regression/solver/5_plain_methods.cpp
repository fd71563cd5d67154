#include <melon/base/limits.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/typical.hpp>
#include <melon/logistic_regression/solver/by_method.hpp>
#include <melon/logistic_regression/solver/problem.hpp>

#include <cmath>

namespace melon::logistic_regression {

/// ## The plain methods on a real table (在真实数据上使用三种方法)
///
/// `--method` runs gradient descent, BFGS or Newton's method as [derived](3.3.md), on the loss that cannot
/// overflow. Unlike Newton's, the first two do depend on the coordinates: a column in grams beside one
/// in tonnes makes $\lambda_{\max} / \lambda_{\min}$ huge. So they work on centred features, scaled to give
/// the Hessian at zero, $\frac14 X^\top X$ plus the ridge, a unit diagonal. A fixed learning rate is the
/// exception. It is there to be compared with the reader's own code, so it keeps the table's units.
///
/// None of the three can tell a minimiser from a loss that has merely gone flat. So the default solver
/// gives the verdict on separation, and a method has converged only if it has come to rest at the default's
/// scores. On separated classes, where any stopping point is arbitrary, the proven boundary stands
/// unless the reader has chosen the steps.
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
    const bool there = arma::all(arma::abs(fit.scores(design).as_col() - right) <
                                 1e-6 * (1 + arma::abs(right)) + rounding);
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

} // namespace melon::logistic_regression
