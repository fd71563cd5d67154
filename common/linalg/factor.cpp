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

/// The Cholesky factor of columns of length one, if it can be trusted: ‖R⁻¹‖ is small, and no
/// combination of the columns is as short as their noise.
bool trustworthy(const arma::mat& R, const arma::vec& relative_noise, double& condition) {
    const double inverse = inverse_norm(R);
    condition = inverse * triangle_norm(R);
    return inverse < safe_inverse_norm && 4 * inverse * arma::norm(relative_noise) < 1;
}

/// Zeroes the coefficients that noise alone could have made.
void drop_bystanders(Factor& f, const arma::vec& noise) {
    if (f.dependence.is_empty()) {
        return;
    }
    const arma::mat inverse = invert_triangle(f.R.each_row() / noise(f.independent).t());
    const arma::vec leeway = arma::sqrt(arma::sum(arma::square(inverse), 1)) / noise(f.independent);
    parallel_for(f.dependent.n_elem, [&](std::size_t j) {
        const arma::vec c = f.dependence.col(j);
        const double tolerance =
            noise(f.dependent(j)) + arma::dot(arma::abs(c), noise(f.independent));
        const arma::uvec keep = arma::abs(c) > tolerance * leeway;
        if (arma::all(keep) || !arma::any(keep)) {
            return;
        }
        arma::vec kept = c % keep;
        // Among near copies, one that stays has to take over the share of one that goes.
        if (const arma::vec lost = f.R * (c - kept); arma::norm(lost) > 16 * tolerance) {
            arma::mat Q;
            arma::mat T;
            arma::qr_econ(Q, T, f.R.cols(arma::find(keep)));
            kept(arma::find(keep)) += back_substitute(T, Q.t() * lost);
        }
        f.dependence.col(j) = kept;
    });
}

std::optional<Factor> by_cholesky(const Columns& columns, arma::mat unit_gram) {
    Factor f;
    if (!arma::chol(unit_gram, unit_gram) ||
        !trustworthy(unit_gram, columns.noise / columns.length, f.condition)) {
        return std::nullopt;
    }
    f.independent = counting_from(0, columns.count());
    f.R = std::move(unit_gram);
    f.R.each_row() %= columns.length.t();
    f.dependence.set_size(columns.count(), 0);
    return f;
}

/// The Gram matrix can only suggest a dependence, to eight digits. One pass over the rows corrects
/// the coefficients and tells whether it holds to all sixteen.
bool confirm_dependence(Factor& f, const Columns& columns) {
    const arma::uword r = f.rank();
    const arma::uword q = f.dependent.n_elem;
    const Design ordered = columns.Z.with_features(arma::join_cols(f.independent, f.dependent));
    const arma::mat sums =
        sum_over_blocks(ordered, arma::mat(r + 1, q), [&](const Block& block, arma::mat& sum) {
            weigh_by_roots(block.X, ordered.row_weights(), block.rows);
            const arma::mat basis(block.X.memptr(), block.X.n_rows, r, false, true);
            const arma::mat rest = block.X.tail_cols(q) - basis * f.dependence;
            sum.head_rows(r) += basis.t() * rest;
            sum.row(r) += arma::sum(arma::square(rest));
        });
    const arma::mat explained = forward_substitute(f.R, sums.head_rows(r));
    f.dependence += back_substitute(f.R, explained);
    const arma::rowvec unexplained = sums.row(r) - arma::sum(arma::square(explained));
    const arma::vec tolerance =
        columns.noise(f.dependent) + arma::abs(f.dependence).t() * columns.noise(f.independent);
    return arma::all(unexplained.t() <= arma::square(tolerance));
}

/// For a table whose columns are either plainly independent or exactly dependent.
std::optional<Factor> by_pivoted_cholesky(const Columns& columns, arma::mat unit_gram) {
    // Of two copies, the pivoting is to keep the one with less noise, and else the earlier.
    const arma::vec noisiness = arma::round(arma::log10(columns.noise / columns.length));
    const arma::vec preference =
        1 - 1e-3 * (noisiness - noisiness.min()) - arma::linspace(0, 1e-4, columns.count());
    unit_gram.each_col() %= preference;
    unit_gram.each_row() %= preference.t();

    const char upper = 'U';
    const auto n = static_cast<arma::blas_int>(columns.count());
    const double smallest_pivot = std::pow(safe_inverse_norm, -2);
    arma::Col<arma::blas_int> pivots(columns.count());
    arma::vec work(2 * columns.count());
    arma::blas_int rank = 0;
    arma::blas_int info = 0;
    arma::lapack::pstrf(&upper, &n, unit_gram.memptr(), &n, pivots.memptr(), &rank, &smallest_pivot,
                        work.memptr(), &info);

    const auto r = static_cast<arma::uword>(rank);
    const arma::uvec order = arma::conv_to<arma::uvec>::from(pivots) - 1;
    Factor f;
    f.independent = order.head(r);
    f.dependent = order.tail(order.n_elem - r);
    unit_gram.each_row() /= preference(order).t();
    f.R = arma::trimatu(unit_gram.submat(0, 0, arma::size(r, r)));
    const arma::vec relative_noise = columns.noise(f.independent) / columns.length(f.independent);
    if (f.dependent.is_empty() || !trustworthy(f.R, relative_noise, f.condition)) {
        return std::nullopt;
    }
    f.R.each_row() %= columns.length(f.independent).t();
    f.dependence = back_substitute(f.R, unit_gram.submat(0, r, arma::size(r, order.n_elem - r)));
    f.dependence.each_row() %= columns.length(f.dependent).t();
    return confirm_dependence(f, columns) ? std::optional(std::move(f)) : std::nullopt;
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
    f.dependent = order.tail(order.n_elem - r);
    f.R = R.submat(0, 0, arma::size(r, r));
    f.dependence = back_substitute(f.R, Q.head_cols(r).t() * T.cols(f.dependent));
    f.dependence.each_col() /= columns.noise(f.independent);
    f.dependence.each_row() %= columns.noise(f.dependent).t();
    f.R.each_row() %= columns.noise(f.independent).t();
    const arma::mat unit = arma::normalise(f.R);
    f.condition = triangle_norm(unit) * inverse_norm(unit);
    return f;
}

/// By the quickest of the three methods that can vouch for its result.
Factor factor_columns(const Columns& columns, const arma::mat& gram, const arma::uvec& which) {
    const auto unit_gram = [&]() -> arma::mat {
        limits::require_memory(std::pow(static_cast<double>(which.n_elem), 2), "a Cholesky factor");
        arma::mat G = gram(which, which);
        G.each_col() /= columns.length;
        G.each_row() /= columns.length.t();
        G.diag().ones();
        return G;
    };
    const bool ridged = arma::any(columns.ridge);
    std::optional<Factor> f;
    if (!gram.is_empty() && (ridged || columns.count() <= columns.Z.n_rows())) {
        f = by_cholesky(columns, unit_gram());
        if (!f && !ridged) {
            f = by_pivoted_cholesky(columns, unit_gram());
        }
    }
    return f ? std::move(*f) : by_qr(columns);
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

Factor factor(const Design& Z, const arma::mat& gram, const arma::vec& size,
              const arma::vec& ridge) {
    const SerialBlas serial_blas;
    const arma::vec penalty = ridge.is_empty() ? arma::vec(Z.n_features()) : ridge;
    const arma::vec squares = gram.is_empty() ? squared_lengths(Z) : arma::vec(gram.diag());
    const arma::vec length = arma::sqrt(arma::clamp(squares, 0, arma::datum::inf) + penalty);
    const arma::vec noise = rounding_noise(Z, length, size);
    const arma::uvec varying = arma::find(length > noise);

    Factor f;
    if (!varying.is_empty()) {
        const Columns columns{Z.with_features(varying), length(varying), noise(varying),
                              penalty(varying)};
        f = factor_columns(columns, gram, varying);
        drop_bystanders(f, columns.noise);
    }
    const arma::uvec dependent =
        arma::join_cols(arma::uvec(varying(f.dependent)), arma::find(length <= noise));
    const arma::uvec ascending = arma::sort_index(dependent);
    f.independent = varying(f.independent);
    f.dependent = dependent(ascending);
    f.dependence.resize(f.rank(), dependent.n_elem);
    f.dependence = arma::mat(f.dependence.cols(ascending));
    return f;
}

arma::uvec Factor::entangled() const {
    const arma::uvec used = independent(arma::find(arma::any(dependence, 1)));
    return arma::sort(arma::join_cols(used, dependent));
}

arma::mat Factor::solve(const arma::mat& g) const {
    const SerialBlas serial_blas;
    arma::mat w(arma::size(g));
    w.rows(independent) = back_substitute(R, forward_substitute(R, g.rows(independent)));
    return w;
}

arma::mat Factor::least_norm(const arma::mat& w) const {
    return LeastNorm(*this)(w);
}

arma::mat Factor::null_space() const {
    const arma::uword q = dependent.n_elem;
    limits::require_memory(static_cast<double>((rank() + q) * q), "a basis of the null space");
    arma::mat basis(rank() + q, q);
    basis.rows(independent) = -dependence;
    for (arma::uword j = 0; j < q; ++j) {
        basis(dependent(j), j) = 1;
    }
    return basis;
}

} // namespace melon
