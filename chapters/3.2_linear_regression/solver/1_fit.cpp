#include <melon/base/input_error.hpp>
#include <melon/design/blocks.hpp>
#include <melon/linalg/triangle.hpp>
#include <melon/linear_regression/solver/centred_system.hpp>
#include <melon/linear_regression/solver/unrounded.hpp>

#include <algorithm>
#include <cmath>

namespace melon::linear_regression {
namespace {

/// ## The default solver (默认解法)
///
/// [QR and SVD](3.2.md#svd) still lose $\log_{10}\kappa$ digits, and more when the residual is large. The default
/// aims at the exact answer for the doubles that it is given. It first makes $\kappa$ as small as it can,
/// and then corrects its own rounding. (No solver can mend errors that are already in the table.)
///
/// ### Removing needless ill-conditioning (消除不必要的病态)
///
/// **Offsets.** A column of years is almost parallel to the column of ones. By (3.8), the best $b$
/// is $\bar y - \boldsymbol w^\top\bar{\boldsymbol x}$. Putting that into $E$ leaves a problem in
/// $\boldsymbol w$ alone, on the centred columns $\mathbf Z$, which are orthogonal to the ones.
///
/// **Units.** Multiplying a column by a constant changes $\kappa$, but not the relative size of any
/// rounding error in a factor such as $\mathbf R$. So $\kappa$ is judged with columns of length one.
///
/// **Powers.** To fit a polynomial, `--degree` takes $x, x^2, x^3, \dots$ as the columns. They look
/// much alike, and merely rounding them to doubles changes the answer. The polynomials
/// $x - a_1,\ (x - a_1)(x - a_2), \dots$ give the same fitted curves. With each new root at the
/// sample where the last polynomial is largest in size, each peaks where all the later ones vanish, so
/// they are far from parallel. The solver finds their coefficients $\boldsymbol v$, and multiplies
/// the brackets out at the very end: $\boldsymbol w = \mathbf T\boldsymbol v$.
///
/// A ridge and the shortest $\boldsymbol w$ both measure $\|\boldsymbol w\|$, which this $\mathbf T$
/// distorts. For them the solver takes as $\mathbf T$ an orthonormal basis of the rows of $\mathbf Z$
/// instead. Then $\|\boldsymbol w\| = \|\boldsymbol v\|$, so the ridge keeps its form. And what $\mathbf T$
/// leaves out is at right angles to every row: it would lengthen $\boldsymbol w$ and change no fitted
/// value. Finding this basis can cancel dozens of digits, so it is done in much longer numbers, from a
/// few rows that span the rest.
///
/// `CentredSystem` does all three, and finds a triangle with $\mathbf R^\top\mathbf R = \mathbf
/// Z^\top\mathbf Z$: by Cholesky's method from $\mathbf Z^\top\mathbf Z$ if $\kappa$ is small, which
/// is quickest, and otherwise by QR. It takes a column to be dependent only if the others explain it
/// to within the rounding of the typed values. So Celsius beside Kelvin is one column, and a
/// timestamp that changes only in its last digits is not a constant.
///
/// ### Columns of text (文本列) {#levels}
///
/// A column with 5,000 cities has 4,999 indicators, and in each row all but at most one are zero. So they
/// are never written out. Their products with each other are counts of rows, and their products with a
/// numeric column are its sums over the rows of each city.
///
/// No row is in two cities, so the cities' own block of $\mathbf X^\top\mathbf X$ is a diagonal matrix
/// $\mathbf D$, which holds their sizes. Let $\boldsymbol u$ be their weights, and $\boldsymbol v$ all the others.
/// The normal equations fall into two groups:
///
/// $$\mathbf D\boldsymbol u + \mathbf B\boldsymbol v = \boldsymbol g, \qquad \mathbf B^\top\boldsymbol u + \mathbf C\boldsymbol v = \boldsymbol h.$$
///
/// The first gives $\boldsymbol u = \mathbf D^{-1}(\boldsymbol g - \mathbf B\boldsymbol v)$, which takes one division for each city.
/// Put that into the second:
///
/// $$(\mathbf C - \mathbf B^\top\mathbf D^{-1}\mathbf B)\,\boldsymbol v = \boldsymbol h - \mathbf B^\top\mathbf D^{-1}\boldsymbol g.$$
///
/// Only this small system needs a triangle. The step is exact, and melon takes it for the text column
/// that has the most levels, in logistic regression and LDA too. It is `Root` in `common/linalg`, which also allows
/// for centring.
///
/// ### Iterative refinement (迭代改进)
///
/// Let $\hat{\boldsymbol w}$ be a rough answer, with the residual $\boldsymbol r = \boldsymbol y -
/// \mathbf X\hat{\boldsymbol w}$. Subtract $\mathbf X^\top\mathbf X\hat{\boldsymbol w}$ from both
/// sides of the normal equations, and they become equations for its error:
///
/// $$\mathbf X^\top\mathbf X\,(\hat{\boldsymbol w}^* - \hat{\boldsymbol w}) = \mathbf X^\top\boldsymbol r.$$
///
/// Solving these is as inexact as before, but now the inexactness is a fraction of the *error*. If
/// one solution is good to 6 digits, two are good to 12. The catch is the right side. It tends to
/// zero by cancellation, so its own rounding would soon be all that is left. It alone is therefore
/// computed in **double-double** arithmetic, which keeps each number's rounding error in a second
/// double and so carries 32 digits. The solver repeats the correction until it no longer matters, and as
/// a rule one round is enough. A row that has a weight counts that many times in every sum, $m$ included.
struct ResidualSums {
    PreciseVector Xt_r;
    double r_squared = 0;

    ResidualSums& operator+=(const ResidualSums& other) {
        Xt_r += other.Xt_r;
        r_squared += other.r_squared;
        return *this;
    }
};

ResidualSums residual_sums(const Unrounded& model, const Design& design, const arma::vec& y) {
    const PreciseVector minus_v = -1 * model.coefficients;
    const ResidualSums zero{arma::vec(arma::size(minus_v.hi))};
    const Packed table = model.basis->packed_arguments(design);
    const auto add = [&](const Block& block, ResidualSums& sums) {
        const PreciseMatrix X = model.basis->evaluate({std::move(block.X)});
        const PreciseVector r =
            add_product(arma::vec(y(block.rows)), table, block.rows, X, minus_v);
        const PreciseVector counted =
            design.row_weights().is_empty() ? r : arma::vec(design.row_weights()(block.rows)) % r;
        add_transposed(sums.Xt_r, table, block.rows, X, counted);
        sums.r_squared += arma::dot(r.hi, counted.hi);
    };
    return sum_over_blocks(table.numbers(), zero, add, 2 * design.n_features());
}

/// Under a ridge $\|\boldsymbol w\| = \|\boldsymbol v\|$, so the penalty is $\lambda\|\boldsymbol v\|^2$. Half its
/// gradient joins the right side as $-\lambda\boldsymbol v$, with nothing for the intercept.
PreciseVector pull_of_ridge(const Unrounded& model, const arma::vec& lambda) {
    return arma::vec(arma::join_cols(-lambda, arma::vec{0.0})) % model.coefficients;
}

/// The last entry of $\mathbf X^\top\boldsymbol r$ is $\sum_i r_i$. Since $\mathbf Z$ is the other
/// columns less their means, $\mathbf Z^\top\boldsymbol r$ is the other entries less $\bar{\boldsymbol
/// x}\sum_i r_i$.
arma::vec centred(const CentredSystem& system, PreciseVector Xt_r) {
    const arma::uword d = system.centre().n_elem;
    for (arma::uword j = 0; j < d; ++j) {
        Xt_r.set(j, Xt_r(j) + (DoubleDouble{-system.centre()(j)} * Xt_r(d)));
    }
    return Xt_r.hi.head(d);
}

/// Going back, a change of $\boldsymbol\delta$ in the weights and of $\ell$ in the fitted value at the centre
/// changes $b$ by $\ell - \bar{\boldsymbol x}^\top\boldsymbol\delta$.
void move(Unrounded& model, const CentredSystem& system, const arma::vec& delta, double level) {
    PreciseVector step(arma::join_cols(delta, arma::vec{level}));
    const arma::uword d = delta.n_elem;
    for (arma::uword j = 0; j < d; ++j) {
        step.set(d, step(d) + exact_product(-system.centre()(j), delta(j)));
    }
    model.coefficients += step;
}

/// One round of refinement also tells what $\|\boldsymbol r\|^2$ has become, with no further pass. A
/// step $\boldsymbol s$ lowers it by $\boldsymbol s^\top(\mathbf X^\top\boldsymbol r_{\text{before}} +
/// \mathbf X^\top\boldsymbol r_{\text{after}})$, as expanding $\|\boldsymbol r - \mathbf X\boldsymbol
/// s\|^2$ shows, and afterwards $\mathbf X^\top\boldsymbol r$ just balances the ridge's pull.
struct Round {
    double error; ///< the sum of squared residuals
    double gain;  ///< how far the objective fell
};

Round refine(Unrounded& model, const CentredSystem& system, const Design& design,
             const arma::vec& y, const FitOptions& options) {
    auto [right_side, r_squared] = residual_sums(model, design, y);
    const PreciseVector pull = pull_of_ridge(model, options.ridge * system.unit());
    right_side += pull;
    const arma::vec g = centred(system, right_side);
    const arma::vec delta = system.solve(g);
    const double sum_of_r = options.intercept ? right_side.hi.back() : 0;
    const double level = sum_of_r / system.total_weight();
    move(model, system, delta, level);

    const double gain = arma::dot(delta, g) + (level * sum_of_r);
    return {r_squared - gain + (2 * arma::dot(delta, pull.hi.head(delta.n_elem))), gain};
}

/// The solver stops when the *next* correction, predicted from the last and from $\kappa$, could not
/// change any weight, or when the corrections no longer shrink. It returns $E$ and the number of rounds.
std::pair<double, unsigned> refine_fully(Unrounded& model, const CentredSystem& system,
                                         const Design& design, const arma::vec& y,
                                         const FitOptions& options) {
    const double shrinkage = std::min(1.0, 100 * system.error_of_solve());
    double last_gain = arma::datum::inf;
    for (unsigned rounds = 1;; ++rounds) {
        const arma::vec before = model.basis->weights(model.coefficients).hi;
        const auto [error, gain] = refine(model, system, design, y, options);
        const arma::vec after = model.basis->weights(model.coefficients).hi;
        const bool settled =
            arma::all(shrinkage * arma::abs(after - before) <= arma::datum::eps * arma::abs(after));
        const bool shrinking = gain < last_gain / 2 && gain > 1e-60 * system.squares_of_y();
        if (settled || !shrinking) {
            return {std::max(error, 0.0), rounds};
        }
        last_gain = gain;
    }
}

/// ### Standard errors from the triangle (由三角矩阵求标准误差)
///
/// With the centred columns $\mathbf Z$ for $\mathbf X$, the [covariance](3.2.md#standard-errors) of $\boldsymbol w$ is
/// $\sigma^2\mathbf R^{-1}\mathbf R^{-\top}$, so its standard errors are $\sigma$ times the lengths of
/// the rows of $\mathbf R^{-1}$. The intercept $\bar y - \bar{\boldsymbol x}^\top\boldsymbol w$ gets the
/// row $-\bar{\boldsymbol x}^\top\mathbf R^{-1}$, and a variance of $\sigma^2/m$ from $\bar y$, which is
/// uncorrelated with $\boldsymbol w$ because the centred columns sum to zero. A [level that was
/// eliminated](#levels) also has a variance of its `own`, which it shares with no other weight.
arma::vec errors_per_sigma(const CentredSystem& system, bool intercept) {
    const arma::uword d = system.centre().n_elem;
    const Factor& factor = system.factor();
    const arma::vec centre = system.centre()(factor.independent);
    const Inverse inverse = factor.root.inverse();
    const auto& [own, shared] = inverse;
    const arma::rowvec of_intercept = -centre.t() * shared;
    arma::vec variance(d + 1);
    if (system.basis()->is_identity()) {
        variance(factor.independent) = inverse.diag();
        variance(d) = arma::dot(of_intercept, of_intercept);
    } else {
        arma::mat rows(d + 1, d);
        rows.rows(factor.independent) = shared;
        rows.row(d) = of_intercept;
        variance = arma::sum(arma::square(system.basis()->rounded_weights(std::move(rows))), 1);
    }
    variance(d) += arma::dot(own, arma::square(centre));
    variance(d) += 1 / system.total_weight();
    return arma::sqrt(variance.head(intercept ? d + 1 : d));
}

/// @fold The other statistics, from E
Statistics statistics(const CentredSystem& system, double error, const FitOptions& options) {
    Statistics result{.rank = system.rank() + (options.intercept ? 1 : 0)};
    if (system.squares_of_y() > 0) {
        result.r_squared = 1 - (error / system.squares_of_y());
    }
    const double freedom = system.total_weight() - static_cast<double>(result.rank);
    if (freedom > 0) {
        const double sigma = std::sqrt(error / freedom);
        result.residual_sd = sigma;
        if (options.ridge == 0 && system.entangled().is_empty()) {
            result.standard_errors = sigma * errors_per_sigma(system, options.intercept);
        }
    }
    return result;
}
/// @unfold

} // namespace

/// The whole solver is a rough solution and its refinement.
Fit fit(const CentredSystem& system, const Design& design, const arma::vec& y,
        const FitOptions& options) {
    const SerialBlas serial_blas;
    Unrounded model{system.basis(), arma::vec(system.centre().n_elem + 1)};
    move(model, system, system.solve(system.right_side()), system.centre_of_y());
    const auto [error, rounds] = refine_fully(model, system, design, y, options);

    Fit result{{},
               system.entangled(),
               options.statistics ? statistics(system, error, options) : Statistics{},
               rounds,
               std::make_shared<const Unrounded>(model)};
    result.set_coefficients(model.basis->weights(model.coefficients).hi);
    if (!result.coefficients().is_finite()) {
        throw InputError(
            "The weights are too large for doubles. Lower the degree, or change the units");
    }
    result.precise_scores = model.multiplied_out(design);
    return result;
}

Fit fit(const Design& design, const arma::vec& y, const FitOptions& options) {
    return fit(CentredSystem(design, y, options.intercept, options.ridge), design, y, options);
}

/// Predictions use the unrounded coefficients. For a polynomial in the year, the terms $w_j x^j$ are
/// so much larger than their sum that rounding each $w_j$ to 16 digits can spoil it altogether. So
/// the brackets are multiplied out in as many digits as they need.
arma::mat Fit::scores(const Design& design) const {
    if (intercepts.is_empty() || design.n_features() != weights.n_rows) {
        throw InputError("The rows to predict need one column for each weight");
    }
    if (!unrounded) {
        return product(design, weights) + intercepts(0);
    }
    return precise_scores ? precise_scores(design) : unrounded->scores(design);
}

arma::mat Unrounded::scores(const Design& design) const {
    return basis->scores(design, coefficients);
}

} // namespace melon::linear_regression
