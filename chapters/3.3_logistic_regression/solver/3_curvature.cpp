#include <melon/base/input_error.hpp>
#include <melon/linalg/triangle.hpp>
#include <melon/logistic_regression/solver/curvature.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace melon::logistic_regression {

/// ## The default solver: optional reading (默认解法，选读) {#logistic-solver}
///
/// The default solver is Newton's method, (3.29), on the loss that cannot overflow. What follows
/// makes it quick on large tables and safe on awkward ones, and none of it changes the answer. A
/// reader of the book can go on to the [summary](#logistic-summary).
///
/// ### Getting the most from a Hessian (少算海森矩阵)
///
/// **No inverse.** Cholesky's factor $H = R^\top R$ turns $H\delta = -g$ into two triangular
/// systems. If rounding has made $H$ singular, we raise its diagonal by a trifle. Any positive
/// definite matrix gives a direction downhill, so this changes the path and not where it ends.
arma::mat hessian_root(const arma::mat& H) {
    if (!H.is_finite()) {
        throw InputError("The features must be finite, and at most 1e100 in size.");
    }
    arma::vec diagonal = H.diag();
    diagonal.replace(0, 1);
    arma::mat R;
    for (double trifle = 0;; trifle = std::max(100 * trifle, 1e-14)) {
        R = arma::symmatu(H);
        R.diag() = (1 + trifle) * diagonal;
        if (arma::chol(R, R) && arma::all(arma::square(R.diag()) >= 1e-14 * diagonal)) {
            return R;
        }
    }
}

/// **Few Hessians.** A gradient costs about $md$ operations and a Hessian $md^2$, so an old Hessian
/// is worth keeping. BFGS tells how to bring it up to date from the steps $s$ taken since and the
/// changes $v$ in the gradient. Applying its update to a vector $g$, from right to left, needs only
/// the previous estimate applied to another vector, so no matrix is ever formed:
///
/// $$B' g = r + s\,(\alpha - \rho\, v^\top r), \qquad r = B\,(g - \alpha v), \qquad
/// \alpha = \rho\, s^\top g.$$
///
/// The recursion ends at the old $H^{-1}$, scaled to match the curvature along the latest step.
namespace {

arma::vec apply_updates(const arma::mat& R, double scale, std::span<const Secant> secants,
                        const arma::vec& g) {
    if (secants.empty()) {
        return scale * back_substitute(R, forward_substitute(R, g));
    }
    const auto& [s, v] = secants.back();
    const double rho = 1 / arma::dot(v, s);
    const double alpha = rho * arma::dot(s, g);
    const arma::vec r = apply_updates(R, scale, secants.first(secants.size() - 1), g - alpha * v);
    return r + s * (alpha - (rho * arma::dot(v, r)));
}

} // namespace

arma::vec estimated_step(const arma::mat& R, const std::vector<Secant>& secants,
                         const arma::vec& g) {
    double scale = 1;
    if (!secants.empty()) {
        const auto& [s, v] = secants.back();
        scale = arma::dot(s, v) / arma::accu(arma::square(forward_substitute(R, v)));
    }
    return -apply_updates(R, scale, secants, g);
}

/// **When to pay for a new Hessian.** Only when the old one has used up as many passes as a new one
/// costs, and at its rate of progress would need as many again. So we never spend much more than
/// the better choice would have.
/// @fold The rule
bool hessian_is_due(const std::vector<double>& errors, const IterationPlan& plan) {
    const auto passes = static_cast<double>(errors.size());
    const double rate = std::pow(errors.back() / errors.front(), 1 / std::max(passes - 1, 1.0));
    const double next_error = errors.back() * (passes > 1 ? rate : errors.back());
    // A last Hessian that comes too soon is paid for twice, so a dear one waits until it is surer.
    if (plan.final_hessian &&
        std::min(errors.back(), plan.hessian_cost * next_error) <= plan.tolerance) {
        return true;
    }
    return passes + 0.5 > plan.hessian_cost &&
           next_error * std::pow(rate, plan.hessian_cost) > plan.tolerance;
}
/// @unfold

} // namespace melon::logistic_regression
