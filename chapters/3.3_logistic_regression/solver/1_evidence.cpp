#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/triangle.hpp>
#include <melon/logistic_regression/solver/evidence.hpp>
#include <melon/logistic_regression/stable.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace melon::logistic_regression {
namespace {

struct StepSums {
    double movement = 0;
    double squared_misses = 0;
    arma::vec squared_lengths;

    StepSums& operator+=(const StepSums& other) {
        movement = std::max(movement, other.movement);
        squared_misses += other.squared_misses;
        squared_lengths += other.squared_lengths;
        return *this;
    }
};

} // namespace

/// ## When there is no minimiser (完全分离与拟完全分离)
///
/// Suppose that some direction $v$ has $a_i^\top v \ge 0$ for every row, and $> 0$ for at least
/// one: the plane $v^\top \hat x = 0$ has no row on its wrong side. Then adding $v$ to *any* $\beta$
/// raises some margins and lowers none, so it lowers the loss. No $\beta$ is the best, and (3.28)
/// has no solution. The classes are **separated**: *completely* if one $v$ makes all the inequalities
/// strict, and *quasi-completely* if some rows must lie on the plane. If there is no such $v$, every
/// direction that changes a margin makes some margin fall without end, the loss grows whichever way
/// we leave, and a minimiser exists.
///
/// @output separated-classes
///
/// @figure separation
///
/// An optimiser does not notice. The gradient fades as the weights grow, so it reports success, with
/// weights that say only when it stopped. Nor do large weights prove separation: classes that barely
/// overlap have a true minimiser with huge ones.
///
/// The cure is a **ridge** (岭), as in [section 3.2](3.2.md): add $\frac\lambda2 \lVert w \rVert^2$ to
/// the loss. That grows without end along any $v$ that changes $w$, while (3.27) cannot fall below
/// zero, so there is a minimiser again.
///
/// **From here to the [summary](#logistic-summary) is optional reading.** It tells how melon proves
/// whether the classes are separated, and how its solver copes with any table. Neither the book nor
/// the exercises need it.
///
/// ### A proof of complete separation (完全可分的证明)
///
/// A row whose margin is not positive costs at least $\ln(1 + e^0) = \ln 2$. So once the whole loss
/// is below $\ln 2$, there is no such row, and $\beta$ itself is the $v$ we seek. We wait for half of
/// that, which keeps every margin well clear of rounding.
double separating_loss(const Rows& rows) {
    return least_weight(rows.X) * std::numbers::ln2 / 2;
}

/// ### A proof of overlap (两类交叠的证明)
///
/// Suppose we find numbers $\mu_i > 0$ with $\sum_i \mu_i a_i = 0$. Then
/// $\sum_i \mu_i\, a_i^\top v = 0$ for every $v$, and terms that are all $\ge 0$ can sum to zero only
/// if each is zero. So no $v$ separates. At the minimiser, $g = -\sum_i q_i a_i = 0$ hands us such
/// numbers. We are never exactly there, but Newton's step $\delta$ makes up the difference. Written
/// out, $-g - H\delta = 0$ is
///
/// $$\sum_i \underbrace{q_i \big(1 - (1 - q_i)\, a_i^\top \delta\big)}_{\mu_i}\, a_i = 0,$$
///
/// and every $\mu_i$ is positive if the step changes no margin by as much as 1. On separated rows
/// that never happens: each step adds about 1 to the smallest margin, for ever. Rows whose $q_i$ has
/// underflowed to 0 can be left out. The others already make $H$ invertible, so the only $v$ with
/// $a_i^\top v = 0$ for all of them is zero.
///
/// The proof must survive rounding. Entry $j$ of the gradient is off by about
/// $\varepsilon \lVert c_j \rVert \lVert q \rVert$, where $c_j$ is column $j$ of the table; $H^{-1}$
/// carries that into $\delta$, and a row, whose entries are at most $\lVert c_j \rVert$, into its
/// margin. We ask for a change below $\frac12$, a doubt below $\frac14$, and a Hessian with three
/// digits to spare.
/// @fold Measuring the change, the doubt and the condition
Evidence examine(const Problem& problem, const Minimum& minimum) {
    const Rows& rows = problem.rows();
    const StepSums zero{.squared_lengths = arma::vec(minimum.beta.n_elem)};
    const StepSums sums =
        sum_over_blocks(problem.Z(), zero, [&](const Block& block, StepSums& sum) {
            arma::vec q = logistic(-rows.sign(block.rows) % (block.X * minimum.beta));
            block.X.rows(arma::find(q == 0)).zeros();
            weigh(q, rows.counts(), block.rows);
            sum.movement = std::max(sum.movement, arma::norm(block.X * minimum.step, "inf"));
            sum.squared_misses += arma::dot(q, q);
            for (arma::uword j = 0; j < block.X.n_cols; ++j) {
                sum.squared_lengths(j) += arma::dot(block.X.col(j), block.X.col(j));
            }
        });

    Evidence evidence{.movement = sums.movement, .root_inverse = invert_triangle(minimum.root)};
    const arma::vec diagonal = minimum.at.hessian.diag();
    evidence.condition = arma::dot(diagonal, arma::sum(arma::square(evidence.root_inverse), 1));
    const double doubt = arma::datum::eps * std::sqrt(sums.squared_misses) * evidence.condition *
                         arma::accu(sums.squared_lengths / diagonal);
    evidence.overlap = evidence.movement < 0.5 && doubt < 0.25 && evidence.condition < 1e13;
    return evidence;
}
/// @unfold

} // namespace melon::logistic_regression
