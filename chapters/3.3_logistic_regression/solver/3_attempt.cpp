#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/typical.hpp>
#include <melon/logistic_regression/solver/solve.hpp>

#include <algorithm>
#include <cmath>

namespace melon::logistic_regression {
namespace {

// A Hessian whose condition passes this has lost more than half its digits.
constexpr double worst_condition = 1e9;

bool ill_conditioned(const Basis& basis) {
    return std::pow(basis.factor.condition, 2) > worst_condition;
}

/// ## From the start to the minimiser (从起点到极小点)
///
/// More rows cannot make independent columns dependent, so a subset can often settle the rank too.
Basis basis_from_fewer_rows(const Design& X, const arma::vec& ridge) {
    if (worth_sampling(X) && !arma::all(ridge > 0)) {
        const auto all = arma::regspace<arma::uvec>(0, X.n_rows() - 1);
        Basis basis = find_basis(X.with_rows(evenly_spread(all, all.n_elem / thinning)), ridge);
        if (basis.factor.dependent.is_empty() && !ill_conditioned(basis)) {
            return basis;
        }
    }
    return find_basis(X, ridge);
}

/// The last pass computes a Hessian, for the proof of overlap and the standard errors. If it comes
/// when the error is $10^{-9}$, Newton's step from there squares that, and needs no further pass.
/// On a small table passes are cheap, and a closer point gives the standard errors more digits.
IterationPlan full_plan(const Problem& problem) {
    const bool small = problem.Z().n_rows() * problem.Z().n_features() < 100'000;
    return {.final_hessian = true, .tolerance = small ? 1e-12 : 1e-9, .max_steps = 150};
}

/// Typed decimals are rounded to doubles. A margin that this rounding could have made proves nothing.
bool clear_of_rounding(const Attempt& attempt) {
    const Rows& rows = attempt.problem.rows();
    const arma::vec beta = attempt.problem.coordinates().beta(attempt.minimum.point);
    const Packed X(rows.X.with_constant());
    return sum_over_blocks(X.numbers(), 0.0, [&](const Block& block, double& doubtful) {
               const arma::vec margins = rows.sign(block.rows) % X.times(block, beta);
               block.X = arma::abs(block.X);
               const arma::vec noise = 4 * arma::datum::eps * X.times(block, arma::abs(beta));
               doubtful += arma::any(margins <= noise) ? 1 : 0;
           }) == 0;
}

void record(Attempt& attempt, Minimum minimum) {
    attempt.minimum = std::move(minimum);
    attempt.separates =
        attempt.minimum.at.value < attempt.problem.separating_value() && clear_of_rounding(attempt);
    attempt.steps += attempt.minimum.steps;
    attempt.evidence =
        attempt.minimum.converged ? examine(attempt.problem, attempt.minimum) : Evidence();
}

/// A rare level can be far from the other rows, and Newton's method would cover the distance in steps of
/// about 1. So each level starts at the weight $t$ that would be best if it were the only feature. Let it
/// have $n$ rows, $n_1$ of them in class 1, let $p$ be the share of that class in the whole table, and
/// $\sigma$ the level's fitted share. The gradient vanishes when $n_1 - n\sigma = \lambda t$. Write the
/// right side as $\kappa\,(\sigma - p)$, and then
///
/// $$\sigma = \frac{n_1 + \kappa p}{n + \kappa}.$$
///
/// So the ridge acts like $\kappa$ more rows that have the usual share. For small $t$ it is
/// $\kappa = \lambda / (p\,(1 - p))$, and we correct that once. Without a ridge we take one such row.
///
/// A start from the fit to similar rows is better than that, but not for a level that has one class here.
void start_levels(const Problem& problem, const arma::vec& ridge, bool has_start,
                  arma::vec& gamma) {
    const Packed& Z = problem.packed();
    const arma::vec counts = weight_of_each(problem.Z());
    arma::mat totals(gamma.n_elem, 2);
    Z.add_by_level(totals, arma::span(0, counts.n_elem - 1),
                   arma::join_rows(counts, counts % (1 + problem.rows().sign) / 2));
    const double b = std::log(problem.rows().count(1) / problem.rows().count(-1));
    const double p = 1 / (1 + std::exp(-b));
    for (const arma::uword j : Z.coded()) {
        const double n = totals.at(j, 0);
        const double n_1 = totals.at(j, 1);
        if (has_start && n_1 > 0 && n_1 < n) {
            continue;
        }
        const auto t = [&](double kappa) {
            return std::log((n_1 + (kappa * p)) / (n - n_1 + (kappa * (1 - p)))) - b;
        };
        const double kappa = ridge(j) > 0 ? ridge(j) / (p * (1 - p)) : 1;
        const double sigma_less_p = (n_1 - (n * p)) / (n + kappa);
        gamma(j) = t(kappa);
        if (ridge(j) > 0 && std::abs(gamma(j)) > 1) {
            gamma(j) = t(ridge(j) * gamma(j) / sigma_less_p);
        }
    }
}

} // namespace

/// Without a start we begin from the best model that ignores the features: $w = 0$, and $b$ the log
/// odds of the classes. All rows then have the same $p_1(1 - p_1)$, so the Hessian for $w$ is that
/// multiple of the Gram matrix, which deciding the rank has already paid for. If that matrix is
/// ill-conditioned, the rows lie in a thin slab. We then centre on one of them, so that the origin is in
/// the slab too, and change coordinates at once.
Attempt attempt(const Rows& rows, const arma::vec& ridge, const arma::vec& start) {
    Basis basis = basis_from_fewer_rows(rows.X, ridge);
    const arma::uvec kept = basis.factor.independent;
    const Design X = rows.X.with_features(kept);
    Problem problem({X, rows.sign}, ridge(kept),
                    ill_conditioned(basis) ? typical_row(X) : typical_values(X));
    const arma::uword d = kept.n_elem;
    const bool packed = !problem.packed().coded().is_empty();

    arma::vec gamma(d + 1);
    gamma(d) = std::log(rows.count(1) / rows.count(-1));
    if (!start.is_empty()) {
        gamma = problem.coordinates().gamma(basis.reduced(start));
    }
    if (packed) {
        start_levels(problem, ridge(kept), !start.is_empty(), gamma);
    }

    IterationPlan plan = full_plan(problem);
    const auto with_constant = [&] {
        arma::mat R = arma::resize(basis.factor.root.triangle(), d + 1, d + 1);
        R(d, d) = std::sqrt(rows.X.total_weight());
        return R;
    };
    if (ill_conditioned(basis)) {
        const arma::mat R = with_constant();
        problem.whiten(R);
        gamma = R * gamma;
    } else if (start.is_empty() && problem.hessian_cost() > 3 && !problem.has_ridge() && !packed) {
        arma::mat R = with_constant();
        R.row(d).head(d) = R(d, d) * (basis.mean(kept) - problem.coordinates().centre).t();
        const double p_p = rows.count(1) * rows.count(-1) / (rows.count(1) + rows.count(-1));
        const arma::mat gram = R.t() * R;
        plan.hessian = arma::mat(gram * (p_p / gram(d, d)));
    }

    Minimum minimum = start.is_empty() ? minimise_from_sample(problem, gamma, std::move(plan))
                                       : minimise(problem, gamma, std::move(plan));
    Attempt result{std::move(basis), std::move(problem)};
    record(result, std::move(minimum));
    return result;
}

/// ### Outliers, and the last digits (离群点与最后几位)
///
/// A small step is not yet proof of arrival. One row with a huge feature dominates the Hessian, and
/// keeps the steps tiny while its margin creeps up by 1 at a time; only when its $q_i$ has faded do
/// the other rows get their say. So we go on until the step changes no row's score by $10^{-6}$,
/// changing coordinates whenever the Hessian has lost nine digits. After 2,000 steps we give up.
bool finish(Attempt& attempt) {
    Minimum& minimum = attempt.minimum;
    double last_movement = arma::datum::inf;
    while (attempt.steps < 2000 && !attempt.separates) {
        const Evidence& evidence = attempt.evidence;
        arma::vec gamma = minimum.point;
        if (minimum.converged) {
            gamma += minimum.step / std::max(evidence.movement, 1.0);
        }
        const bool settled = evidence.movement < 1e-6 ||
                             (evidence.movement < 1e-3 && evidence.movement >= last_movement);
        if (settled && evidence.condition <= worst_condition) {
            minimum.point = gamma;
            return true;
        }
        last_movement = evidence.movement;
        if (evidence.condition > worst_condition) {
            attempt.problem.whiten(minimum.root);
            gamma = minimum.root.times(gamma);
        }
        record(attempt, minimise(attempt.problem, gamma, full_plan(attempt.problem)));
        ++attempt.steps;
    }
    return false;
}

} // namespace melon::logistic_regression
