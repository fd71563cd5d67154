#include <melon/linalg/many_digits/relation.hpp>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

namespace md = many_digits;

/// The coefficients that best give one column of X from others, and then that of the constant.
md::Vector least_squares(const md::Rows& X, arma::uword target, const arma::uvec& columns,
                         bool constant) {
    const md::Real zero(0, X[0][0].get_prec());
    const std::size_t n = columns.n_elem + (constant ? 1 : 0);
    md::Rows gram(n, md::Vector(n, zero));
    md::Rows right_side(n, {zero});
    for (const md::Vector& x : X) {
        md::Vector terms(n, zero + 1);
        std::ranges::transform(columns, terms.begin(), [&](arma::uword j) { return x[j]; });
        for (std::size_t k = 0; k < n; ++k) {
            md::add_multiple(gram[k], terms[k], terms);
            right_side[k][0] += terms[k] * x[target];
        }
    }
    md::Vector coefficients = md::column(md::solve(gram, right_side), 0);
    coefficients.resize(columns.n_elem + 1, zero);
    return coefficients;
}

DoubleDouble power(DoubleDouble x, arma::uword exponent) {
    DoubleDouble product = x;
    for (arma::uword k = 1; k < exponent; ++k) {
        product = product * x;
    }
    return product;
}

} // namespace

Relation::Relation(const md::Rows& X, arma::uword follower, arma::uvec leaders, arma::uvec powers,
                   bool constant)
    : follower_(follower), leaders_(std::move(leaders)), powers_(std::move(powers)),
      coefficients_(least_squares(X, follower, leaders_, constant)), low_(leaders_.n_elem),
      high_(leaders_.n_elem) {
    arma::vec terms = arma::abs(md::narrowed(md::column(X, follower)).hi);
    for (arma::uword k = 0; k < leaders_.n_elem; ++k) {
        const arma::vec x = md::narrowed(md::column(X, leaders_(k))).hi;
        terms += arma::abs(coefficients_[k].get_d() * static_cast<double>(powers_(k)) * x);
        low_(k) = x.min();
        high_(k) = x.max();
    }
    rounding_ = 4 * arma::datum::eps * terms.max();
    for (const md::Vector& x : X) {
        miss_ = std::max(miss_, std::abs(md::Real((*this)(x)-x[follower]).get_d()));
    }
}

md::Real Relation::operator()(const md::Vector& x) const {
    md::Real sum = coefficients_.back();
    for (arma::uword k = 0; k < leaders_.n_elem; ++k) {
        sum += coefficients_[k] * x[leaders_(k)];
    }
    return sum;
}

/// The further a row is from the fitted ones, the more it feels the rounding of the coefficients.
Relation::Holding Relation::holding(const PreciseMatrix& block) const {
    PreciseMatrix X = block.cols(arma::join_cols(leaders_, arma::uvec{block.hi.n_cols - 1}));
    arma::vec reach(X.hi.n_rows, arma::fill::ones);
    for (arma::uword k = 0; k < leaders_.n_elem; ++k) {
        for (arma::uword i = 0; i < X.hi.n_rows && powers_(k) > 1; ++i) {
            const DoubleDouble x = power({X.hi(i, k), X.lo(i, k)}, powers_(k));
            X.hi(i, k) = x.hi;
            X.lo(i, k) = x.lo;
        }
        reach += arma::abs(X.hi.col(k) - low_(k)) / (high_(k) - low_(k));
    }
    const PreciseVector values =
        add_product(arma::vec(X.hi.n_rows), X, md::narrowed(coefficients_));
    const arma::uvec rows =
        arma::find(arma::abs(values.hi - block.hi.col(follower_)) <= rounding_ * reach);
    return {rows, values.elem(rows)};
}

} // namespace melon
