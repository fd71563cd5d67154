#include <melon/base/progress.hpp>
#include <melon/design/blocks.hpp>
#include <melon/logistic_regression/solver/solve.hpp>
#include <melon/logistic_regression/stable.hpp>

#include <algorithm>

namespace melon::logistic_regression {
namespace {

/// ## Leaving one row out (留一法)
///
/// Leave-one-out needs $m$ fits, but each differs from the full fit by one row. Without row $i$, the
/// gradient lacks the term $-q_i a_i$, and the Hessian lacks $c_i\, a_i a_i^\top$, where
/// $c_i = q_i (1 - q_i)$. With $u = H^{-1} a_i$ and $h = a_i^\top u$, multiplying out confirms that
///
/// $$(H - c_i\, a_i a_i^\top)^{-1} g = H^{-1} g + \frac{c_i\, u^\top g}{1 - c_i h}\, u.$$
///
/// So the one Hessian of the full fit gives Newton's step for every row. We start at the full fit, keep
/// that Hessian, and take the exact gradient at each step. On a large table one pass is usually enough, and it
/// serves many rows at once: each has its own column of coefficients.
arma::mat gradients(const Problem& problem, const arma::mat& gammas) {
    const Packed& Z = problem.packed();
    const auto add = [&](const Block& block, arma::mat& sum) {
        const arma::vec minus_s = -problem.rows().sign(block.rows);
        arma::mat terms = Z.times(block, gammas);
        for (arma::uword k = 0; k < terms.n_cols; ++k) {
            terms.col(k) = minus_s % logistic(minus_s % terms.col(k));
        }
        Z.add_transposed(sum, block, terms);
    };
    return problem.pull(gammas) +
           sum_over_blocks(Z.numbers(), arma::mat(arma::size(gammas)), add, Z.numbers().n_rows());
}

/// The steps shrink by a steady ratio, which tells how much is still to come. A row is finished when that
/// could not change its score by $10^{-9}$. If the steps do not shrink by half, the row matters too much,
/// perhaps because the others are separated without it. Its score is left as NaN, and it gets a fit of its own.
arma::vec scores_without(const Attempt& whole, const arma::uvec& rows) {
    const Problem& problem = whole.problem;
    const arma::vec s = problem.rows().sign(rows);
    const arma::mat A = problem.Z().with_rows(rows).matrix().t() * arma::diagmat(s);
    const arma::mat U = whole.minimum.root.solve(A);
    const arma::rowvec h = arma::sum(A % U);
    const RowTerms own = row_terms(A.t() * whole.minimum.point);
    const arma::rowvec left = 1 - own.curvature.t() % h;

    arma::vec scores(rows.n_elem, arma::fill::value(arma::datum::nan));
    arma::mat gammas = arma::repmat(whole.minimum.point, 1, rows.n_elem);
    arma::rowvec last(rows.n_elem, arma::fill::value(arma::datum::inf));
    arma::uvec open = arma::find(left > 0.01);
    for (bool first = true; !open.is_empty(); first = false) {
        const arma::mat a = A.cols(open);
        const arma::mat u = U.cols(open);
        arma::mat g = a * arma::diagmat(logistic(-arma::sum(a % gammas.cols(open)).t()));
        if (!first) {
            g += gradients(problem, gammas.cols(open));
        }
        const arma::rowvec share = own.curvature(open).t() % arma::sum(u % g) / left.cols(open);
        const arma::mat step = whole.minimum.root.solve(g) + u * arma::diagmat(share);
        gammas.cols(open) -= step;

        const arma::rowvec change =
            arma::sqrt(arma::abs(arma::sum(g % step)) % h.cols(open) / left.cols(open));
        const arma::rowvec ratio = change / last.cols(open);
        const arma::urowvec finished = change < 1e-10 || (ratio > 0 && change % ratio < 1e-9);
        const arma::uvec done = open(arma::find(finished));
        scores(done) = s(done) % arma::sum(A.cols(done) % gammas.cols(done)).t();
        last.cols(open) = change;
        open = open(arma::find(finished == 0 && ratio < 0.5)).eval();
    }
    return scores;
}

/// Rows that are separated add nothing to the fit of the others, so the shortcut runs without them.
/// @fold Each row by the shortcut, or else by a fit
arma::vec quick_scores(const Rows& rows, const arma::vec& ridge, const Fit& whole) {
    const arma::uword m = rows.sign.n_elem;
    arma::vec scores(m, arma::fill::value(arma::datum::nan));
    const arma::uvec overlapping = all_but(whole.separated, m);
    const Rows rest = whole.separated.is_empty() ? rows : rows.only(overlapping);
    if (rest.count(1) == 0 || rest.count(-1) == 0 || !rows.counts().is_empty() ||
        ridge.n_elem > m) {
        return scores;
    }
    Attempt state = attempt({rest.X.compacted(), rest.sign}, ridge, {});
    if (!state.evidence.overlap || !finish(state)) {
        return scores;
    }
    constexpr arma::uword batch = 32;
    const arma::uword count = overlapping.n_elem;
    Progress progress("leave-one-out", (count + batch - 1) / batch);
    parallel_for((count + batch - 1) / batch, [&](std::size_t k) {
        const arma::uvec some = counting_from(k * batch, std::min(batch, count - (k * batch)));
        scores(overlapping(some)) = scores_without(state, some);
        progress.advance();
    });
    return scores;
}

} // namespace

arma::vec scores_left_out(const Rows& rows, const arma::vec& ridge) {
    const SerialBlas serial_blas;
    FitOptions options{.ridge = ridge, .standard_errors = false};
    const Fit whole = solve(rows, options);
    arma::vec scores = quick_scores(rows, checked_ridge(options, rows.X.n_features()), whole);
    options.start = whole.converged ? whole.beta() : arma::vec();
    const arma::uvec unsafe = arma::find_nonfinite(scores);
    Progress progress("refitting", unsafe.n_elem);
    parallel_for(unsafe.n_elem, [&](std::size_t k) {
        const arma::uvec row{unsafe(k)};
        scores(row) =
            solve(rows.only(all_but(row, scores.n_elem)), options).scores(rows.X.with_rows(row));
        progress.advance();
    });
    return scores;
}
/// @unfold

} // namespace melon::logistic_regression
