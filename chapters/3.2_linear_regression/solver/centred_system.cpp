#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/base/text.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linalg/many_digits/rotated_basis.hpp>
#include <melon/linalg/row_space.hpp>
#include <melon/linear_regression/solver/centred_system.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::linear_regression {
namespace {

std::shared_ptr<const Basis> checked_basis(const Design& design, const arma::vec& y, double ridge) {
    if (y.is_empty() || y.n_elem != design.n_rows()) {
        throw InputError("Least squares needs at least one row, and one target for each row");
    }
    if (ridge < 0 || !std::isfinite(ridge)) {
        throw InputError("The ridge must be a number that is not negative");
    }
    require_no_wild_rows(design);
    return std::make_shared<const Basis>(design);
}

} // namespace

/// Polynomials need the constant and do not keep ‖w‖, so with powers the first system has an intercept
/// and no ridge. It is the last as well, unless the basis has to be rotated.
CentredSystem::CentredSystem(const Design& design, const arma::vec& y, bool intercept, double ridge,
                             const arma::vec& unit)
    : CentredSystem(design, checked_basis(design, y, ridge), y, intercept || design.has_powers(),
                    design.has_powers() ? 0 : ridge, unit) {
    const SerialBlas serial_blas;
    const bool deficient = !plainest().dependent.is_empty();
    if (design.has_powers() ? deficient || ridge > 0 || !intercept
                            : unit.is_empty() && hides_small_columns()) {
        const Factor centred = intercept_ ? plainest() : find_dependences(design).factor;
        *this = CentredSystem(design, rotated_basis(design, *basis_, centred, intercept, ridge > 0),
                              y, intercept, ridge);
    }
    least_norm_ = LeastNorm(plainest());
    require_harmless_shortening(design);
}

/// Whether the rounding of large columns could outweigh a small one that shares a dependence with them,
/// or, without an intercept, the little that their offsets leave them to differ by.
bool CentredSystem::hides_small_columns() const {
    constexpr double harmless = 1e6;
    if (!row_space_.is_empty()) {
        return false;
    }
    const arma::uvec rivals = plainest().entangled();
    const arma::uvec varying = rivals(arma::find(length_(rivals)));
    if (!intercept_) {
        return !varying.is_empty() || plainest().condition > harmless;
    }
    // A rare level is short, but only its own rows round its part in a dependence.
    arma::vec length = length_;
    length(packable(Z_)).fill(std::sqrt(total_weight()));
    return !varying.is_empty() && size_(varying).max() > harmless * length(varying).min();
}

CentredSystem::CentredSystem(const Design& design, std::shared_ptr<const Basis> basis,
                             const arma::vec& y, bool intercept, double ridge,
                             const arma::vec& unit)
    : intercept_(intercept), ridge_(ridge), basis_(std::move(basis)) {
    const SerialBlas serial_blas;
    const Design columns = basis_->is_identity()
                               ? design
                               : Design(basis_->columns(design)).weighted(design.row_weights());
    const arma::uword m = columns.n_rows();
    const arma::uword d = columns.n_features();
    // A basis of the rows mixes up the sizes of rotated columns, so they get one only if they are many.
    const arma::uword most = basis_->is_identity() ? 2 * m : std::max<arma::uword>(2 * m, 1000);
    const bool wide = d > (ridge > 0 ? most : m);
    measure(columns, y, wide);
    size_ =
        basis_->sizes(arma::sqrt(arma::square(length_) + total_weight() * arma::square(centre_)));
    if (!size_.is_finite() || !std::isfinite(squares_of_y_)) {
        throw InputError("A value is not finite, or too large to square. Change its units");
    }

    unit_ = unit.is_empty() ? arma::ones(d) : unit;
    factored_ = Z_;
    if (ridge > 0 && wide) {
        factor_in_row_space();
    } else {
        factor_ = melon::factor(Z_, gram_, size_, ridge * unit_);
        // A weak ridge would fit even the rounding that tells Celsius from Kelvin.
        if (ridge > 0 && unit.is_empty() && factor_.condition > 100) {
            without_ridge_ = melon::factor(Z_, gram_, size_);
        }
    }
}

/// Rotated columns differ so much in size that the way to the shortest weights can be long. If rounding
/// has a part in a dependence that is left among them, the fitted values then change on the way.
void CentredSystem::require_harmless_shortening(const Design& design) const {
    if (basis_->is_identity() || !row_space_.is_empty() || plainest().dependent.is_empty()) {
        return;
    }
    const arma::vec v = factor_.solve(right_side_);
    arma::vec change = product(Z_, least_norm_(v) - v);
    weigh_by_roots(change, Z_.row_weights());
    if (arma::norm(change) > 1e-4 * std::sqrt(squares_of_y_)) {
        throw InputError(fmt::format(
            "the columns {} are dependent only to within their rounding, which would spoil the "
            "fit. Leave one out with `ignore`, lower the degree, or subtract large offsets",
            listed(design.with_features(basis_->features_of(plainest().entangled())).names(), 20)));
    }
}

/// With y as a last column, the last column of the Gram matrix is the right side.
void CentredSystem::measure(const Design& columns, const arma::vec& y, bool wide) {
    const arma::uword d = columns.n_features();
    const Design with_y = columns.with_column(y, "y");
    arma::vec mean(d + 1);
    arma::vec times_y;
    if (wide) {
        limits::require_memory(5 * static_cast<double>(y.n_elem * d), "a table this wide");
        mean = intercept_ ? spread(with_y).mean : mean;
        const arma::mat Z = root_weighted(with_y.centred(mean));
        times_y = Z.t() * Z.col(d);
        length_ = arma::sqrt(arma::sum(arma::square(Z.head_cols(d)))).t();
    } else {
        if (intercept_) {
            GroupScatter sums = scatter_as_one_group(with_y, true);
            mean = sums.anchors + sums.shifts;
            gram_ = std::move(sums.matrix);
        } else {
            gram_ = bordered_gram(with_y);
        }
        times_y = gram_.outer_col(d);
        gram_ = gram_.only(counting_from(0, d));
        length_ = arma::sqrt(arma::abs(gram_.diag()));
    }
    centre_ = mean.head(d);
    centre_of_y_ = mean(d);
    right_side_ = times_y.head(d);
    squares_of_y_ = times_y(d);
    Z_ = columns.centred(centre_);
}

void CentredSystem::factor_in_row_space() {
    auto [basis, coordinates] = row_space(Z_);
    row_space_ = std::move(basis);
    factored_ = std::move(coordinates);
    const arma::mat C = root_weighted(factored_);
    const arma::mat G = C.t() * C;
    factor_ = melon::factor(factored_, G, arma::abs(row_space_).t() * size_,
                            arma::vec(G.n_rows, arma::fill::value(ridge_)));
}

arma::uword CentredSystem::rank() const {
    if (ridge_ == 0) {
        return factor_.rank();
    }
    return without_ridge_ ? without_ridge_->rank() : melon::factor(Z_, gram_, size_).rank();
}

arma::uvec CentredSystem::entangled() const {
    const arma::uvec columns = row_space_.is_empty() ? factor_.entangled() : arma::uvec();
    return ridge_ > 0
               ? basis_->features_of(columns)
               : arma::unique(arma::join_cols(basis_->features_of(columns), basis_->shortened()));
}

arma::vec CentredSystem::solve(const arma::vec& g) const {
    if (!row_space_.is_empty()) {
        return row_space_ * factor_.solve(row_space_.t() * g);
    }
    return least_norm_(factor_.solve(g));
}

/// The first term is the factor's rounding, and the second that of the centre.
double CentredSystem::error_of_solve() const {
    const arma::uvec varying = arma::find(length_);
    const double offset =
        arma::norm(centre_(varying) / length_(varying), "inf") * std::sqrt(total_weight());
    return arma::datum::eps * factor_.condition * (factor_.condition + offset);
}

} // namespace melon::linear_regression
