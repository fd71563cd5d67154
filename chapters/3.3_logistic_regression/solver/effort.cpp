#include <melon/design/random.hpp>
#include <melon/logistic_regression/comparison.hpp>
#include <melon/logistic_regression/likelihood.hpp>

namespace melon::logistic_regression {

Effort effort(Method method, arma::uword m, arma::uword d, std::uint64_t seed) {
    Random random(seed);
    arma::mat X = random.normal(m, d + 1);
    for (arma::uword j = 1; j < d; ++j) {
        X.col(j) = 0.6 * X.col(j - 1) + 0.8 * X.col(j);
    }
    X.col(d).ones();
    const arma::vec planted = arma::normalise(random.normal(d + 1, 1));
    const arma::vec y = arma::conv_to<arma::vec>::from(random.uniform(m, 1) < p1(X, planted));

    const Path path = path_of(method, X, y);
    const std::size_t steps = steps_to_arrive(path, path.back().value);
    const double each = work_per_step(method, static_cast<double>(m), static_cast<double>(d + 1));
    return {steps, static_cast<double>(steps) * each};
}

} // namespace melon::logistic_regression
