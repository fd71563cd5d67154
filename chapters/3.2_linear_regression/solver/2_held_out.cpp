#include <melon/base/limits.hpp>
#include <melon/base/progress.hpp>
#include <melon/design/blocks.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linalg/triangle.hpp>
#include <melon/linear_regression/solver/centred_system.hpp>
#include <melon/linear_regression/solver/held_out.hpp>

#include <algorithm>
#include <cmath>

namespace melon::linear_regression {
namespace {

/// ## Cross-validation without refitting (交叉验证的捷径)
///
/// [Cross-validation](3.2.md#degree) predicts each fold $F$ by a fit to the others. For least squares those
/// fits follow from the full one.
///
/// Write $\mathbf G$ for $\mathbf X^\top\mathbf X$ with any ridge added, and $\mathbf X_F$ and
/// $\boldsymbol r_F$ for the fold's rows and residuals. The full fit has $\mathbf G\hat{\boldsymbol w} =
/// \mathbf X^\top\boldsymbol y$. Without the fold, each side loses the fold's terms:
///
/// $$(\mathbf G - \mathbf X_F^\top\mathbf X_F)\,\hat{\boldsymbol w}' = \mathbf G\hat{\boldsymbol w} - \mathbf X_F^\top\boldsymbol y_F.$$
///
/// Subtract $(\mathbf G - \mathbf X_F^\top\mathbf X_F)\,\hat{\boldsymbol w}$ from both sides, and the right
/// becomes $-\mathbf X_F^\top\boldsymbol r_F$. That gives $\hat{\boldsymbol w}' - \hat{\boldsymbol w}$, and
/// with it the new fit's residuals on the fold, $\boldsymbol r_F - \mathbf X_F(\hat{\boldsymbol w}' -
/// \hat{\boldsymbol w})$:
///
/// $$\boldsymbol r_F^{\text{out}} = \boldsymbol r_F + \mathbf X_F\,(\mathbf G - \mathbf X_F^\top\mathbf X_F)^{-1}\,\mathbf X_F^\top\boldsymbol r_F.$$
///
/// @fold This formula in the solver's terms, and when it is safe
///
/// Any columns with the same span give the same predictions, so we use the solver's centred ones.
struct FullFit {
    Design X;
    Root root; ///< of G, but for the constant, which is at right angles to those columns
    bool intercept;
    arma::vec r;
    double rounding;  ///< the relative error of solving with the root
    double condition; ///< of the root
};

FullFit full_fit(const Design& design, const arma::vec& y, const FitOptions& options,
                 const arma::vec& unit) {
    const CentredSystem system(design, y, options.intercept, options.ridge, unit);
    return {system.spanning_columns(), system.factor().root,
            options.intercept,         y - fit(system, design, y, options).scores(design),
            system.error_of_solve(),   system.factor().condition};
}

/// The subtraction cancels if the fold holds nearly all that is known about some direction, as when
/// it has every row of one level. The shortcut is taken only where it leaves nine digits, and gives
/// NaN for "refit" elsewhere.
arma::vec residuals_out_of_folds(const FullFit& full, const Folds& folds, double tolerated_error) {
    const Design X = full.intercept ? full.X.with_constant() : full.X;
    const arma::uword d = X.n_features();
    arma::mat whole = arma::resize(full.root.triangle(), d, d);
    if (full.intercept) {
        whole.back() = std::sqrt(static_cast<double>(X.n_rows()));
    }
    const arma::mat G = whole.t() * whole;
    arma::vec r_out = full.r * arma::datum::nan;
    parallel_for(folds.count, [&](std::size_t fold) {
        const arma::uvec F = folds.test_rows(fold);
        const Design X_F = X.with_rows(F).compacted();
        const arma::mat sums = gram(X_F.with_column(full.r(F), "r"));
        arma::mat R;
        if (arma::chol(R, G - sums.submat(0, 0, arma::size(G))) &&
            full.rounding * std::pow(growth_of_inverse(whole, R), 2) <= tolerated_error) {
            const arma::vec change = back_substitute(R, forward_substitute(R, sums.col(d).head(d)));
            r_out(F) = full.r(F) + product(X_F, change);
        }
    });
    return r_out;
}
/// @unfold

/// For a fold of one row, $\mathbf X_F = \hat{\boldsymbol x}_i^\top$. Let $h_i = \hat{\boldsymbol
/// x}_i^\top\mathbf G^{-1}\hat{\boldsymbol x}_i$, the row's **leverage** (杠杆值): it is the weight of
/// $y_i$ in its own prediction (3.12). Multiplying out shows that $(\mathbf G - \hat{\boldsymbol
/// x}_i\hat{\boldsymbol x}_i^\top)\,\mathbf G^{-1}\hat{\boldsymbol x}_i = (1 - h_i)\,\hat{\boldsymbol
/// x}_i$. So the inverse above takes $\hat{\boldsymbol x}_i$ to $\mathbf G^{-1}\hat{\boldsymbol
/// x}_i/(1 - h_i)$, and leave-one-out (留一法) costs one pass:
///
/// $$r_i^{\text{out}} = r_i + \frac{h_i}{1 - h_i}\,r_i = \frac{r_i}{1 - h_i}.$$
///
/// A row of leverage one is fitted exactly whatever its target, so its formula reads $0/0$. Rows near
/// that are refitted, and so are those whose leverage a huge $\kappa$ has blurred. They are few,
/// since the leverages add up to at most the rank.
arma::vec residuals_left_out(const FullFit& full, double tolerated_error) {
    const double of_constant = full.intercept ? 1 / static_cast<double>(full.r.n_elem) : 0;
    const arma::vec h = full.root.inverse().leverages(full.X) + of_constant;
    arma::vec r_out = full.r / (1 - h);
    r_out(arma::find(h > 0.5 && full.rounding > tolerated_error * (1 - h))).fill(arma::datum::nan);
    r_out(arma::find(arma::datum::eps * full.condition * h > 1e-5)).fill(arma::datum::nan);
    return r_out;
}

/// @fold The same shortcut with more columns than rows
///
/// In a wide table every leverage is one, or nearly. To get round the $0/0$, write the fold's formula
/// with the matrix $\mathbf P = \mathbf X\mathbf G^{-1}\mathbf X^\top$ that makes the predictions. The
/// step that gave $1 - h_i$ gives, for any fold, $(\mathbf I - \mathbf P)_{FF}\,\boldsymbol
/// r_F^{\text{out}} = \boldsymbol r_F = \big((\mathbf I - \mathbf P)\,\boldsymbol y\big)_F$.
///
/// The intercept fits the part of $\boldsymbol y$ along the ones exactly. Let the columns of $\mathbf B$
/// be an orthonormal basis of the other directions, and $\mathbf A = \mathbf B^\top\mathbf Z$. Then
///
/// $$\mathbf I - \mathbf P = \mathbf B\big(\mathbf I - \mathbf A(\mathbf A^\top\mathbf A + \lambda\mathbf I)^{-1}\mathbf A^\top\big)\mathbf B^\top = \lambda\mathbf M, \qquad \mathbf M = \mathbf B\,(\mathbf A\mathbf A^\top + \lambda\mathbf I)^{-1}\mathbf B^\top,$$
///
/// as multiplying the middle bracket by $\mathbf A\mathbf A^\top + \lambda\mathbf I$ shows. The $\lambda$
/// cancels from both sides, leaving $\mathbf M_{FF}\,\boldsymbol r_F^{\text{out}} = (\mathbf M\boldsymbol
/// y)_F$. This holds even as $\lambda \to 0$, provided that the rows are independent.
std::optional<arma::vec> wide_residuals(const Design& design, const arma::vec& y,
                                        const Folds& folds, const FitOptions& options,
                                        double tolerated_error) {
    const arma::uword m = y.n_elem;
    limits::require_memory(6 * static_cast<double>(m * design.n_features()), "a table this wide");
    arma::mat B = arma::eye(m, m);
    arma::mat Z = design.matrix();
    const double size = arma::norm(Z, "fro");
    if (options.intercept) {
        B = arma::null(arma::ones(1, m));
        Z.each_row() -= arma::mean(Z, 0);
    }
    const arma::mat At = Z.t() * B;
    const arma::vec each = arma::ones(B.n_cols);
    const Factor rows = factor(At, arma::mat(At.t() * At), size * each, options.ridge * each);
    if (!rows.dependent.is_empty() ||
        arma::datum::eps * size * rows.root.inverse_norm(each) > tolerated_error) {
        return std::nullopt;
    }
    const arma::mat M = B * rows.solve(B.t());
    arma::vec r = M * (y - (options.intercept ? arma::mean(y) : 0));
    for (arma::uword fold = 0; fold < folds.count; ++fold) {
        const arma::uvec F = folds.test_rows(fold);
        r(F) = arma::solve(M(F, F), r(F));
    }
    return r;
}
/// @unfold

/// @fold Taking each fold by a shortcut, or else by a fit
arma::vec quick_residuals(const Design& design, const arma::vec& y, const Folds& folds,
                          const FitOptions& options, const arma::vec& unit, double tolerated) {
    // The shortcuts count each row once. The one for folds would write out every level's indicator.
    if (!design.row_weights().is_empty() ||
        (!folds.leave_one_out() && !design.has_powers() && packable(design).n_elem > 64)) {
        return y * arma::datum::nan;
    }
    if (design.n_features() >= y.n_elem && !design.has_powers() && unit.is_empty()) {
        if (const std::optional<arma::vec> r =
                wide_residuals(design, y, folds, options, tolerated)) {
            return *r;
        }
    }
    const FullFit full = full_fit(design, y, options, unit);
    return folds.leave_one_out() ? residuals_left_out(full, tolerated)
                                 : residuals_out_of_folds(full, folds, tolerated);
}

} // namespace

HeldOut held_out(const Design& design, const arma::vec& y, const Folds& folds, FitOptions options,
                 const arma::vec& unit, double tolerated) {
    const SerialBlas serial_blas;
    options.statistics = false;
    arma::vec f = y - quick_residuals(design, y, folds, options, unit, tolerated);
    const arma::uvec unsafe = arma::unique(folds.of_row(arma::find_nonfinite(f)));
    Progress progress("refitting", unsafe.n_elem);
    parallel_for(unsafe.n_elem, [&](std::size_t k) {
        const arma::uvec training = folds.training_rows(unsafe(k));
        const arma::uvec test = folds.test_rows(unsafe(k));
        const Design rest = design.with_rows(training);
        const CentredSystem system(rest, y(training), options.intercept, options.ridge, unit);
        f(test) = fit(system, rest, y(training), options).scores(design.with_rows(test));
        progress.advance();
    });
    return {f, unsafe.n_elem};
}
/// @unfold

} // namespace melon::linear_regression
