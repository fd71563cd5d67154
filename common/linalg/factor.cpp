#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/factor.hpp>
#include <melon/linalg/least_norm.hpp>
#include <melon/linalg/triangle.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace melon {
namespace {

/// Cholesky loses twice as many digits as ‖R⁻¹‖ has, with columns of length one. This leaves ten.
constexpr double safe_inverse_norm = 2e3;

/// The columns to be factored, none of them constant.
struct Columns {
    Design Z;
    arma::vec length; ///< with the ridge
    arma::vec noise;  ///< how far rounding may have moved each
    arma::vec ridge;

    arma::uword count() const { return length.n_elem; }
};

/// Typing a value and centring it each cost half an ulp of its size, and a power multiplies that.
/// The rounding of our own sums is relative to the centred length, and grows slowly with the rows.
arma::vec rounding_noise(const Design& Z, const arma::vec& length, const arma::vec& size) {
    arma::vec typed = size;
    for (arma::uword j = 0; j < typed.n_elem; ++j) {
        typed(j) *= Z.features()[j].level ? 1 : Z.features()[j].power;
    }
    const double sums = 2 * std::pow(static_cast<double>(Z.n_rows()), 0.25);
    return arma::datum::eps * (typed + sums * length);
}

/// Notes the condition, and returns the norm of the root's inverse. Both are for columns of length one.
double measure_condition(Factor& f, const Columns& columns) {
    const arma::vec length = columns.length(f.independent);
    const double inverse = f.root.inverse_norm(length);
    f.condition = inverse * f.root.norm(length);
    return inverse;
}

/// A Cholesky factor can be trusted if that norm is small, and no combination of the columns is as
/// short as their noise.
bool trustworthy(Factor& f, const Columns& columns) {
    const double inverse = measure_condition(f, columns);
    const arma::vec relative_noise = columns.noise(f.independent) / columns.length(f.independent);
    return inverse < safe_inverse_norm && 4 * inverse * arma::norm(relative_noise) < 1;
}

/// What is left to factor once the levels of the largest attribute are eliminated.
struct Outer {
    Bordered G; ///< with the ridge, and the Schur complement in its corner
    Root inner;

    /// The whole factor, from the triangle of the first outer columns in this order, and the
    /// dependence of the others on them. C is as in Root.
    Factor joined(const arma::uvec& order, arma::mat R, const arma::mat& dependence,
                  const arma::mat& C) const {
        const arma::uvec kept = order.head(R.n_rows);
        const arma::uvec others = order.tail(order.n_elem - R.n_rows);
        Factor f;
        f.independent = arma::join_cols(G.inner, G.outer(kept));
        f.followers = G.outer(others);
        f.root = inner.with_triangle(std::move(R), kept);
        f.dependence.set_size(f.rank(), others.n_elem);
        if (!others.is_empty()) {
            const arma::mat on_inner = C.rows(others) - arma::mat(dependence.t() * C.rows(kept));
            f.dependence = arma::join_cols(on_inner.t(), dependence);
        }
        return f;
    }

    arma::mat unit_corner(const arma::vec& length) const {
        arma::mat unit = arma::symmatu(G.corner);
        unit.each_col() /= length;
        unit.each_row() /= length.t();
        return unit;
    }
};

Outer eliminated(Bordered gram, const arma::vec& ridge) {
    gram.add_to_diagonal(ridge);
    Root inner = Root::eliminating(gram);
    return {std::move(gram), std::move(inner)};
}

/// Zeroes the coefficients that noise alone could have made.
void drop_bystanders(Factor& f, const arma::vec& noise) {
    if (f.dependence.is_empty()) {
        return;
    }
    const arma::vec own = noise(f.independent);
    const arma::vec leeway = arma::sqrt(f.root.scaled(1 / own).inverse().diag()) / own;
    parallel_for(f.followers.n_elem, [&](std::size_t j) {
        const arma::vec c = f.dependence.col(j);
        const double tolerance = noise(f.followers(j)) + arma::dot(arma::abs(c), own);
        const arma::uvec keep = arma::abs(c) > tolerance * leeway;
        if (arma::all(keep) || !arma::any(keep)) {
            return;
        }
        arma::vec kept = c % keep;
        // Among near copies, one that stays has to take over the share of one that goes.
        if (const arma::vec lost = f.root.times(c - kept); arma::norm(lost) > 16 * tolerance) {
            arma::mat Q;
            arma::mat T;
            const arma::uvec staying = arma::find(keep);
            arma::mat chosen(c.n_elem, staying.n_elem);
            chosen(staying + c.n_elem * counting_from(0, staying.n_elem)).ones();
            arma::qr_econ(Q, T, f.root.times(chosen));
            kept(staying) += back_substitute(T, Q.t() * lost);
        }
        f.dependence.col(j) = kept;
    });
}

std::optional<Factor> by_cholesky(const Columns& columns, const Outer& outer) {
    const arma::vec length = columns.length(outer.G.outer);
    arma::mat R = outer.unit_corner(length);
    if (!arma::chol(R, R)) {
        return std::nullopt;
    }
    R.each_row() %= length.t();
    Factor f = outer.joined(counting_from(0, length.n_elem), std::move(R),
                            arma::mat(length.n_elem, 0), outer.inner.coefficients());
    return trustworthy(f, columns) ? std::optional(std::move(f)) : std::nullopt;
}

/// The Gram matrix can only suggest a dependence, to eight digits. The rows correct the coefficients,
/// and tell whether it holds to all sixteen. They do so for as many at once as the table has columns.
bool confirm_dependence(Factor& f, const Columns& columns) {
    const arma::uword q = f.followers.n_elem;
    const arma::uword at_once = std::max<arma::uword>(columns.Z.attributes().size(), 8);
    for (arma::uword first = 0; first < q; first += at_once) {
        const arma::uvec some = counting_from(first, std::min(at_once, q - first));
        arma::mat N(columns.count(), some.n_elem);
        N.rows(f.independent) = -f.dependence.cols(some);
        N(f.followers(some) + N.n_rows * (some - first)).ones();
        arma::mat rest = product(columns.Z, N);
        weigh_by_roots(rest, columns.Z.row_weights());
        const arma::rowvec squares = arma::sum(arma::square(rest));
        weigh_by_roots(rest, columns.Z.row_weights());
        const arma::mat explained =
            f.root.forward(transposed_product(columns.Z, rest).rows(f.independent));
        f.dependence.cols(some) += f.root.back(explained);
        const arma::rowvec tolerance = columns.noise.t() * arma::abs(N);
        if (!arma::all(squares - arma::sum(arma::square(explained)) <= arma::square(tolerance))) {
            return false;
        }
    }
    return true;
}

/// For a table whose columns are either plainly independent or exactly dependent.
std::optional<Factor> by_pivoted_cholesky(const Columns& columns, const Outer& outer) {
    const arma::vec length = columns.length(outer.G.outer);
    // Of two copies, the pivoting is to keep the one with less noise, and else the earlier.
    const arma::vec noisiness = arma::round(arma::log10(columns.noise(outer.G.outer) / length));
    const arma::vec preference =
        1 - 1e-3 * (noisiness - noisiness.min()) - arma::linspace(0, 1e-4, length.n_elem);
    const arma::vec unit = length / preference;
    arma::mat U = outer.unit_corner(unit);

    const char upper = 'U';
    const auto n = static_cast<arma::blas_int>(length.n_elem);
    const double smallest_pivot = std::pow(safe_inverse_norm, -2);
    arma::Col<arma::blas_int> pivots(length.n_elem);
    arma::vec work(2 * length.n_elem);
    arma::blas_int rank = 0;
    arma::blas_int info = 0;
    arma::lapack::pstrf(&upper, &n, U.memptr(), &n, pivots.memptr(), &rank, &smallest_pivot,
                        work.memptr(), &info);

    const auto r = static_cast<arma::uword>(rank);
    if (r == 0 || r == length.n_elem) {
        return std::nullopt;
    }
    const arma::uvec order = arma::conv_to<arma::uvec>::from(pivots) - 1;
    U.each_row() %= unit(order).t();
    const arma::mat R = arma::trimatu(U.submat(0, 0, arma::size(r, r)));
    Factor f =
        outer.joined(order, R, back_substitute(R, U.submat(0, r, arma::size(r, U.n_cols - r))),
                     outer.inner.coefficients());
    return trustworthy(f, columns) && confirm_dependence(f, columns) ? std::optional(std::move(f))
                                                                     : std::nullopt;
}

/// In units of noise, column k of R⁻¹ is (-c, 1) / R(k, k), where c best explains column k by the
/// earlier ones. So its 1-norm reaches 1 just when the noise of them all covers what is left.
arma::uword rank_above_noise(const arma::mat& R) {
    const arma::uvec faint = arma::find(arma::abs(R.diag()) <= 1, 1);
    const arma::uword most = faint.is_empty() ? R.n_rows : faint(0);
    const arma::mat inverse = invert_triangle(R.submat(0, 0, arma::size(most, most)));
    const arma::uvec explained = arma::find(arma::sum(arma::abs(inverse)) >= 1, 1);
    return explained.is_empty() ? most : explained(0);
}

Factor by_qr(const Columns& columns) {
    const bool wide = columns.count() >= columns.Z.n_rows() && !arma::any(columns.ridge);
    const arma::uword n = wide ? columns.Z.n_rows() : columns.count();
    limits::require_memory(5 * static_cast<double>(n * columns.count()), "a QR decomposition");
    arma::mat T = wide ? root_weighted(columns.Z) : qr_triangle(columns.Z, columns.ridge);
    T.each_row() /= columns.noise.t();

    arma::uvec order = spanning_rows_first(T.t());
    arma::mat Q;
    arma::mat R;
    arma::uvec pivots;
    arma::qr(Q, R, pivots, T.cols(order.head(n)), "vector");
    order.head(n) = arma::uvec(order(pivots));

    const arma::uword r = rank_above_noise(R);
    Factor f;
    f.independent = order.head(r);
    f.followers = order.tail(order.n_elem - r);
    R = arma::mat(R.submat(0, 0, arma::size(r, r)));
    f.dependence = back_substitute(R, Q.head_cols(r).t() * T.cols(f.followers));
    f.dependence.each_col() /= columns.noise(f.independent);
    f.dependence.each_row() %= columns.noise(f.followers).t();
    R.each_row() %= columns.noise(f.independent).t();
    f.root = std::move(R);
    return f;
}

/// QR of what the inner columns leave of the outer ones. The coefficients are corrected once, or their
/// rounding would hide a dependence.
Factor by_qr(const Columns& columns, const Outer& outer) {
    const arma::uvec& inner = outer.G.inner;
    const arma::uvec& rest = outer.G.outer;
    limits::require_memory(3 * static_cast<double>(columns.Z.n_rows() * rest.n_elem),
                           "a QR decomposition");
    const arma::vec ridge = columns.ridge(inner);
    arma::mat M(columns.count(), rest.n_elem);
    M.rows(rest) = arma::eye(rest.n_elem, rest.n_elem);
    M.rows(inner) = -outer.inner.coefficients().t();
    arma::mat left = product(columns.Z, M);
    weigh(left, columns.Z.row_weights());
    M.rows(inner) -= outer.inner.solve_inner(transposed_product(columns.Z, left).rows(inner) +
                                             arma::diagmat(ridge) * M.rows(inner));
    left = product(columns.Z, M);
    weigh_by_roots(left, columns.Z.row_weights());
    left.insert_rows(left.n_rows, arma::diagmat(arma::sqrt(ridge)) * M.rows(inner));

    const Factor f =
        by_qr({left, columns.length(rest), arma::abs(M).t() * columns.noise, columns.ridge(rest)});
    return outer.joined(arma::join_cols(f.independent, f.followers), f.root.triangle(),
                        f.dependence, -arma::mat(M.rows(inner)).t());
}

/// By the quickest of the three methods that can vouch for its result.
Factor factor_columns(const Columns& columns, Bordered gram) {
    const bool ridged = arma::any(columns.ridge);
    std::optional<Factor> f;
    if (!gram.is_empty() && (ridged || gram.outer.n_elem <= columns.Z.n_rows())) {
        limits::require_memory(3 * static_cast<double>(gram.outer.n_elem * gram.size()),
                               "a Cholesky factor");
        const Outer outer = eliminated(std::move(gram), columns.ridge);
        f = by_cholesky(columns, outer);
        if (!f && !ridged) {
            f = by_pivoted_cholesky(columns, outer);
        }
        if (f) {
            return std::move(*f);
        }
        if (outer.G.inner.n_elem > outer.G.outer.n_elem) {
            f = by_qr(columns, outer);
        }
    }
    Factor found = f ? std::move(*f) : by_qr(columns);
    measure_condition(found, columns);
    return found;
}

arma::vec squared_lengths(const Design& Z) {
    return sum_over_blocks(Z, arma::vec(Z.n_features()), [&](const Block& block, arma::vec& sum) {
        weigh_by_roots(block.X, Z.row_weights(), block.rows);
        sum += arma::sum(arma::square(block.X)).t();
    });
}

} // namespace

/// Gaussian elimination finds one many times faster than a pivoted QR would.
arma::uvec spanning_rows_first(arma::mat A) {
    arma::uvec order = counting_from(0, A.n_rows);
    if (A.n_rows > A.n_cols) {
        auto m = static_cast<arma::blas_int>(A.n_rows);
        auto n = static_cast<arma::blas_int>(A.n_cols);
        arma::Col<arma::blas_int> swaps(A.n_cols);
        arma::blas_int info = 0;
        arma::lapack::getrf(&m, &n, A.memptr(), &m, swaps.memptr(), &info);
        for (arma::uword k = 0; k < A.n_cols; ++k) {
            order.swap_rows(k, static_cast<arma::uword>(swaps(k) - 1));
        }
    }
    return order;
}

Factor factor(const Design& Z, const Bordered& gram, const arma::vec& size,
              const arma::vec& ridge) {
    const SerialBlas serial_blas;
    const arma::vec penalty = ridge.is_empty() ? arma::vec(Z.n_features()) : ridge;
    const arma::vec squares = gram.is_empty() ? squared_lengths(Z) : gram.diag();
    const arma::vec length = arma::sqrt(arma::clamp(squares, 0, arma::datum::inf) + penalty);
    const arma::vec noise = rounding_noise(Z, length, size);
    const arma::uvec varying = arma::find(length > noise);

    Factor f;
    if (!varying.is_empty()) {
        const bool all = varying.n_elem == length.n_elem;
        const Columns columns{all ? Z : Z.with_features(varying), length(varying), noise(varying),
                              penalty(varying)};
        f = factor_columns(columns, all || gram.is_empty() ? gram : gram.only(varying));
        drop_bystanders(f, columns.noise);
    }
    const arma::uvec ascending = arma::sort_index(f.followers);
    f.independent = varying(f.independent);
    f.dependent = all_but(f.independent, Z.n_features());
    f.followers = varying(f.followers(ascending));
    f.dependence = arma::mat(f.dependence.cols(ascending));
    return f;
}

arma::uvec Factor::entangled() const {
    const arma::uvec used = independent(arma::find(arma::any(dependence, 1)));
    return arma::sort(arma::join_cols(used, dependent));
}

arma::uvec Factor::constants() const {
    return all_but(arma::join_cols(independent, followers), rank() + dependent.n_elem);
}

arma::uvec Factor::leaders_of(arma::uword column) const {
    return independent(arma::find(dependence.cols(arma::find(followers == column))));
}

arma::mat Factor::implied(const arma::mat& v) const {
    arma::mat all(arma::size(v));
    all.rows(followers) = dependence.t() * v.rows(independent);
    return all;
}

arma::vec Factor::implied_size(const arma::vec& v) const {
    arma::vec all(v.n_elem);
    all(followers) = arma::abs(dependence).t() * arma::abs(v(independent));
    return all;
}

arma::mat Factor::solve(const arma::mat& g) const {
    const SerialBlas serial_blas;
    arma::mat w(arma::size(g));
    w.rows(independent) = root.solve(g.rows(independent));
    return w;
}

arma::mat Factor::least_norm(const arma::mat& w) const {
    return LeastNorm(*this)(w);
}

arma::mat Factor::null_space() const {
    const arma::uword q = dependent.n_elem;
    limits::require_memory(static_cast<double>((rank() + q) * q), "a basis of the null space");
    arma::mat basis(rank() + q, q);
    for (arma::uword j = 0; j < q; ++j) {
        basis(dependent(j), j) = 1;
        for (const arma::uword k : arma::uvec(arma::find(followers == dependent(j)))) {
            basis(independent, arma::uvec{j}) = -dependence.col(k);
        }
    }
    return basis;
}

} // namespace melon
