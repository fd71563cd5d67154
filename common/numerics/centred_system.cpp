#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/numerics/centred_system.hpp>
#include <melon/numerics/gram.hpp>
#include <melon/numerics/parallel.hpp>
#include <melon/numerics/row_space.hpp>
#include <melon/numerics/typical.hpp>
#include <melon/numerics/wild_rows.hpp>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

/// With thousands more columns than rows, a change of basis would cost the cube of their number.
bool basis_affordable(const Design& design) {
    return design.n_features() <= std::max<arma::uword>(design.n_rows(), 1000);
}

/// The weights that these coefficients stand for, without the constant.
arma::mat feature_weights(const PolynomialBasis& basis, arma::mat V) {
    const arma::uword d = V.n_rows;
    V.resize(d + 1, V.n_cols);
    return basis.rounded_weights(std::move(V)).head_rows(d);
}

} // namespace

CentredSystem::CentredSystem(const Design& design, const arma::vec& y, bool intercept, double ridge)
    : design_(design), intercept_(intercept), ridge_(ridge) {
    if (y.is_empty() || y.n_elem != design.n_rows()) {
        throw InputError("Least squares needs at least one row, and one target for each row");
    }
    if (ridge < 0 || !std::isfinite(ridge)) {
        throw InputError("The ridge must be a number that is not negative");
    }
    const SerialBlas serial_blas;
    const arma::uword m = design.n_rows();
    const arma::uword d = design.n_features();
    if (basis_affordable(design)) {
        basis_ = PolynomialBasis(design, intercept, ridge);
    }
    const Design columns = basis_.columns(design);
    const bool wide = ridge > 0 ? d > 2 * m && basis_.is_identity() : d > m;
    if (wide) {
        measure_wide(columns, y);
    } else {
        measure_tall(columns, y);
    }
    size_ = arma::sqrt(arma::square(length_) + static_cast<double>(m) * arma::square(centre_)) %
            basis_.sensitivity(d);
    if (!size_.is_finite() || !std::isfinite(squares_of_y_)) {
        throw InputError("A value is not finite, or too large to square. Change its units");
    }

    factored_ = Z_;
    if (ridge > 0 && !basis_.is_identity()) {
        factor_with_penalty_rows();
    } else if (ridge > 0 && wide) {
        factor_in_row_space();
    } else {
        factor_ = melon::factor(Z_, gram_, size_, arma::vec(d, arma::fill::value(ridge)));
        // A weak ridge would fit even the rounding that tells Celsius from Kelvin.
        if (ridge > 0 && factor_.condition > 100) {
            without_ridge_ = melon::factor(Z_, gram_, size_);
        }
    }
    settle_dependences();
}

void CentredSystem::settle_dependences() {
    const Factor& plainest = without_ridge_ ? *without_ridge_ : factor_;
    if (!plainest.dependent.is_empty()) {
        require_rank_of_tame_rows();
    }
    if (basis_.is_identity()) {
        least_norm_ = LeastNorm(plainest);
        return;
    }
    factor_null_space(factor_.null_space());
    if (ridge_ > 0 && null_space_.is_empty()) {
        factor_null_space(linear_null_space());
    }
}

/// More rows cannot lower the rank, unless the others are lost in their rounding.
void CentredSystem::require_rank_of_tame_rows() const {
    const arma::vec far = remoteness(design_);
    const arma::uvec tame = arma::find(far < 1e8);
    if (!tame.is_empty() && tame.n_elem < far.n_elem &&
        CentredSystem(design_.with_rows(tame), arma::vec(tame.n_elem), intercept_, 0).rank() >
            rank()) {
        refuse_wild_row(design_, far.index_max());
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
    centre_of_y_ = intercept_ ? spread(arma::mat(y)).mean(0) : 0;
    Z_ = columns.centred(centre_);
    const arma::mat Z = Z_.matrix();
    right_side_ = Z.t() * (y - centre_of_y_);
    squares_of_y_ = arma::accu(arma::square(y - centre_of_y_));
    length_ = arma::sqrt(arma::sum(arma::square(Z))).t();
}

/// In the polynomial basis the ridge is no longer diagonal, so it joins Z as rows.
void CentredSystem::factor_with_penalty_rows() {
    const arma::uword d = Z_.n_features();
    limits::require_memory(2 * static_cast<double>((Z_.n_rows() + d) * d), "a ridge on powers");
    const arma::mat rows = std::sqrt(ridge_) * feature_weights(basis_, arma::eye(d, d));
    const Design stacked(arma::join_cols(Z_.matrix(), rows));
    factor_ = melon::factor(stacked, gram_ + rows.t() * rows, size_);
}

void CentredSystem::factor_in_row_space() {
    auto [basis, coordinates] = row_space(Z_);
    row_space_ = std::move(basis);
    const arma::mat G = coordinates.t() * coordinates;
    factored_ = Design(std::move(coordinates));
    factor_ = melon::factor(factored_, G, arma::abs(row_space_).t() * size_,
                            arma::vec(G.n_rows, arma::fill::value(ridge_)));
}

/// A copy's zero column is a null vector too, but stands for no weights and is dropped.
void CentredSystem::factor_null_space(const arma::mat& N) {
    const arma::mat weights = feature_weights(basis_, N);
    const arma::uvec moving = arma::find(arma::any(weights));
    null_space_ = N.cols(moving);
    null_weights_ = weights.cols(moving);
    const arma::mat G = null_weights_.t() * null_weights_;
    null_factor_ = melon::factor(null_weights_, G, arma::sqrt(G.diag()));
}

/// The dependences among the features that are no higher powers, such as a total beside its parts.
arma::mat CentredSystem::linear_null_space() const {
    arma::uvec powers(Z_.n_features());
    std::ranges::transform(design_.features(), powers.begin(), &Feature::power);
    const arma::uvec linear = arma::find(powers <= 1);
    const arma::mat among =
        melon::factor(Z_.with_features(linear), gram_(linear, linear), size_(linear)).null_space();
    arma::mat N(powers.n_elem, among.n_cols);
    N.rows(linear) = among;
    return N;
}

arma::uword CentredSystem::rank() const {
    if (ridge_ == 0) {
        return factor_.rank();
    }
    if (basis_.is_identity()) {
        return without_ridge_ ? without_ridge_->rank() : melon::factor(Z_, gram_, size_).rank();
    }
    return CentredSystem(design_, arma::vec(design_.n_rows()), intercept_, 0).rank();
}

arma::uvec CentredSystem::entangled() const {
    if (basis_.is_identity()) {
        return row_space_.is_empty() ? factor_.entangled() : arma::uvec();
    }
    arma::uvec takes_part = arma::any(feature_weights(basis_, factor_.null_space()), 1);
    if (ridge_ == 0) {
        takes_part(basis_.copied()).ones();
    }
    return arma::find(takes_part);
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
    const double offset = arma::norm(centre_(varying) / length_(varying), "inf") *
                          std::sqrt(static_cast<double>(Z_.n_rows()));
    return arma::datum::eps * factor_.condition * (factor_.condition + offset);
}

arma::vec CentredSystem::step_to_shortest(const PreciseVector& v) const {
    const arma::uword d = Z_.n_features();
    if (null_weights_.is_empty()) {
        return arma::zeros(d);
    }
    PreciseVector w = basis_.weights(v);
    w.set(d, {});
    return -null_space_ *
           null_factor_.solve(transposed_product({null_space_}, basis_.transposed_weights(w)).hi);
}

} // namespace melon
