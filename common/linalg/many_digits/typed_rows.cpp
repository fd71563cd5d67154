#include <melon/base/limits.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linalg/many_digits/typed_rows.hpp>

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

bool all_typed(const arma::mat& values) {
    return std::ranges::all_of(values, [](double x) { return decimal_of(x).has_value(); });
}

/// Rounding can pass for a small shift, so a relation that is not exact does without one if it can.
Relation simplest(const md::Rows& X, arma::uword follower, const arma::uvec& leaders,
                  const arma::uvec& powers) {
    const Relation shifted(X, follower, leaders, powers(leaders), true);
    const Relation plain(X, follower, leaders, powers(leaders), false);
    return !shifted.exact() && plain.near() ? plain : shifted;
}

void fill_powers(md::Vector& x, const arma::uvec& run) {
    for (arma::uword k = 1; k < run.n_elem; ++k) {
        x[run(k)] = x[run(k - 1)] * x[run(0)];
    }
}

} // namespace

TypedRows::TypedRows(arma::uvec powers, mp_bitcnt_t bits)
    : powers_(std::move(powers)), bits_(bits) {}

TypedRows::TypedRows(arma::uvec powers, mp_bitcnt_t bits, const Design& design,
                     const arma::mat& sample)
    : powers_(std::move(powers)), bits_(bits), decimals_(true) {
    const std::vector<Relation> linear = linear_relations(design, sample);
    const double largest = std::pow(arma::abs(sample).max(), powers_.max());
    if (!all_typed(sample) && largest <= limits::largest_magnitude) {
        relations_ = computed_powers(design, sample, linear);
    }
    relations_.insert(relations_.end(), linear.begin(), linear.end());
}

std::vector<Relation> TypedRows::linear_relations(const Design& design,
                                                  const arma::mat& sample) const {
    const arma::uvec first = arma::find(powers_ == 1);
    const Factor factor = find_dependences(design.with_features(first)).factor;
    const arma::uvec independent = first(factor.independent);
    const md::Rows X = features(sample);
    const bool typed = all_typed(sample);
    // If a row of zeros adds nothing to the rank, then no relation needs a shift.
    const bool through_zero =
        !typed && find_dependences(arma::resize(sample.cols(first), X.size() + 1, first.n_elem))
                          .factor.rank() == factor.rank();
    std::vector<Relation> found;
    for (arma::uword j = 0; j < factor.dependent.n_elem; ++j) {
        const arma::uword follower = first(factor.dependent(j));
        const arma::uvec leaders = first(factor.leaders_of(factor.dependent(j)));
        // So few rows fit any relation with a shift, and can only show that none is needed.
        if (leaders.n_elem + 1 >= X.size()) {
            if (through_zero) {
                found.emplace_back(X, follower, leaders, powers_(leaders), false);
            }
            continue;
        }
        found.push_back(simplest(X, follower, leaders, powers_));
        // In doubles, a small part of a total can pass for rounding.
        if (typed && !found.back().exact()) {
            const Relation full(X, follower, independent, powers_(independent), true);
            found.back() = full.exact() ? full : found.back();
        }
    }
    return found;
}

/// Columns that are a power of another, but rounded.
std::vector<Relation> TypedRows::computed_powers(const Design& design, const arma::mat& sample,
                                                 const std::vector<Relation>& linear) const {
    arma::uvec free = arma::ones<arma::uvec>(powers_.n_elem);
    for (const Relation& relation : linear) {
        free(run_from(relation.follower())).zeros();
    }
    const arma::uvec rest = arma::find(free);
    const arma::mat N = find_dependences(design.with_features(rest)).factor.null_space();
    const md::Rows X = features(sample);
    std::vector<Relation> found;
    for (arma::uword j = 0; j < N.n_cols && X.size() > 2; ++j) {
        arma::uvec pair = rest(arma::find(N.col(j)));
        pair = pair(arma::sort_index(powers_(pair)));
        if (pair.n_elem == 2 && powers_(pair(0)) == 1 && !arma::any(run_from(pair(0)) == pair(1))) {
            found.push_back(simplest(X, pair(0), pair.tail(1), powers_));
        }
    }
    return found;
}

arma::uvec TypedRows::run_from(arma::uword first) const {
    arma::uword last = first;
    while (last + 1 < powers_.n_elem && powers_(last + 1) > 1) {
        ++last;
    }
    return arma::regspace<arma::uvec>(first, last);
}

md::Rows TypedRows::features(const arma::mat& block) const {
    md::Rows X(block.n_rows, md::Vector(powers_.n_elem, md::Real(0, bits_)));
    for (const arma::uword j : arma::uvec(arma::find(powers_ == 1))) {
        const arma::uvec run = run_from(j);
        for (arma::uword i = 0; i < block.n_rows; ++i) {
            const auto decimal = decimals_ ? decimal_of(block(i, j)) : std::nullopt;
            X[i][j] = decimal ? md::Real(*decimal, bits_, 10) : md::widened({block(i, j)}, bits_);
            fill_powers(X[i], run);
        }
    }
    for (const Relation& relation : relations_) {
        const arma::uvec run = run_from(relation.follower());
        const arma::uvec rows = relation.holding({block}).rows;
        for (const arma::uword i : rows) {
            X[i][relation.follower()] = relation(X[i]);
            fill_powers(X[i], run);
        }
    }
    return X;
}

PreciseMatrix TypedRows::related(const arma::mat& block) const {
    PreciseMatrix X{block};
    for (const Relation& relation : relations_) {
        const auto [rows, values] = relation.holding(X);
        const arma::uvec run = run_from(relation.follower());
        X.lo.resize(arma::size(block));
        X.hi(rows, run) = arma::repmat(values.hi, 1, run.n_elem);
        X.lo(rows, run) = arma::repmat(values.lo, 1, run.n_elem);
    }
    return X;
}

} // namespace melon
