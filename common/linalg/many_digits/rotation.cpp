#include <melon/linalg/many_digits/many_digits.hpp>
#include <melon/linalg/many_digits/rotation.hpp>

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

/// Multiplies a column z by a factor if doubles could not hold its square. Its coefficient is then divided
/// by the factor, so its row of Q is multiplied to keep the weights. But under a ridge λ a tiny column has
/// the coefficient zᵀr / λ, which is multiplied instead, so the row is divided.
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
    const md::Rows X = rows_.typed().features(rows_.spanning());
    const md::Vector origin = intercept ? X[0] : precision_.zeros(n_features_);
    md::Orthonormal found = md::orthonormalised(md::less(X, origin), precision_);
    if (found.Q.size() < n_features_) {
        entangled_ = undecided(found.Q, n_features_, precision_.bits);
    }
    bring_into_range(found, ridge);
    columns_ = rows_.through(found.L);
    Q_ = std::move(found.Q);
    for (md::Vector& q : Q_) {
        q.emplace_back(-md::dot(origin, q));
    }
}

/// A dependence that holds only to within rounding leaves the spanning rows a direction that the others
/// do not share. If Q has made use of it, the spare rows show it, unless they keep the dependences exactly.
bool Rotation::rests_on_rounding() const {
    constexpr double tolerated = 1e-6;
    if (!rows_.has_dependence() || rows_.spare().is_empty()) {
        return false;
    }
    const md::Rows spare = rows_.typed().features(rows_.spare());
    const arma::mat columns = evaluate(rows_.spare()).hi;
    const arma::rowvec size = arma::max(arma::abs(evaluate(rows_.spanning()).hi), 0);
    bool differs = false;
    for (std::size_t i = 0; i < spare.size(); ++i) {
        for (std::size_t k = 0; k < Q_.size(); ++k) {
            const double value = md::Real(md::dot(spare[i], Q_[k]) + Q_[k].back()).get_d();
            differs = differs || std::abs(value - columns(i, k)) > tolerated * size(k);
        }
    }
    if (!differs) {
        return false;
    }
    const md::Rows X = rows_.typed().features(rows_.spanning());
    const md::Orthonormal flat = md::orthonormalised(md::less(X, X[0]), precision_);
    return std::ranges::any_of(md::less(spare, X[0]), [&](const md::Vector& x) {
        return md::norm(flat.remainder(x)) > precision_.negligible;
    });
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
