#include <melon/base/input_error.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace melon::lda {
namespace {

/// ## No large eigenproblem (避开大型特征值问题)
///
/// By (3.43), $S_b = BB^\top$, where column $i$ of $B$ is $\sqrt{m_i}\,(\mu_i - \mu)$. Put
/// $w = R^{-1}u$ into (3.45) and multiply by $R^{-\top}$:
///
/// $$(R^{-\top}B)(R^{-\top}B)^\top u = \lambda u.$$
///
/// So the $u$ are the left singular vectors of $R^{-\top}B$, which has only $N$ columns, and the
/// $\lambda$ are the squares of its singular values. They are the principal axes of the whitened
/// class means, each mean weighted by its size.
arma::mat principal_axes(const arma::mat& points, const arma::vec& sizes) {
    arma::mat U;
    arma::vec sigma;
    arma::mat V;
    if (points.is_zero() || points.is_empty()) {
        return arma::mat(points.n_rows, 0);
    }
    if (!arma::svd_econ(U, sigma, V, points.each_row() % arma::sqrt(sizes).t())) {
        throw std::runtime_error("the singular value decomposition did not converge");
    }
    U.rows(arma::find(arma::all(points == 0, 1)))
        .zeros(); // rounding here would grow with the units
    return U.head_cols(std::min(U.n_cols, arma::accu(sizes > 0) - 1));
}

/// An axis is kept only if the means differ along it by more than their blur, and by more than the
/// rounding of the decomposition itself. When all the means coincide, none is kept.
/// @fold Sifting the axes
Space sift(const arma::mat& axes, const arma::mat& centres, const Whitening& w,
           double leverage = 0) {
    // Heavier rows bring the whitened means closer together, and their rounding with them.
    const double per_row = arma::accu(w.sizes) / static_cast<double>(w.residual.n_rows());
    const double extent = std::sqrt(arma::accu(arma::square(centres) * w.sizes) / per_row);
    const arma::vec blur =
        (1 + leverage) * (arma::abs(axes).t() * w.blur) + 16 * arma::datum::eps * extent;
    const arma::uvec kept = arma::find(arma::range(centres, 1) > blur);
    return {axes.cols(kept), centres.rows(kept), blur(kept)};
}

Space noisy_axes(const arma::mat& whitened_gaps, const Whitening& w) {
    const arma::mat U = principal_axes(whitened_gaps, w.sizes);
    return sift(w.axes(U), U.t() * whitened_gaps, w);
}
/// @unfold

/// ## When $S_w$ is singular (类内散度矩阵奇异时)
///
/// Add a small $\varepsilon I$ to $S_w$, in standard units, and let $\varepsilon \to 0$. An
/// eigenvalue $s > 0$ of $S_w$ gives $1/(s + \varepsilon) \to 1/s$ in the inverse, and an eigenvalue
/// $0$ gives $1/\varepsilon$. So with $P$ the projection on the null space, and $S_w^+$ the inverse
/// on the rest,
///
/// $$v^\top (S_w + \varepsilon I)^{-1} v = \frac1\varepsilon \lVert Pv \rVert^2 + v^\top S_w^+ v
/// + O(\varepsilon), \qquad v = x - \mu_i.$$
///
/// The first term outweighs the second wherever it differs between classes. melon uses this limit:
/// a sample goes to the nearest mean in the null space, the *exact* space, and the usual rule in the
/// *noisy* space decides between the classes that tie there.
///
/// Classes tie in the exact space if their means agree to within the blur. Rounding also tilts the
/// null space, which moves a mean in proportion to its whitened distance from $\mu$.
/// @fold The exact axes
Space exact_axes(const arma::mat& null_gaps, const arma::mat& whitened_gaps, const Whitening& w) {
    const arma::mat U = principal_axes(null_gaps, w.sizes);
    const double leverage = std::sqrt(arma::accu(w.sizes)) * arma::norm(whitened_gaps, "fro");
    Space exact = sift(U, U.t() * null_gaps, w, leverage);
    for (arma::uword i = 0; i < w.sizes.n_elem && !exact.blur.is_empty(); ++i) {
        for (arma::uword k = 0; k < i; ++k) {
            if (arma::all(arma::abs(exact.centres.col(i) - exact.centres.col(k)) <= exact.blur)) {
                exact.centres.col(i) = exact.centres.col(k);
                break;
            }
        }
    }
    return exact;
}
/// @unfold

/// An exact axis $n$ has $S_w n = 0$ and $S_b n \ne 0$: its eigenvalue is infinite. Multiplying
/// (3.45) by $n^\top$ shows that every finite eigenvector has $n^\top S_b w = 0$. So each noisy axis
/// is rid of its regression on the exact ones, taken over the class means. That changes no scatter
/// within a class, and the principal axes of what is left solve (3.45).
/// @fold The finite eigenvectors
Space finite_eigenvectors(const Space& noisy, const Space& exact, const Whitening& w) {
    if (exact.blur.is_empty()) {
        return noisy;
    }
    arma::mat weighted = exact.centres.each_row() % w.sizes.t();
    weighted.each_col() /= arma::square(exact.centres) * w.sizes;
    const arma::mat slopes = weighted * noisy.centres.t();
    const arma::mat rest = noisy.centres - slopes.t() * exact.centres;

    arma::mat U = principal_axes(rest, w.sizes);
    U.resize(U.n_rows, std::min(U.n_cols, arma::accu(w.sizes > 0) - 1 - exact.blur.n_elem));
    const double leverage = std::sqrt(arma::accu(w.sizes)) * arma::norm(noisy.centres, "fro");
    return sift((noisy.axes - exact.axes * slopes) * U, U.t() * rest, w, leverage);
}
/// @unfold

/// @fold Back to the table's units
Space in_table_units(const Space& space, const Whitening& w, double stretch) {
    return {stretch * w.units.to_table(space.axes),
            stretch * (space.centres.each_col() + space.axes.t() * w.mean), stretch * space.blur};
}

arma::mat unit_directions(const Space& exact, const Space& finite, const Whitening& w) {
    arma::mat W = w.units.to_table(arma::join_rows(exact.axes, finite.axes));
    const arma::mat centres = arma::join_cols(exact.centres, finite.centres);
    W.cols(arma::find(centres.col(arma::index_max(w.sizes > 0)) > 0)) *= -1;
    return arma::normalise(W) + 0.0; // turns -0 into 0
}
/// @unfold

/// ## The linear discriminant functions (线性判别函数)
///
/// Multiplied out, $-\frac12 \lVert z - c_i \rVert^2$ is $z^\top c_i - \frac12 \lVert c_i \rVert^2$ and a term
/// that all classes share. With the log prior, that is the class's score. The exact space should count
/// infinitely more. It counts just so much that even its two nearest means are certain, and if it has
/// $N - 1$ axes it leaves nothing else to decide.
void set_discriminant_functions(Fit& model, Solution solution) {
    const Space& exact = solution.exact;
    const Space& noisy = solution.noisy;
    double nearest = arma::datum::inf;
    for (arma::uword i = 0; i < exact.centres.n_cols && !exact.axes.is_empty(); ++i) {
        arma::rowvec apart =
            arma::sum(arma::square(exact.centres.each_col() - exact.centres.col(i)));
        nearest = std::min(nearest, apart.replace(0, arma::datum::inf).min());
    }
    const double open = exact.axes.n_cols + 1 == arma::accu(model.priors > 0) ? 0 : 1;
    const arma::mat C = arma::join_cols(exact.centres, noisy.centres);
    const arma::mat weighted =
        arma::join_cols(2 * Fit::certain / nearest * exact.centres, open * noisy.centres);
    arma::vec log_priors = open * arma::log(model.priors);
    log_priors(arma::find(model.priors == 0)).fill(-Fit::certain);
    model.weights = arma::join_rows(exact.axes, noisy.axes) * weighted;
    solution.scores_at_origin = log_priors - arma::sum(C % weighted).t() / 2;
    model.intercepts = solution.scores_at_origin - model.weights.t() * model.origin;
    model.solution = std::make_shared<const Solution>(std::move(solution));
}

} // namespace

/// ## Putting it together (完整的拟合)
///
/// The covariance is $S_w/(m - N)$, so stretching the whitened axes by $\sqrt{m - N}$ makes it $I$.
Fit fit(const Whitening& whitening, Priors priors) {
    const SerialBlas serial_blas;
    const arma::mat null_gaps = whitening.null_part();
    const arma::mat whitened_gaps = whitening.whiten(whitening.gaps - null_gaps);
    const Space exact = exact_axes(null_gaps, whitened_gaps, whitening);
    const Space noisy = noisy_axes(whitened_gaps, whitening);
    const Space finite = finite_eigenvectors(noisy, exact, whitening);

    const arma::vec infinite(exact.blur.n_elem, arma::fill::value(arma::datum::inf));
    const arma::vec& sizes = whitening.sizes;
    const arma::vec weights = priors == Priors::equal ? arma::vec(arma::sign(sizes)) : sizes;
    Fit model;
    model.directions = unit_directions(exact, finite, whitening);
    model.eigenvalues = arma::join_cols(infinite, arma::square(finite.centres) * sizes);
    model.priors = weights / arma::accu(weights);
    model.rank = whitening.factor.rank();
    model.origin = whitening.units.centre;
    set_discriminant_functions(
        model, {in_table_units(exact, whitening, 1),
                in_table_units(noisy, whitening, std::sqrt(whitening.degrees_of_freedom()))});
    return model;
}

Fit fit(const Design& design, const arma::uvec& labels, const FitOptions& options) {
    if (labels.is_empty() || labels.n_elem != design.n_rows()) {
        throw InputError("LDA needs at least one row, and one label for each row");
    }
    const SerialBlas serial_blas;
    require_no_wild_rows(design);
    return fit(whitening(design, labels, options), options.priors);
}

} // namespace melon::lda
