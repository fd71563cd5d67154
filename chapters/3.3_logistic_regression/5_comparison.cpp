#include <melon/linear_regression/gradient_descent.hpp>
#include <melon/logistic_regression/bfgs.hpp>
#include <melon/logistic_regression/comparison.hpp>
#include <melon/logistic_regression/newton.hpp>

#include <algorithm>

namespace melon::logistic_regression {

/// ### The three side by side (三种方法的比较)
///
/// One loop and one line search serve all three. We say that a method has arrived when its loss is within
/// $10^{-10}$ of the least.
Direction direction_of(Method method, const Objective& objective) {
    if (method == Method::gradient_descent) {
        return linear_regression::steepest_descent;
    }
    return method == Method::bfgs ? bfgs_direction() : newton_direction(objective);
}

Path path_of(Method method, const arma::mat& X, const arma::vec& y, DescentOptions options) {
    Path path;
    options.on_step = [&](const Iterate& at) { path.push_back(at); };
    argmin(X, y, direction_of(method, printed_loss(X, y)), options);
    return path;
}

std::size_t steps_to_arrive(const Path& path, double best) {
    const auto arrived = [&](const Iterate& at) { return at.value - best < 1e-10; };
    return static_cast<std::size_t>(std::ranges::find_if(path, arrived) - path.begin());
}

/// @output three-methods
///
/// @figure paths
///
/// @figure convergence
///
/// Newton's method takes the fewest steps, but they are the most expensive. With $n = d + 1$ coefficients, a
/// gradient takes $mn$ multiplications for the scores and $mn$ for
/// $\mathbf X^\top (\boldsymbol y - \boldsymbol p)$. BFGS adds $4n^2$: two products of $\mathbf B$ with a
/// vector, and two outer products. Newton's method adds $mn^2/2$ for one triangle of the Hessian, and $n^3/6$
/// to factor it.
double work_per_step(Method method, double m, double n) {
    const double for_gradient = 2 * m * n;
    if (method == Method::gradient_descent) {
        return for_gradient;
    }
    return for_gradient + (method == Method::bfgs ? 4 * n * n : (m * n * n / 2) + (n * n * n / 6));
}

/// So a Newton step costs about $n/4$ gradients, and as $d$ grows there comes a point where many cheap steps
/// beat a few expensive ones. To find it we make up tables in which each feature has a correlation of 0.6
/// with the one before, and draw their labels from the model itself.
///
/// @output cost
///
/// @figure cost

} // namespace melon::logistic_regression
