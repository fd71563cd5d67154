#include <melon/base/input_error.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

#include <algorithm>
#include <cmath>

namespace melon::lda {

/// ## Standard units and whitening (标准化与白化)
///
/// To **whiten** is to change to coordinates in which $S_w$ is $I$, so that the classes are round.
/// Every column is first divided by the root of its total scatter, the diagonal of (3.40). After that
/// nothing can depend on the units of the table. A ridge $L$ replaces $S_w$ by $S_w + LI$ in the
/// table's own units, so it counts as scatter too. A constant column is multiplied by zero.
///
/// `factor` then finds a largest set of columns that are independent within the classes, and $R$
/// with $S_w = R^\top R$ on them. It calls a column dependent only if the others explain it to
/// within the rounding of the typed values. The same rounding moves each class mean a little. That
/// distance is its *blur*, and means that differ by less are taken to be equal.
Whitening whitening(Summary summary, const Design& design, const arma::uvec& labels,
                    const FitOptions& options) {
    const double ridge = options.ridge;
    const arma::vec unit =
        options.unit_ridge.is_empty() ? arma::ones(design.n_features()) : options.unit_ridge;
    if (!std::isfinite(ridge) || ridge < 0) {
        throw InputError("the ridge must be a finite number, zero or more");
    }
    auto& [sizes, anchors, shifts, S_w, within] = summary;
    const double m = arma::accu(sizes);
    const arma::mat means = anchors + shifts;
    const arma::vec largest = means.col(sizes.index_max());

    Whitening w;
    auto& [origin, scale] = w.units;
    w.sizes = sizes;
    origin = largest + (means.each_col() - largest) * (sizes / m);
    w.gaps = (anchors.each_col() - origin) + shifts;
    w.mean = w.gaps * (sizes / m);
    w.gaps.each_col() -= w.mean;
    w.gaps.cols(arma::find(sizes == 0)).zeros();

    const Design rows = design.plain();
    const arma::vec total = within + arma::square(w.gaps) * sizes;
    const arma::vec typing = arma::datum::eps * arma::max(arma::abs(means), 1);
    const arma::vec deviation = arma::sqrt(total / m);
    scale = 1 / arma::sqrt(total + ridge * unit);
    scale(arma::find(deviation <= typing)).zeros();
    w.mean %= scale;
    w.gaps.each_col() %= scale;
    w.blur = (2 * typing + 32 * arma::datum::eps * deviation) % scale;
    w.residual = rows.centred(means.t(), labels).scaled(scale);

    if (!S_w.is_empty()) {
        S_w.scale(scale);
    }
    const arma::vec norms = arma::sqrt(total + m * arma::square(origin)) % scale;
    w.factor = factor(w.residual, S_w, norms, ridge * unit % scale % scale);
    if (ridge > 0 && arma::all(unit == 1) &&
        (w.factor.condition > 100 || !w.factor.dependent.is_empty())) {
        w.shorten = LeastNorm(find_dependences(rows).factor);
    }
    return w;
}

/// With more columns than rows and no ridge, the rows themselves are a smaller matrix than $S_w$.
Whitening whitening(const Design& design, const arma::uvec& labels, const FitOptions& options) {
    const arma::uword classes = std::max(options.classes, labels.max() + 1);
    const bool with_scatter = design.n_features() <= design.n_rows() || options.ridge > 0;
    return whitening(summarise(design, labels, classes, with_scatter), design, labels, options);
}

/// In the coordinates $R^{-\top}x$ the scatter within the classes is $R^{-\top}S_wR^{-1} = I$. A
/// direction $z$ there is the direction $w = R^{-1}z$ here. If $S_w$ is singular, any vector of its
/// null space may be added to $w$, and the shortest choice favours no column over its copy. With a ridge
/// the answer is already the shortest, in the table's units, but for rounding that a weak ridge magnifies.
arma::mat Whitening::whiten(const arma::mat& v) const {
    return factor.root.forward(v.rows(factor.independent));
}

arma::mat Whitening::axes(const arma::mat& z) const {
    arma::mat w(gaps.n_rows, z.n_cols);
    w.rows(factor.independent) = factor.root.back(z);
    w = units.from_table(shorten(units.to_table(factor.least_norm(w))));
    w.rows(arma::find(units.scale == 0)).zeros();
    return w;
}

/// With one row in every class $m - N$ is zero, and so is $S_w$. The covariance's divisor, $m - N$,
/// then matters only to a ridge, and is taken as 1, or as $m$ if row weights add up to less.
double Whitening::degrees_of_freedom() const {
    const double m = arma::accu(sizes);
    return std::max(std::min(m, 1.0), m - static_cast<double>(arma::accu(sizes > 0)));
}

/// Within the classes, the dependent columns are the others times a matrix $C$. If the class means
/// obey the same rule, a dependent column carries nothing. What they have in excess of it, beyond
/// their blur, separates the classes without any scatter. A gap $\mu_i - \mu$ and its excess differ
/// by a vector that obeys the rule, which lies in the range of $S_w$, so the two have the same part
/// in its null space.
/// @fold The null part of the gaps between the means
arma::mat Whitening::null_part() const {
    arma::mat excess = gaps - factor.implied(gaps);
    excess.rows(factor.independent).zeros();
    excess.rows(arma::find(arma::range(excess, 1) <= blur + factor.implied_size(blur))).zeros();
    return excess.is_zero() ? excess : arma::mat(excess - factor.least_norm(excess));
}
/// @unfold

} // namespace melon::lda
