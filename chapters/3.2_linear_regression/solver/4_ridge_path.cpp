#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linear_regression/ridge.hpp>
#include <melon/linear_regression/solver/centred_system.hpp>
#include <melon/linear_regression/solver/held_out.hpp>

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>
#include <stdexcept>

namespace melon::linear_regression {
namespace {

/// ## Twenty ridges for the price of one (一次分解，多个岭系数)
///
/// Let $\mathbf Z$ be the centred columns, standardised if that is asked for. Write $\mathbf Z^\top\mathbf Z =
/// \mathbf V\mathbf S\mathbf V^\top$, with its eigenvalues $s_j$ on the diagonal of $\mathbf S$. A ridge adds
/// $\lambda$ to each eigenvalue and keeps the eigenvectors. So with $\mathbf P = \mathbf Z\mathbf V$ and
/// $\boldsymbol g = \mathbf P^\top\boldsymbol y$, a row's fitted value and its leverage are
///
/// $$f_i = \bar y + \sum_j \frac{P_{ij}\,g_j}{s_j + \lambda}, \qquad h_i = \frac1m + \sum_j \frac{P_{ij}^2}{s_j + \lambda}.$$
///
/// Only the denominators depend on $\lambda$. One pass over the rows therefore gives the leave-one-out
/// residuals $(y_i - f_i)/(1 - h_i)$ under all the ridges.
///
/// @fold The sums, and their eigenvectors
struct NormalSums {
    Scaling units;
    double level = 0; ///< what is taken off y
    arma::mat G = {}; ///< ZᵀZ
    arma::vec Zt_y = {};
};

NormalSums normal_sums(const Design& design, const arma::vec& y, const PathOptions& options) {
    const arma::uword d = design.n_features();
    limits::require_memory(6 * static_cast<double>(d * d), "the Gram matrix");
    const Design with_y = design.with_column(y, "y");
    const Scatter all =
        options.intercept ? scatter(with_y) : Scatter{0, arma::vec(d + 1), gram(with_y)};
    const arma::vec scale = options.standardised ? standard_units(design).scale : arma::ones(d);
    return {{all.mean.head(d), scale},
            all.mean(d),
            all.matrix.submat(0, 0, arma::size(d, d)) % (scale * scale.t()),
            all.matrix.col(d).head(d) % scale};
}

struct Spectrum {
    Scaling units;
    double level;
    arma::mat V = {};
    arma::vec s = {};
    arma::vec g = {};
    arma::vec blur = {}; ///< the rounding of each eigenvalue
};

/// From a matrix with AᵀA = ZᵀZ + shift. Its SVD keeps twice as many digits of a small eigenvalue.
void decompose_root(Spectrum& found, const arma::mat& A, double shift) {
    arma::mat U;
    arma::vec sigma;
    if (!arma::svd_econ(U, sigma, found.V, A)) {
        throw std::runtime_error("the singular value decomposition did not converge");
    }
    found.s = arma::square(sigma) - shift;
    found.blur = arma::datum::eps * (2 * sigma.max() * sigma +
                                     arma::square(found.V).t() * arma::sum(arma::square(A)).t());
}

Spectrum tall_spectrum(const NormalSums& sums, double weakest) {
    Spectrum found{sums.units, sums.level};
    const arma::vec diagonal = sums.G.diag() + weakest;
    if (arma::mat R; diagonal.max() > 1e6 * diagonal.min() &&
                     arma::chol(R, sums.G + weakest * arma::eye(arma::size(sums.G)))) {
        decompose_root(found, R, weakest);
    } else if (arma::eig_sym(found.s, found.V, sums.G)) {
        found.blur = arma::datum::eps * found.s.max() * arma::ones(found.s.n_elem);
    } else {
        throw InputError("A value is not finite, or too large to square. Change its units");
    }
    found.g = found.V.t() * sums.Zt_y;
    return found;
}

/// With more columns than rows, Z itself is smaller than ZᵀZ.
Spectrum wide_spectrum(const Design& design, const arma::vec& y, const PathOptions& options) {
    limits::require_memory(5 * static_cast<double>(y.n_elem * design.n_features()),
                           "a table this wide");
    Spectrum found{standard_units(design, options.intercept),
                   options.intercept ? weighted_mean(y, design.row_weights()) : 0};
    if (!options.standardised) {
        found.units.scale.ones();
    }
    const arma::mat Z = root_weighted(found.units.applied_to(design));
    decompose_root(found, Z, 0);
    found.g = found.V.t() * (Z.t() * (arma::sqrt(weight_of_each(design)) % (y - found.level)));
    return found;
}
/// @unfold

/// Column $k$ of $\mathbf F$ holds $1/(s_j + \lambda_k)$. Of a row that counts several times, one copy is left
/// out. Beside the errors we return the largest $1/(1 - h_i)$, by which rounding is magnified.
std::pair<arma::vec, arma::vec> leave_one_out(const Design& design, const arma::vec& y,
                                              const Spectrum& found, const arma::mat& F,
                                              bool intercept) {
    const arma::mat G = F.each_col() % found.g;
    const arma::vec counts = weight_of_each(design);
    const double m = design.total_weight();

    // Each slice of rows has its own sums, at its first row, so that they are added in a fixed order.
    std::map<arma::uword, arma::mat> of_slice;
    std::mutex mutex;
    for_each_product(found.units.applied_to(design), found.V, [&](const Block& block) {
        arma::mat& P = block.X;
        arma::mat r = P * G;
        r.each_col() -= y(block.rows) - found.level;
        P %= P;
        arma::mat h = P * F + (intercept ? 1 / m : 0);
        h.each_col() %= arma::clamp(counts(block.rows), 0, 1);
        const arma::vec squares = arma::square(r / (1 - h)).t() * counts(block.rows);
        const std::scoped_lock lock(mutex);
        of_slice[block.rows.a] = arma::join_rows(squares, 1 - arma::max(h, 0).t());
    });
    arma::vec errors(F.n_cols);
    arma::vec nearest(F.n_cols, arma::fill::ones);
    for (const arma::mat& part : std::views::values(of_slice)) {
        errors += part.col(0);
        nearest = arma::min(nearest, part.col(1));
    }
    return {errors / m, 1 / arma::abs(nearest)};
}

} // namespace

/// High powers and columns of very different sizes blur the eigenvalues, though they do not trouble the
/// default solver. A ridge whose error would keep fewer than six digits is passed to the shortcut above. So
/// are all of them if most features are the [levels of one column](#levels), which make each fit cheap.
RidgePath ridge_path(const Design& design, const arma::vec& y, const arma::vec& ridges,
                     const PathOptions& options) {
    const arma::uword m = design.n_rows();
    if (m < 2 || y.n_elem != m) {
        throw InputError("choosing a ridge needs at least two rows, and a target for each");
    }
    require_no_wild_rows(design);
    const SerialBlas serial_blas;
    RidgePath path{ridges, arma::vec(ridges.n_elem), Criterion::squared_error};
    arma::vec doubt(ridges.n_elem, arma::fill::ones);
    const bool by_unit = CentredSystem::takes_unit_ridge(design);
    const bool mostly_levels = by_unit && design.row_weights().is_empty() &&
                               design.n_features() > 100 + (4 * Packed(design).n_outer());
    if (design.n_features() > 0 && !mostly_levels) {
        const Spectrum found = design.n_features() > m
                                   ? wide_spectrum(design, y, options)
                                   : tall_spectrum(normal_sums(design, y, options), ridges.min());
        arma::mat F = arma::repmat(arma::max(found.s, found.blur), 1, ridges.n_elem);
        F = 1 / (F.each_row() + ridges.t());
        std::tie(path.errors, doubt) = leave_one_out(design, y, found, F, options.intercept);
        doubt %= arma::max(F.each_col() % found.blur, 0).t();
    }
    for (arma::uword k = 0; k < ridges.n_elem; ++k) {
        if (!(doubt(k) < 1e-6) || !std::isfinite(path.errors(k))) {
            const bool scaled = options.standardised && ridges(k) > 0;
            const Design X = scaled && !by_unit
                                 ? copy_in(standard_units(design, options.intercept), design)
                                 : design;
            const HeldOut each =
                held_out(X, y, {m, counting_from(0, m)}, {options.intercept, ridges(k)},
                         scaled && by_unit ? unit_ridge(design, true) : arma::vec(), 1e-4);
            path.errors(k) = mean_squared_error(y, each.predictions, design.row_weights());
        }
    }
    return path;
}

/// ### A ridge on standardised columns (标准化后的岭回归)
///
/// Dividing column $j$ by its standard deviation $\sigma_j$ multiplies its weight by $\sigma_j$. So this is
/// a ridge of $\lambda\sigma_j^2$ on the column as it is. The bases for powers and for wide tables need one
/// ridge for all weights. Those tables are copied in standard units, and the weights are put back.
Fit fit_standardised(const Design& design, const arma::vec& y, const FitOptions& options) {
    if (options.ridge == 0) {
        return fit(design, y, options);
    }
    if (CentredSystem::takes_unit_ridge(design)) {
        const CentredSystem system(design, y, options.intercept, options.ridge,
                                   unit_ridge(design, true));
        return fit(system, design, y, options);
    }
    require_no_wild_rows(design);
    Fit result;
    const Scaling units = standard_units(design, options.intercept);
    const Fit on_copy = fit(copy_in(units, design), y, options);
    result.set_coefficients(units.to_table(on_copy.coefficients()));
    result.statistics = on_copy.statistics;
    return result;
}

} // namespace melon::linear_regression
