#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/base/text.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/typical.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/linalg/centred_system.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linalg/row_space.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

Basis checked_basis(const Design& design, const arma::vec& y, double ridge) {
    if (y.is_empty() || y.n_elem != design.n_rows()) {
        throw InputError("Least squares needs at least one row, and one target for each row");
    }
    if (ridge < 0 || !std::isfinite(ridge)) {
        throw InputError("The ridge must be a number that is not negative");
    }
    return Basis(design);
}

} // namespace

/// Polynomials need the constant and do not keep ‖w‖, so with powers the first system has an intercept
/// and no ridge. It is the last as well, unless the basis has to be rotated.
CentredSystem::CentredSystem(const Design& design, const arma::vec& y, bool intercept, double ridge)
    : CentredSystem(design, checked_basis(design, y, ridge), y, intercept || design.has_powers(),
                    design.has_powers() ? 0 : ridge) {
    const SerialBlas serial_blas;
    bool deficient = !plainest().dependent.is_empty();
    if (design.has_powers() ? deficient || ridge > 0 || !intercept : hides_small_columns()) {
        const Factor centred = intercept_ ? plainest() : find_dependences(design).factor;
        *this = CentredSystem(design, basis_.rotated(design, centred, intercept, ridge > 0), y,
                              intercept, ridge);
        deficient = deficient || rank() < design.n_features();
    }
    if (deficient) {
        require_rank_of_tamed_rows(design);
        require_harmless_slide(design);
    }
}

/// Whether the rounding of large columns could outweigh a small one that shares a dependence with them,
/// or, without an intercept, the little that their offsets leave them to differ by.
bool CentredSystem::hides_small_columns() const {
    constexpr double harmless = 1e6;
    if (!row_space_.is_empty()) {
        return false;
    }
    const arma::uvec rivals = plainest().entangled();
    if (!intercept_) {
        return !rivals.is_empty() || plainest().condition > harmless;
    }
    const arma::uvec varying = rivals(arma::find(length_(rivals)));
    return !varying.is_empty() && size_(varying).max() > harmless * length_(varying).min();
}

CentredSystem::CentredSystem(const Design& design, Basis basis, const arma::vec& y, bool intercept,
                             double ridge)
    : intercept_(intercept), ridge_(ridge), basis_(std::move(basis)) {
    const SerialBlas serial_blas;
    const Design columns = basis_.columns(design);
    const arma::uword m = columns.n_rows();
    const arma::uword d = columns.n_features();
    // A basis of the rows mixes up the sizes of rotated columns, so they get one only if they are many.
    const arma::uword most = basis_.is_identity() ? 2 * m : std::max<arma::uword>(2 * m, 1000);
    const bool wide = d > (ridge > 0 ? most : m);
    if (wide) {
        measure_wide(columns, y);
    } else {
        measure_tall(columns, y);
    }
    size_ =
        basis_.sizes(arma::sqrt(arma::square(length_) + total_weight() * arma::square(centre_)));
    if (!size_.is_finite() || !std::isfinite(squares_of_y_)) {
        throw InputError("A value is not finite, or too large to square. Change its units");
    }

    factored_ = Z_;
    if (ridge > 0 && wide) {
        factor_in_row_space();
    } else {
        factor_ = melon::factor(Z_, gram_, size_, arma::vec(d, arma::fill::value(ridge)));
        // A weak ridge would fit even the rounding that tells Celsius from Kelvin.
        if (ridge > 0 && factor_.condition > 100) {
            without_ridge_ = melon::factor(Z_, gram_, size_);
        }
    }
    least_norm_ = LeastNorm(plainest());
}

/// To draw wild rows in changes no rank, unless the other rows were lost in their rounding. Without an
/// intercept the origin counts as a row.
void CentredSystem::require_rank_of_tamed_rows(const Design& design) const {
    const arma::vec far = remoteness(design);
    const arma::uvec tame = arma::find(far < remote::in_squares);
    if (tame.is_empty() || tame.n_elem == far.n_elem) {
        return;
    }
    const arma::uword found = rank();
    // With as many columns as rows the rank tells nothing, and only the size of the values is left to go by.
    if (design.has_powers() && found + 1 >= far.n_elem && far.max() > 1e14 &&
        !rows_with_wild_pair(design.with_degree(1), 1e6).is_empty()) {
        refuse_wild_row(design, far.index_max());
    }
    const arma::uword d = design.n_features();
    const PolynomialBasis polynomials(design.with_rows(tame));
    arma::mat Z = polynomials.columns(design);
    if (!intercept_) {
        Z.insert_rows(Z.n_rows, polynomials.evaluate({arma::zeros(1, d)}).hi);
    }
    Z = Z.rows(arma::find_finite(arma::sum(Z, 1)));
    if (dependences_as_rounded(tamed(Z, 1e3), polynomials.sensitivity(d)).factor.rank() > found) {
        refuse_wild_row(design, far.index_max());
    }
}

/// Rotated columns differ so much in size that the way to the shortest weights can be long. If rounding
/// has a part in a dependence that is left among them, the fitted values then change on the way.
void CentredSystem::require_harmless_slide(const Design& design) const {
    if (basis_.is_identity() || !row_space_.is_empty()) {
        return;
    }
    const arma::vec v = factor_.solve(right_side_);
    const arma::vec slide = least_norm_(v) - v;
    if (!arma::any(slide)) {
        return;
    }
    arma::vec change = product(Z_, slide);
    weigh_by_roots(change, Z_.row_weights());
    if (arma::norm(change) > 1e-4 * std::sqrt(squares_of_y_)) {
        throw InputError(fmt::format(
            "the columns {} are dependent only to within their rounding, which would spoil the "
            "fit. Leave one out with --ignore, lower the degree, or subtract large offsets",
            listed(design.with_features(basis_.features_of(plainest().entangled())).names(), 20)));
    }
}

void CentredSystem::measure_tall(const Design& columns, const arma::vec& y) {
    const arma::uword d = columns.n_features();
    limits::require_memory(4 * std::pow(static_cast<double>(d), 2), "the Gram matrix");
    const Design with_y = columns.with_column(y, "y");
    Scatter sums = intercept_ ? scatter(with_y) : Scatter{0, arma::vec(d + 1), gram(with_y)};
    centre_ = sums.mean.head(d);
    centre_of_y_ = sums.mean(d);
    right_side_ = sums.matrix.col(d).head(d);
    squares_of_y_ = sums.matrix(d, d);
    gram_ = std::move(sums.matrix);
    gram_.resize(d, d);
    length_ = arma::sqrt(arma::abs(gram_.diag()));
    Z_ = columns.centred(centre_);
}

void CentredSystem::measure_wide(const Design& columns, const arma::vec& y) {
    const arma::uword d = columns.n_features();
    limits::require_memory(5 * static_cast<double>(y.n_elem * d), "a table this wide");
    centre_ = intercept_ ? spread(columns).mean : arma::vec(d);
    centre_of_y_ = intercept_ ? spread(Design(y).weighted(columns.row_weights())).mean(0) : 0;
    Z_ = columns.centred(centre_);
    const arma::mat Z = root_weighted(Z_);
    arma::vec target = y - centre_of_y_;
    weigh_by_roots(target, Z_.row_weights());
    right_side_ = Z.t() * target;
    squares_of_y_ = arma::accu(arma::square(target));
    length_ = arma::sqrt(arma::sum(arma::square(Z))).t();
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
               ? basis_.features_of(columns)
               : arma::unique(arma::join_cols(basis_.features_of(columns), basis_.entangled()));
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

} // namespace melon
