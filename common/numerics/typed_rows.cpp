#include <melon/numerics/typed_rows.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

namespace melon {
namespace {

namespace md = many_digits;

/// The decimal that x stands for, as GMP reads it in any locale: whole digits and an exponent. It has
/// 15 digits and rounds to x, or 12 and is a few roundings away, as 0.3 is from the sum 0.1 + 0.2.
std::optional<std::string> decimal_of(double x) {
    for (const auto& [places, roundings] : {std::pair{14, 0}, {11, 2}}) {
        const std::string text = fmt::format("{:.{}e}", x, places);
        double value = 0;
        std::from_chars(text.data(), text.data() + text.size(), value);
        if (std::abs(value - x) <= roundings * arma::datum::eps * std::abs(x)) {
            const std::size_t point = text.find('.');
            const std::size_t e = text.find('e');
            return fmt::format("{}{}e{}", text.substr(0, point),
                               text.substr(point + 1, e - point - 1),
                               std::stoi(text.substr(e + 1)) - places);
        }
    }
    return std::nullopt;
}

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

} // namespace

TypedRows::TypedRows(arma::uvec powers, mp_bitcnt_t bits)
    : powers_(std::move(powers)), bits_(bits) {}

TypedRows::TypedRows(arma::uvec powers, mp_bitcnt_t bits, const Factor& linear,
                     const arma::mat& spanning)
    : powers_(std::move(powers)), bits_(bits), decimals_(true) {
    const arma::uvec first = arma::find(powers_ == 1);
    const md::Rows X = all(spanning);
    const bool all_typed = std::ranges::all_of(arma::mat(spanning.cols(first)),
                                               [](double x) { return decimal_of(x).has_value(); });
    const arma::uvec independent = first(linear.independent);
    for (arma::uword j = 0; j < linear.dependent.n_elem; ++j) {
        const arma::uword follower = first(linear.dependent(j));
        const arma::uvec leaders = independent(arma::find(linear.dependence.col(j)));
        if (!leaders.is_empty() && leaders.n_elem + 1 >= spanning.n_rows) {
            continue; // so few rows fit any relation, and have no rounding to undo
        }
        Relation relation(follower, leaders, true, spanning, X);
        // In doubles, a small part of a total can pass for rounding.
        if (!relation.exact && all_typed) {
            const Relation full(follower, independent, true, spanning, X);
            relation = full.exact ? full : relation;
        }
        // And rounding can pass for a small shift.
        if (!relation.exact) {
            const Relation plain(follower, leaders, false, spanning, X);
            relation = plain.near ? plain : relation;
        }
        relations_.push_back(std::move(relation));
    }
}

TypedRows::Relation::Relation(arma::uword follower, const arma::uvec& leaders, bool constant,
                              const arma::mat& rows, const md::Rows& X)
    : follower(follower), leaders(leaders),
      coefficients(least_squares(X, follower, leaders, constant)),
      low(arma::min(rows.cols(leaders), 0)), high(arma::max(rows.cols(leaders), 0)) {
    arma::vec terms = arma::abs(rows.col(follower));
    for (arma::uword k = 0; k < leaders.n_elem; ++k) {
        terms += arma::abs(coefficients[k].get_d() * rows.col(leaders(k)));
    }
    rounding = 4 * arma::datum::eps * terms.max();
    for (const md::Vector& x : X) {
        const md::Real miss = abs((*this)(x)-x[follower]);
        exact = exact && miss <= 1e-30 * rounding;
        near = near && miss <= rounding;
    }
}

md::Real TypedRows::Relation::operator()(const md::Vector& x) const {
    md::Real sum = coefficients.back();
    for (arma::uword k = 0; k < leaders.n_elem; ++k) {
        sum += coefficients[k] * x[leaders(k)];
    }
    return sum;
}

PreciseVector TypedRows::Relation::operator()(const arma::mat& block) const {
    return add_product(arma::vec(block.n_rows),
                       {block.cols(arma::join_cols(leaders, arma::uvec{block.n_cols - 1}))},
                       md::narrowed(coefficients));
}

/// The further a row is from the fitted ones, the more it feels the rounding of the coefficients.
arma::uvec TypedRows::Relation::holding(const arma::mat& block, const PreciseVector& values) const {
    arma::vec reach(block.n_rows, arma::fill::ones);
    for (arma::uword k = 0; k < leaders.n_elem; ++k) {
        reach += arma::abs(block.col(leaders(k)) - low(k)) / (high(k) - low(k));
    }
    return arma::find(arma::abs(values.hi - block.col(follower)) <= rounding * reach);
}

md::Vector TypedRows::first_powers(const arma::rowvec& row) const {
    md::Vector x(powers_.n_elem, md::Real(0, bits_));
    for (arma::uword j = 0; j < powers_.n_elem; ++j) {
        if (powers_(j) == 1) {
            const auto decimal = decimals_ ? decimal_of(row(j)) : std::nullopt;
            x[j] = decimal ? md::Real(*decimal, bits_, 10) : md::widened({row(j)}, bits_);
        }
    }
    return x;
}

md::Rows TypedRows::all(const arma::mat& block) const {
    md::Rows X;
    for (arma::uword i = 0; i < block.n_rows; ++i) {
        X.push_back(first_powers(block.row(i)));
    }
    for (const Relation& relation : relations_) {
        for (const arma::uword i : relation.holding(block, relation(block))) {
            X[i][relation.follower] = relation(X[i]);
        }
    }
    for (md::Vector& x : X) {
        for (const arma::uword j : arma::uvec(arma::find(powers_ > 1))) {
            x[j] = x[j - 1] * x[j + 1 - powers_(j)];
        }
    }
    return X;
}

PreciseMatrix TypedRows::related(const arma::mat& block) const {
    PreciseMatrix X{block};
    for (const Relation& relation : relations_) {
        const PreciseVector values = relation(block);
        const arma::uvec rows = relation.holding(block, values);
        X.lo.resize(arma::size(block));
        arma::uword j = relation.follower;
        do {
            X.hi(rows, arma::uvec{j}) = values.hi(rows);
            X.lo(rows, arma::uvec{j}) = values.lo(rows);
        } while (++j < powers_.n_elem && powers_(j) > 1);
    }
    return X;
}

} // namespace melon
