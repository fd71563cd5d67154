#include <melon/design/parallel.hpp>
#include <melon/evaluation/ridge_choice.hpp>
#include <melon/linalg/row_space.hpp>
#include <melon/logistic_regression/solver/solve.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace melon::logistic_regression {
namespace {

/// ## Putting it together (完整的拟合)
///
/// **Standard errors** (标准误差). Near its minimum the loss is a parabola with curvature $H$, so the
/// likelihood $e^{-\ell}$ is nearly a Gaussian bell with covariance $H^{-1}$. In large samples that is
/// also how the estimate varies from one sample to the next. In our coordinates it is
/// $T R^{-1} (T R^{-1})^\top$, whose diagonal holds the squared lengths of the rows of $T R^{-1}$.
arma::vec standard_errors(const Attempt& done) {
    const auto& [own, shared] = done.evidence.inverse;
    const Inverse covariance{own, done.problem.coordinates().beta(shared)};
    const arma::uvec& fitted = done.basis.factor.independent;
    const arma::uword d = done.basis.mean.n_elem;
    arma::vec errors(d + 1);
    errors(arma::join_cols(fitted, arma::uvec{d})) = arma::sqrt(covariance.diag());
    errors(done.basis.undetermined()).fill(arma::datum::nan);
    return errors;
}

/// **What separation leaves finite.** In the limit the separated rows add nothing to the loss or to
/// $H$, so the fit is that of the rows on the plane. Every separating $v$ is a dependence among *their*
/// columns. A coefficient that takes part in such a dependence is arbitrary. Any other has the same
/// value, and the same standard error, whichever independent columns we fit.
void fit_ties(const Rows& ties, const arma::vec& ridge, Fit& result) {
    result.arbitrary = all_but({}, ridge.n_elem + 1);
    if (ties.count(1) == 0 || ties.count(-1) == 0) {
        return;
    }
    Attempt state = attempt(ties, ridge, {});
    if (state.basis.factor.dependent.is_empty() || !finish(state)) {
        return;
    }
    arma::vec beta = result.beta();
    beta(arma::join_cols(state.basis.factor.independent, arma::uvec{ridge.n_elem})) +=
        state.problem.coordinates().beta(state.minimum.point) - state.basis.reduced(result.beta());
    result.set_beta(beta);
    result.arbitrary = state.basis.undetermined();
    result.standard_errors = standard_errors(state);
}

/// **A boundary for separated classes.** There is no best $\beta$, but Newton's last iterate is a
/// useful one. If it has left a separable row with a margin below 1, we move along the separating
/// $v$, which harms no row. Only features without a ridge can separate: the penalty stops the others.
bool settle_separation(const Rows& rows, const arma::vec& ridge, const Basis& basis, Fit& result) {
    const arma::uvec present = all_but(basis.factor.constants(), ridge.n_elem);
    const arma::uvec free = present(arma::find(ridge(present) == 0));
    if (free.is_empty()) {
        return false;
    }
    const arma::uvec movable = arma::join_cols(free, arma::uvec{ridge.n_elem});
    const Certificate found = separate(Rows{rows.X.with_features(free).weighted({}), rows.sign},
                                       result.beta().elem(movable));
    result.separation = found.verdict(rows.sign.n_elem);
    if (result.separation == Separation::none) {
        return false;
    }
    result.separated = arma::sort(found.strict);
    fit_ties(rows.only(all_but(found.strict, rows.sign.n_elem)), ridge, result);
    arma::vec v(ridge.n_elem + 1);
    v(movable) = found.direction;
    const arma::vec shortfall = 1 - rows.margins(result.beta()).elem(found.strict);
    result.set_beta(result.beta() +
                    multiple_needed(shortfall, rows.margins(v).elem(found.strict)) * v);
    return true;
}

/// **After an ill-conditioned fit.** Under one ridge for all features the minimiser is the shortest $w$
/// with its scores. But a weak ridge would fit even the rounding that tells inches from centimetres, so
/// that is put right by moving within the null space to the least $\lVert w \rVert$. And if the
/// coordinates were changed, the model keeps $\beta$ in double length, to predict with.
void keep_digits(const Attempt& done, const arma::vec& ridge, Fit& result) {
    arma::vec mean = done.basis.mean;
    if (!ridge.is_empty() && ridge.min() > 0 && ridge.min() == ridge.max()) {
        const Dependences found = find_dependences(done.problem.rows().X);
        result.set_beta(found.shortest(result.beta()));
        mean = found.mean;
    }
    if (!done.problem.coordinates().T.is_empty()) {
        result.precise_scores = precise_scores(done, result.weights, mean);
    }
}

/// **The whole fit.** Iterate; if that has proved nothing, ask the linear programme; and if a
/// minimiser exists, finish the way to it.
Fit fit_rows(const Rows& rows, const arma::vec& ridge, const arma::vec& start, bool with_errors) {
    Attempt state = attempt(rows, ridge, start);
    Fit result;
    result.set_beta(state.beta());
    result.entangled = state.basis.factor.entangled();
    result.iterations = state.steps;
    if (!state.evidence.overlap && !state.separates &&
        settle_separation(rows, ridge, state.basis, result)) {
        result.set_beta(state.basis.completed(state.basis.reduced(result.beta())));
        result.loss = rows.loss(result.beta());
        return result;
    }

    result.converged = finish(state);
    result.separation = state.separates ? Separation::complete : Separation::none;
    result.iterations = state.steps;
    result.set_beta(state.beta());
    result.loss = state.minimum.at.value - state.problem.penalty(state.minimum.point);
    if (!state.problem.coordinates().T.is_empty() || state.evidence.condition > 1e4) {
        keep_digits(state, ridge, result);
    }
    result.arbitrary = state.basis.undetermined();
    if (with_errors && result.converged) {
        result.standard_errors = standard_errors(state);
    }
    return result;
}

/// **Levels of one class** are set aside before all that. If no overlap is left, nothing is finite, and
/// Newton's method on all the rows gives the better boundary.
std::optional<Fit> fit_without_levels(const Rows& rows, const arma::vec& ridge, bool with_errors) {
    const auto [levels, left] = sift(rows, ridge, false);
    if (levels.empty()) {
        return std::nullopt;
    }
    const Rows rest = rows.only(left);
    if (rest.count(1) == 0 || rest.count(-1) == 0) {
        return std::nullopt;
    }
    Fit result = fit_rows({rest.X.compacted(), rest.sign}, ridge, {}, with_errors);
    if (!result.converged && result.separation != Separation::quasi) {
        return std::nullopt;
    }
    const Basis basis = find_basis(rows.X, ridge);
    result.set_beta(basis.completed(basis.reduced(lifted(rows, levels, result.beta()))));
    result.entangled = basis.factor.entangled();
    result.loss = rows.loss(result.beta());
    result.converged = false;
    result.separation = Separation::quasi;
    result.separated = all_but(left(all_but(result.separated, left.n_elem)), rows.sign.n_elem);
    return result;
}

/// **Far more features than rows**, with a ridge. Let $\lambda$ be the smallest $\lambda_j$. In the units
/// $u_j = \sqrt{\lambda_j / \lambda}\; w_j$ the penalty is $\frac\lambda2 \lVert u \rVert^2$. A part of $u$ at
/// right angles to all the rows changes no score and only adds to that, so the best $u$ has none. If the
/// columns of $Q$ are an orthonormal basis of the rows, $u = Q\theta$ and
/// $\lVert u \rVert = \lVert\theta\rVert$: a fit with only $m$ features. (Finding $Q$ rounds each row,
/// so a feature with a wild value is kept beside $Q$.)
Fit fit_wide(const Rows& rows, const arma::vec& ridge) {
    const Narrowed narrow(rows.X, ridge, wild_features(rows.X));
    const Design& Z = narrow.table();
    Fit result = fit_rows({Z, rows.sign}, narrow.ridge() * arma::ones(Z.n_features()), {}, false);
    result.set_beta(narrow.widened(result.beta()));
    return result;
}

} // namespace

/// Rows of one class, which a fold or a sub-problem may be left with, are separated by the
/// intercept alone. They get Laplace's estimate, odds of $m + 1$ to 1.
///
/// Cross-validation starts each fold from the fit to all the rows. A minimiser does not remember its
/// start, but a boundary for separated classes would, and that start has seen the test rows. So such a
/// fit is done again without it.
Fit solve(const Rows& rows, const FitOptions& options) {
    const SerialBlas serial_blas;
    const arma::uword d = rows.X.n_features();
    const arma::vec ridge = checked_ridge(options, d);
    if (const double s = rows.sign(0); rows.count(-s) == 0) {
        const double count = rows.count(s);
        Fit laplace;
        laplace.set_beta(arma::join_cols(arma::vec(d), arma::vec{s * std::log1p(count)}));
        laplace.loss = count * std::log1p(1 / (count + 1));
        laplace.separation = Separation::complete;
        explain(rows, ridge, laplace);
        return laplace;
    }
    if (d > 2 * rows.X.n_rows() && arma::all(ridge > 0)) {
        return fit_wide(rows, ridge);
    }
    const bool with_errors = options.standard_errors && !arma::any(ridge);
    const std::optional<Fit> counted = fit_without_levels(rows, ridge, with_errors);
    Fit result = counted ? *counted : fit_rows(rows, ridge, options.start, with_errors);
    if (!counted && !result.converged && !options.start.is_empty()) {
        result = fit_rows(rows, ridge, {}, with_errors);
    }
    if (result.separation == Separation::none) {
        result.arbitrary.reset();
    } else {
        explain(rows, ridge, result);
    }
    if (!with_errors || !result.entangled.is_empty() || result.arbitrary.n_elem > d) {
        result.standard_errors.reset();
    }
    return result;
}

/// A ridge depends on the features' units. Dividing feature $j$ by its standard deviation $\sigma_j$
/// multiplies its weight by $\sigma_j$, so a ridge of $\lambda$ on standardised columns is a ridge of
/// $\lambda \sigma_j^2$ on the columns as they are. A constant column has no weight under any ridge.
arma::vec standardised_ridge(const Design& design, double ridge) {
    return ridge * unit_ridge(design, true);
}

} // namespace melon::logistic_regression
