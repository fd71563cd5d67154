#include <melon/numerics/many_digits.hpp>
#include <melon/numerics/random.hpp>
#include <melon/numerics/rotation.hpp>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

namespace md = many_digits;

/// Three times the bits that lie between the largest and the smallest column: once to see the
/// smallest, once to keep Q orthogonal, and once to tell the smallest from rounding.
md::Precision precision_for(const Run& run) {
    const auto range = static_cast<mp_bitcnt_t>(std::ceil(run.largest - run.smallest));
    const md::Real largest = std::exp2(std::clamp(run.largest, -1000.0, 1000.0));
    return {256 + (3 * range), largest >> (170 + (2 * range))};
}

/// Without an intercept, what counts is whether the features can make a constant. They can unless the
/// flat through the rows X holds zero. But a dependence that is true only to within rounding may be all
/// that keeps it from zero. The spare rows then stray from the flat too, and if X strayed likewise, its
/// point nearest to zero would change altogether. Such a point is taken for zero.
md::Vector zero_as_rounded(const md::Rows& X, const md::Rows& spare,
                           const md::Precision& precision) {
    const auto flat_through = [&](const md::Rows& rows) {
        return md::orthonormalised(md::less(rows, rows[0]), precision);
    };
    if (spare.empty()) {
        return precision.zeros(X[0].size());
    }
    const md::Orthonormal flat = flat_through(X);
    md::Rows strayed = X;
    Random random;
    for (const md::Vector& row : md::less(spare, X[0])) {
        const md::Vector stray = flat.remainder(row);
        for (md::Vector& x : strayed) {
            md::add_multiple(x, md::Real(random.normal(1, 1)(0), precision.bits), stray);
        }
    }
    const md::Vector point = flat.remainder(X[0]);
    const md::Vector change = md::less({flat_through(strayed).remainder(strayed[0])}, point)[0];
    return 30 * md::norm(change) > md::norm(point) ? point : precision.zeros(point.size());
}

/// Scales the columns whose squares doubles could not hold, and their rows of Q to match. A ridge means
/// nothing to a huge column, scaled or not. But it alone decides the coefficient of a tiny one, which is
/// then in proportion to the column, and not to its inverse.
void bring_into_range(md::Orthonormal& found, bool ridge) {
    constexpr double tiny = 1e-120;
    constexpr double huge = 1e120;
    for (std::size_t k = 0; k < found.Q.size(); ++k) {
        const md::Real size = md::norm(md::column(found.L, k));
        if (size < tiny || size > huge) {
            const md::Real factor = (size < tiny ? tiny : huge) / size;
            const md::Real of_weights = ridge && size < tiny ? md::Real(1 / factor) : factor;
            std::ranges::for_each(found.L, [&](md::Vector& row) { row[k] *= factor; });
            std::ranges::for_each(found.Q[k], [&](md::Real& entry) { entry *= of_weights; });
        }
    }
}

/// A feature is decided just when its axis lies in the span of Q.
arma::uvec undecided(const md::Rows& Q, arma::uword features, mp_bitcnt_t bits) {
    arma::uvec open(features);
    for (arma::uword j = 0; j < features; ++j) {
        md::Real rest(1, bits);
        for (const md::Vector& q : Q) {
            rest -= q[j] * q[j];
        }
        open(j) = (rest << (bits / 2)) > 1 ? 1 : 0;
    }
    return arma::find(open);
}

} // namespace

Rotation::Rotation(const Design& design, const Run& run, bool intercept, bool ridge)
    : n_features_(run.features.n_elem), precision_(precision_for(run)),
      rows_(design.with_features(run.features), run.powers, precision_.bits) {
    const arma::uword d = run.features.n_elem;
    const md::Rows X = rows_.features();
    md::Vector origin = intercept ? X[0] : precision_.zeros(d);
    if (!intercept && rows_.has_dependence()) {
        origin = zero_as_rounded(X, rows_.spare_features(), precision_);
    }
    md::Orthonormal found = md::orthonormalised(md::less(X, origin), precision_);
    if (found.Q.size() < d) {
        entangled_ = undecided(found.Q, d, precision_.bits);
    }
    bring_into_range(found, ridge);
    columns_ = rows_.through(found.L);
    Q_ = std::move(found.Q);
    for (md::Vector& q : Q_) {
        q.emplace_back(intercept ? md::Real(-md::dot(origin, q)) : md::Real(0, precision_.bits));
    }
}

md::Vector Rotation::long_weights(const PreciseVector& u) const {
    md::Vector w = precision_.zeros(n_features_ + 1);
    for (std::size_t k = 0; k < Q_.size(); ++k) {
        md::add_multiple(w, md::widened(u(k), precision_.bits), Q_[k]);
    }
    return w;
}

PreciseVector Rotation::weights(const PreciseVector& u) const {
    return md::narrowed(long_weights(u));
}

arma::mat Rotation::T() const {
    arma::mat T(n_features_ + 1, Q_.size());
    for (std::size_t k = 0; k < Q_.size(); ++k) {
        T.col(k) = md::narrowed(Q_[k]).hi;
    }
    return T;
}

/// The columns know nothing of a row that breaks a dependence, so it meets the weights themselves.
PreciseVector Rotation::values(const arma::mat& block, const PreciseVector& u) const {
    PreciseVector f = add_product(arma::vec(block.n_rows), evaluate(block), u);
    const arma::uvec breaking = rows_.breaking(block);
    if (!breaking.is_empty()) {
        const md::Vector w = long_weights(u);
        const md::Rows X = rows_.typed().features(block.rows(breaking));
        for (arma::uword k = 0; k < breaking.n_elem; ++k) {
            f.set(breaking(k), md::narrowed(md::dot(X[k], w) + w.back()));
        }
    }
    return f;
}

} // namespace melon
