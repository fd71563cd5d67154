#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/typical.hpp>
#include <melon/logistic_regression/solver/attempt.hpp>
#include <melon/logistic_regression/solver/separation.hpp>
#include <melon/optimise/linear_programme.hpp>

#include <optional>

namespace melon::logistic_regression {

/// ### The undecided cases: a linear programme (线性规划)
///
/// Quasi-complete separation gives neither proof: the loss stays above $\ln 2$, and the margins never
/// settle. So we look for $v$ directly. With the $a_i^\top$ as the rows of $A$,
///
/// $$\max_v \sum_i a_i^\top v \quad \text{subject to} \quad A v \ge 0, \quad -1 \le v_j \le 1$$
///
/// is a linear programme: a linear aim under linear inequalities, for which there are exact methods.
/// $v = 0$ is allowed and scores 0, so the maximum is positive exactly when the classes are
/// separated. Scaling a row or a column of $A$ does not change that, so we first give each column a
/// typical size of 1 and each row a length of 1; then one tolerance suits all tables. We do not take
/// the solver's word, but check its $v$ against every row.
namespace {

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

} // namespace

/// The programme's $v$ is a corner of the allowed region, and leaves rows on the plane that another
/// $v$ would lift off it. So we solve again for those rows alone. If $u$ separates some of them,
/// $u + cv$ does too, and a large enough $c$ keeps the earlier rows positive. The separation is
/// complete if in the end no row is left.
/// @fold Solving again for the rows that are left
double multiple_needed(const arma::vec& wanted, const arma::vec& heights) {
    const arma::uvec rising = arma::find(wanted > 0 && heights > 0);
    return rising.is_empty() ? 0 : arma::max(wanted(rising) / heights(rising));
}

void Certificate::extend(const Certificate& more, const arma::vec& heights,
                         const arma::vec& more_heights) {
    const double c = 1 + (2 * multiple_needed(-more_heights(strict), heights(strict)));
    direction = more.direction + c * direction;
    strict = arma::join_cols(strict, more.strict);
}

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

Separation Certificate::verdict(arma::uword rows) const {
    if (strict.is_empty()) {
        return Separation::none;
    }
    return strict.n_elem == rows ? Separation::complete : Separation::quasi;
}
/// @unfold

/// A programme in a thousand unknowns is slow, and Newton's iterate can shrink it. The rows that it
/// has left with modest margins probably overlap, and fitting them alone can prove it. Then any
/// separating $v$ has $a_i^\top v = 0$ on all of them: it is a dependence among *their* columns, such
/// as a level that none of them has. These are few, and often there is none. The columns of $N$
/// span the directions that are left, for features centred on $c$.
namespace {

/// @fold The directions that are left
struct Directions {
    arma::mat N;
    arma::vec c;
};

std::optional<Attempt> fit_alone(const Rows& rows, const arma::uvec& which, const arma::vec& beta) {
    const Rows some = rows.only(which);
    if (some.count(1) == 0 || some.count(-1) == 0) {
        return std::nullopt;
    }
    return attempt(some, arma::vec(rows.X.n_features()), beta);
}

Directions open_directions(const Rows& rows, const std::optional<Attempt>& overlapping) {
    const arma::uword n = rows.X.n_features() + 1;
    if (!overlapping) {
        return {arma::eye(n, n), typical_values(rows.X)};
    }
    const arma::mat null_space = overlapping->basis.factor.null_space();
    return {arma::resize(null_space, n, null_space.n_cols), overlapping->basis.mean};
}
/// @unfold

/// Typed values are exact, and doubles are not: $0.1 + 0.2$ and $0.3$ are a tie in the file. So an
/// entry that rounding alone could have made counts as zero.
/// @fold The programme in those directions
Certificate separate_within(const Rows& rows, const Directions& open) {
    const arma::uword m = rows.X.n_rows();
    const arma::mat& N = open.N;
    if (N.is_empty()) {
        return {arma::vec(N.n_rows), {}};
    }
    limits::require_memory(3 * static_cast<double>(m * N.n_cols), "the test of separation");
    const arma::rowvec offsets = arma::abs(open.c).t() * arma::abs(N.head_rows(open.c.n_elem));
    arma::mat A(m, N.n_cols, arma::fill::none);
    for_each_block(rows.X.centred(open.c).with_constant(), [&](const Block& block) {
        arma::mat entries = block.X * N;
        arma::mat noise = programme_tolerance * arma::abs(block.X) * arma::abs(N);
        noise.each_row() += 4 * arma::datum::eps * offsets;
        entries.elem(arma::find(arma::abs(entries) <= noise)).zeros();
        A.rows(block.rows) = entries.each_col() % rows.sign(block.rows);
    });
    Certificate found = separate(A);
    found.direction = N * found.direction;
    found.direction.back() -= arma::dot(open.c, found.direction.head(open.c.n_elem));
    return found;
}
/// @unfold

} // namespace

/// Rows that the programme leaves tied may still have a gap between them, finer than its tolerance.
/// Unless they are proved to overlap, Newton's method gets a try at them before we say "quasi".
/// @fold The whole test
Certificate separate(const Rows& rows, const arma::vec& beta) {
    const arma::uvec modest = arma::find(rows.margins(beta) < 15);
    std::optional<Attempt> overlapping = fit_alone(rows, modest, beta);
    if (overlapping && !overlapping->evidence.overlap) {
        overlapping.reset();
    }
    Certificate found = separate_within(rows, open_directions(rows, overlapping));
    if (!overlapping && !found.strict.is_empty()) {
        arma::uvec tied = arma::find(rows.sign);
        tied.shed_rows(found.strict);
        if (const std::optional<Attempt> rest = fit_alone(rows, tied, {});
            rest && rest->separates()) {
            found.extend({rest->beta(), tied}, rows.margins(found.direction),
                         rows.margins(rest->beta()));
        }
    }
    return found;
}
/// @unfold

} // namespace melon::logistic_regression
