#include <melon/design/typical.hpp>
#include <melon/logistic_regression/solver/solve.hpp>
#include <melon/optimise/linear_programme.hpp>

#include <optional>

namespace melon::logistic_regression {

/// ## Is there a minimiser? (极小点是否存在) {#existence}
///
/// Newton's method nearly always settles that on its way. The two proofs are `separating_value` and
/// `examine` in `common/optimise/log_loss.cpp`.
///
/// ### A proof of complete separation (完全分离的证明)
///
/// A row whose margin is not positive costs at least $\ln(1 + e^0) = \ln 2$. So once the whole loss
/// is below $\ln 2$, there is no such row, and $\beta$ itself is the $v$ we seek. We wait for half of
/// that, and check that each margin is more than the rounding of its row's decimals could explain.
///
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
/// The proof must survive rounding. Entry $j$ of the gradient is off by at most about
/// $\varepsilon \lVert c_j \rVert \lVert q \rVert$, where $c_j$ is column $j$ of the table; $H^{-1}$
/// carries that into $\delta$, and a row, whose entries are at most $\lVert c_j \rVert$, into its
/// margin. We ask for a change below $\frac12$, a doubt below $\frac14$, and a Hessian with three
/// digits to spare.
///
/// ### A proof by counting (计数的证明)
///
/// The commonest separation needs no iteration. Let all the rows of some level have the sign $s$, and
/// let $v$ be $s$ at that level's indicator and 0 elsewhere. Then $a_i^\top v$ is 1 on those rows and 0
/// on all others, so $v$ separates. The first level has no indicator, but the constant less the
/// attribute's other indicators serves as its indicator.
///
/// Far along $v$ those rows cost nothing, and the others cost what they did. So the loss comes as
/// close as we like to the least loss of the other rows, and we may set the level aside. That can leave
/// a level of another attribute with one class, so `sift` counts again until it finds none. A later $v$
/// may harm rows that were set aside earlier, but never the reverse, so `lifted` moves along the last
/// one first.
///
/// ### The undecided cases: a linear programme (线性规划)
///
/// Other quasi-complete separation gives none of these proofs: the loss stays above $\ln 2$, and the margins never
/// settle. So we look for $v$ directly. With the $a_i^\top$ as the rows of $A$,
///
/// $$\max_v \sum_i a_i^\top v \quad \text{subject to} \quad A v \ge 0, \quad -1 \le v_j \le 1$$
///
/// is a linear programme: a linear aim under linear inequalities, for which there are exact methods.
/// $v = 0$ is allowed and scores 0, so the maximum is positive exactly when the classes are
/// separated. Scaling a row or a column of $A$ does not change that, so we first give each column a
/// typical size of 1 and each row a length of 1; then one tolerance suits all tables. We do not take
/// the solver's word, but check its $v$ against every row.
Certificate separate_some(arma::mat A) {
    const arma::vec typical = typical_sizes(A);
    A.each_row() /= typical.t();
    A = arma::normalise(A, 2, 1);
    const arma::vec v = best_direction_in_cone(A);
    const arma::vec heights = A * v;
    const double tie = 10 * programme_tolerance * arma::norm(v);
    if (heights.min() < -tie) {
        return {arma::vec(A.n_cols), {}};
    }
    return {v / typical, arma::find(heights > 10 * tie)};
}

/// The programme's $v$ is a corner of the allowed region, and leaves rows on the plane that another
/// $v$ would lift off it. So we solve again for those rows alone. If $u$ separates some of them,
/// $u + cv$ does too, and a large enough $c$ keeps the earlier rows positive. The separation is
/// complete if in the end no row is left.
Certificate separate(const arma::mat& A) {
    Certificate found{arma::vec(A.n_cols), {}};
    for (arma::uvec tied = arma::find(arma::any(A, 1)); !tied.is_empty();) {
        const Certificate more = separate_some(A.rows(tied));
        if (more.strict.is_empty()) {
            break;
        }
        found.extend({more.direction, tied(more.strict)}, A * found.direction, A * more.direction);
        tied.shed_rows(more.strict);
    }
    return found;
}

/// A programme in a thousand unknowns is slow, and Newton's iterate can shrink it. The rows that it
/// has left with modest margins probably overlap, and fitting them alone can prove it. Then any
/// separating $v$ has $a_i^\top v = 0$ on all of them: it is a dependence among *their* columns, such
/// as a level that none of them has. These are few, and often there is none. So the programme
/// need only search the null space of those rows.
///
/// Rows that the programme leaves tied may still have a gap between them, finer than its tolerance.
/// Unless they are proved to overlap, Newton's method gets a try at them before we say "quasi".
Certificate separate(const Rows& rows, const arma::vec& beta) {
    const arma::uword d = rows.X.n_features();
    const auto fit_alone = [&](const arma::uvec& which, const arma::vec& start) {
        const Rows some = rows.only(which);
        return some.count(1) > 0 && some.count(-1) > 0
                   ? std::optional(attempt(some, arma::vec(d), start))
                   : std::nullopt;
    };
    if (const auto modest = fit_alone(arma::find(rows.margins(beta) < 15), beta);
        modest && modest->evidence.overlap) {
        const arma::mat N = modest->basis.factor.null_space();
        return separate_within(rows, arma::resize(N, d + 1, N.n_cols), modest->basis.mean);
    }
    Certificate found = separate_within(rows, arma::eye(d + 1, d + 1), typical_values(rows.X));
    if (!found.strict.is_empty()) {
        arma::uvec tied = arma::find(rows.sign);
        tied.shed_rows(found.strict);
        if (const auto rest = fit_alone(tied, {}); rest && rest->separates) {
            found.extend({rest->beta(), tied}, rows.margins(found.direction),
                         rows.margins(rest->beta()));
        }
    }
    return found;
}

} // namespace melon::logistic_regression
