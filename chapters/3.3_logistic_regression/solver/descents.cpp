#include <melon/design/scaling.hpp>
#include <melon/linalg/gram.hpp>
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
            return problem.expand(point / unit, true).hessian.dense() / (unit * unit.t());
        }};
}

// Gradient descent with an estimate of its rate, for the line search to try first: the last step s as a
// multiple of the change v that it made in the gradient (Barzilai and Borwein).
Direction gradient_with_estimated_rate() {
    return [before = Iterate(), rate = 1.0](const Iterate& now) mutable -> arma::vec {
        if (now.step > 0) {
            const arma::vec s = now.point - before.point;
            const arma::vec v = now.gradient - before.gradient;
            const double estimate = arma::dot(s, v) / arma::dot(v, v);
            rate = std::isnormal(estimate) ? std::abs(estimate) : rate;
        }
        before = now;
        return -rate * now.gradient;
    };
}

// Runs a descent in other coordinates, while its start and its iterates are in the table's.
Descent descend_elsewhere(const std::function<Descent(const DescentOptions&)>& run,
                          const LinearMap& there, const std::function<Iterate(Iterate)>& back,
                          DescentOptions options) {
    if (options.start) {
        options.start = there(*options.start);
    }
    if (options.on_step) {
        options.on_step = [&, show = options.on_step](const Iterate& at) { show(back(at)); };
    }
    const Descent descent = run(options);
    return {back(descent.last), descent.stop};
}

} // namespace

Objective stable_loss(const Design& design, const arma::vec& y, double ridge) {
    const arma::uword d = design.n_features();
    return objective_of(Problem({design, 2 * y - 1}, ridge * arma::ones(d), arma::vec(d)),
                        arma::ones(d + 1));
}

Descent descend_by(Method method, const Design& design, const arma::vec& y, double ridge,
                   const DescentOptions& options) {
    const arma::uword d = design.n_features();
    if (options.learning_rate) {
        const Objective objective = stable_loss(design, y, ridge);
        return descend(objective, d + 1, direction_of(method, objective), options);
    }
    const double m = design.total_weight();
    const Spread columns = spread(design);
    arma::vec unit =
        arma::sqrt(arma::join_cols(m / 4 * arma::square(columns.sd) + ridge, arma::vec{m / 4}));
    unit.replace(0, 1);
    const Objective objective =
        objective_of(Problem({design, 2 * y - 1}, ridge * arma::ones(d), columns.mean), unit);
    const Direction direction = method == Method::gradient_descent
                                    ? gradient_with_estimated_rate()
                                    : direction_of(method, objective);
    const Scaling centring{columns.mean, arma::ones(d)};
    return descend_elsewhere(
        [&](const DescentOptions& own) { return descend(objective, d + 1, direction, own); },
        [&](const arma::vec& beta) -> arma::vec { return unit % centring.from_table(beta); },
        [&](Iterate at) {
            at.point = centring.to_table(at.point / unit);
            at.gradient = centring.gradient_to_table(at.gradient % unit);
            return at;
        },
        options);
}

// Along a dependence the loss is flat but for rounding, which a long step would fit.
Descent descend_on_basis(Method method, const Design& design, const arma::vec& y,
                         const DescentOptions& options) {
    const Basis basis = find_basis(design, arma::vec(design.n_features()));
    const Design independent = design.with_features(basis.factor.independent);
    const Objective whole = stable_loss(design, y, 0);
    return descend_elsewhere(
        [&](const DescentOptions& own) { return descend_by(method, independent, y, 0, own); },
        [&](const arma::vec& beta) { return basis.reduced(beta); },
        [&](Iterate at) {
            at.point = basis.completed(at.point);
            at.gradient = whole.gradient(at.point);
            return at;
        },
        options);
}

} // namespace melon::logistic_regression
