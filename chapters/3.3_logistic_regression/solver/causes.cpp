#include <melon/design/row_weights.hpp>
#include <melon/logistic_regression/solver/solve.hpp>

#include <algorithm>
#include <ranges>

namespace melon::logistic_regression {
namespace {

/// The attributes that have all their levels, or their first power, free of a ridge.
std::vector<arma::uword> free_attributes(const Design& X, const arma::vec& ridge,
                                         bool numbers_too) {
    arma::uvec free(X.attributes().size());
    for (arma::uword j = 0; j < X.n_features(); ++j) {
        if (ridge(j) == 0 && X.features()[j].power == 1) {
            ++free(X.features()[j].attribute);
        }
    }
    std::vector<arma::uword> found;
    for (arma::uword a = 0; a < free.n_elem; ++a) {
        const std::size_t levels = X.attributes()[a].levels.size();
        if (free(a) > 0 && (levels == 0 ? numbers_too : free(a) + 1 == levels)) {
            found.push_back(a);
        }
    }
    return found;
}

/// A value that is no level has no indicator, like the first level.
arma::uvec levels_of(const Design& X, arma::uword attribute, arma::span rows = arma::span::all) {
    const auto count = static_cast<double>(X.attributes()[attribute].levels.size());
    const arma::vec values = X.values(attribute, rows);
    arma::uvec levels(values.n_elem, arma::fill::none);
    std::ranges::transform(values, levels.begin(),
                           [&](double x) { return static_cast<int>(x > 0 && x < count ? x : 0); });
    return levels;
}

/// Spares an ordinary table the full count: its first rows show every level in both classes.
bool levels_are_mixed(const Rows& rows, arma::uword attribute) {
    constexpr arma::uword run = 1024;
    const arma::uword m = rows.sign.n_elem;
    arma::umat seen(2, rows.X.attributes()[attribute].levels.size());
    for (arma::uword first = 0; first < m && seen.min() == 0; first += run) {
        const arma::span some(first, std::min(first + run, m) - 1);
        seen.elem(2 * levels_of(rows.X, attribute, some) + (rows.sign(some) > 0)).ones();
    }
    return arma::all(seen.row(0) == seen.row(1));
}

/// Marks the rows of the levels that have one class, if there are any, and adds those levels to the causes.
arma::uvec one_class_levels(const Rows& rows, Cause cause, std::vector<Cause>& causes) {
    const arma::uvec level = levels_of(rows.X, cause.attribute);
    const arma::uword count = rows.X.attributes()[cause.attribute].levels.size();
    const arma::mat totals = arma::reshape(
        label_totals(2 * level + (rows.sign > 0), 2 * count, rows.counts()), 2, count);
    const arma::uvec pure = (arma::sum(totals > 0) == 1).t();
    if (!arma::any(pure)) {
        return {};
    }
    for (const arma::uword k : arma::find(pure).eval()) {
        cause.level = k;
        cause.label = totals.col(k).index_max();
        cause.rows = totals(cause.label, k);
        causes.push_back(cause);
    }
    return pure(level);
}

/// The least and the greatest of these values, in a column for each class.
arma::mat22 class_ranges(const arma::vec& x, const arma::vec& sign) {
    arma::mat22 range{{arma::datum::inf, arma::datum::inf}, {-arma::datum::inf, -arma::datum::inf}};
    for (arma::uword i = 0; i < x.n_elem; ++i) {
        double* own = range.colptr(sign[i] > 0 ? 1 : 0);
        own[0] = std::min(own[0], x[i]);
        own[1] = std::max(own[1], x[i]);
    }
    return range;
}

/// Likewise the rows beyond the other class's range, if the two ranges at most touch. The first rows
/// usually show that they overlap.
arma::uvec beyond_threshold(const Rows& rows, Cause cause, std::vector<Cause>& causes) {
    const arma::uword m = rows.sign.n_elem;
    arma::vec x;
    double top = 0;    // of the lower class
    double bottom = 0; // of the upper one
    for (const arma::uword count : {std::min<arma::uword>(m, 256), m}) {
        x = rows.X.values(cause.attribute, arma::span(0, count - 1));
        const arma::mat22 range = class_ranges(x, rows.sign);
        top = range.row(1).min();
        bottom = range.row(0).max();
        if (top > bottom) {
            return {};
        }
    }
    const arma::uvec apart = x > top || x < bottom;
    if (arma::any(apart)) {
        cause.rows = weighted_sum(arma::conv_to<arma::vec>::from(apart), rows.counts());
        causes.push_back(cause);
    }
    return apart;
}

} // namespace

Sifted sift(const Rows& rows, const arma::vec& ridge, bool numbers_too) {
    const std::vector<arma::uword> attributes = free_attributes(rows.X, ridge, numbers_too);
    Sifted found;
    const auto mixed = [&](arma::uword a) { return levels_are_mixed(rows, a); };
    if (!numbers_too && std::ranges::all_of(attributes, mixed)) {
        return found;
    }
    found.left = all_but({}, rows.sign.n_elem);
    Rows rest = rows;
    for (arma::uword round = 0; rest.count(1) > 0 && rest.count(-1) > 0; ++round) {
        arma::uvec apart(found.left.n_elem);
        std::vector<Cause> leaks;
        for (const arma::uword a : attributes) {
            const Cause cause{.attribute = a, .round = round};
            const arma::uvec marked = rows.X.attributes()[a].levels.empty()
                                          ? beyond_threshold(rest, cause, found.causes)
                                          : one_class_levels(rest, cause, found.causes);
            if (marked.is_empty()) {
                continue;
            }
            apart += marked;
            if (round == 0 && arma::all(marked)) {
                leaks.push_back({.attribute = a, .rows = rows.X.total_weight()});
            }
        }
        // Where one column separates every row, rare levels would only distract from it.
        if (!leaks.empty()) {
            return {leaks, {}};
        }
        if (!arma::any(apart)) {
            break;
        }
        found.left = found.left(arma::find(apart == 0)).eval();
        rest = rows.only(found.left);
    }
    return found;
}

arma::vec lifted(const Rows& rows, const std::vector<Cause>& levels, arma::vec beta) {
    constexpr double certain = 40; // a probability that rounds to 1
    arma::vec margins = rows.margins(beta);
    std::vector<std::vector<arma::uvec>> rows_of(rows.X.attributes().size());
    std::vector<arma::vec> lift(rows_of.size()); // of each level's score
    for (const Cause& cause : std::views::reverse(levels)) {
        const arma::uword a = cause.attribute;
        if (rows_of[a].empty()) {
            lift[a].zeros(rows.X.attributes()[a].levels.size());
            rows_of[a] = rows_by_value(levels_of(rows.X, a), lift[a].n_elem);
        }
        const double s = cause.label == 1 ? 1 : -1;
        const arma::uvec& in = rows_of[a][cause.level.value_or(0)];
        const arma::uvec own = in(arma::find(rows.sign(in) == s));
        const double step = s * std::max(certain - margins(own).min(), 0.0);
        margins(in) += step * rows.sign(in);
        lift[a](cause.level.value_or(0)) += step;
    }
    // The first level has no indicator. The intercept lifts it, and the other levels give that back.
    for (arma::uword j = 0; j < rows.X.n_features(); ++j) {
        const Feature& feature = rows.X.features()[j];
        if (feature.level && !lift[feature.attribute].is_empty()) {
            beta(j) += lift[feature.attribute](*feature.level) - lift[feature.attribute](0);
        }
    }
    for (const arma::vec& steps : lift) {
        beta.back() += steps.is_empty() ? 0 : steps(0);
    }
    return beta;
}

void explain(const Rows& rows, const arma::vec& ridge, Fit& result) {
    const arma::uword m = rows.sign.n_elem;
    if (result.separation == Separation::complete) {
        result.separated = all_but({}, m);
        result.arbitrary = all_but({}, ridge.n_elem + 1);
    }
    const Sifted found = sift(rows, ridge, true);
    result.causes = found.causes;
    result.by_combination = found.causes.empty() || result.separated.n_elem + found.left.n_elem > m;
}

} // namespace melon::logistic_regression
