#include <melon/linear_regression/gradient_descent.hpp>
#include <melon/logistic_regression/bfgs.hpp>
#include <melon/logistic_regression/comparison.hpp>
#include <melon/logistic_regression/newton.hpp>

#include <algorithm>

namespace melon::logistic_regression {

/// ### The three side by side (三种方法的比较)
///
/// We compare gradient descent, Newton's method and [BFGS](#bfgs), which estimates $\mathbf H^{-1}$ by a matrix
/// $\mathbf B$ that it builds from gradients. All three use the same loop and the same line search. We say that
/// a method has arrived when its loss is within $10^{-10}$ of the least.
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
/// vector, and two outer products. Newton's method adds $mn^2/2$ for the Hessian, of which only half is needed
/// as it is symmetric, and $n^3/6$ to factor it.
double work_per_step(Method method, double m, double n) {
    const double for_gradient = 2 * m * n;
    if (method == Method::gradient_descent) {
        return for_gradient;
    }
    return for_gradient + (method == Method::bfgs ? 4 * n * n : (m * n * n / 2) + (n * n * n / 6));
}

/// Divide $mn^2/2$ by $2mn$: the Hessian costs about as much as $n/4$ gradients. So if $d$ is large enough,
/// many cheap steps take less time than a few expensive ones. To find that $d$ we generate random tables. In
/// them each feature tends to rise and fall with the one before, with a correlation (相关系数) of 0.6. The labels
/// are chosen at random, with the model's own probabilities.
///
/// @output cost
///
/// @figure cost

} // namespace melon::logistic_regression
