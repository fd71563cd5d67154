#include <melon/base/limits.hpp>
#include <melon/class_imbalance/smote.hpp>
#include <melon/design/neighbours.hpp>
#include <melon/design/pages.hpp>
#include <melon/design/parallel.hpp>
#include <melon/linalg/gram.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace melon::class_imbalance {

/// ### SMOTE (合成少数类过采样)
///
/// SMOTE (Chawla, Bowyer, Hall and Kegelmeyer, 2002) makes new rows that are not copies. It supposes
/// that whatever lies between two similar rare rows is rare too, and interpolates (插值).
///
/// "Similar" needs a distance, and a distance needs units: with one column in grams and another in
/// tonnes, only the grams would count. So each numeric attribute is divided by its standard
/// deviation $\sigma$ in the training table. A constant one tells no rows apart, and is left out.
/// Variances add, so the squared difference of two independent standardised values is $1 + 1 = 2$
/// on average. An unordered attribute gets an indicator, a column of 0 and 1, for every level. Two
/// rows of different levels then differ in two indicators, which adds the same 2, whichever levels
/// they are.
/// @fold The rows as points, in these units
arma::mat comparable_points(const Design& design, const arma::uvec& rows) {
    const Design linear = design.with_degree(1);
    const Design chosen = linear.with_rows(rows);
    const Spread whole = spread(linear);
    limits::require_memory(2 * static_cast<double>(rows.n_elem * linear.n_features()),
                           "the distances between the rare rows");

    std::vector<arma::vec> coordinates;
    for (arma::uword j = 0; j < linear.n_features(); ++j) {
        if (!linear.features()[j].level && whole.sd(j) > 0) {
            coordinates.emplace_back((chosen.column(j) - whole.mean(j)) / whole.sd(j));
        }
    }
    for (arma::uword a = 0; a < linear.attributes().size(); ++a) {
        if (!linear.attributes()[a].levels.empty()) {
            const arma::vec values = chosen.values(a);
            for (const double level : arma::vec(arma::unique(values))) {
                coordinates.emplace_back(arma::conv_to<arma::vec>::from(values == level));
            }
        }
    }
    arma::mat points(coordinates.size(), rows.n_elem);
    for (arma::uword c = 0; c < points.n_rows; ++c) {
        points.row(c) = coordinates[c].t();
    }
    return points;
}
/// @unfold

/// For each new row, take its parent $x$, one of the $k$ rare rows nearest to $x$ (k 近邻), chosen at
/// random and called $x'$, and a number $t$ drawn evenly from $[0, 1)$. With $k$ rare rows or fewer,
/// all the others are neighbours. A single rare row has none, and can only be copied.
Segments smote_segments(const Design& design, const Sides& sides, arma::uword k, Random& random) {
    const arma::uvec parent = parents(sides, random);
    arma::uvec neighbour = parent;
    k = std::min(k, sides.rare.n_elem - 1);
    if (k > 0 && !parent.is_empty()) {
        const arma::umat nearest = nearest_neighbours(comparable_points(design, sides.rare), k);
        neighbour.transform([&](arma::uword x) { return nearest(random.below(k), x); });
    }
    return {sides.rare(parent), sides.rare(neighbour), random.uniform(parent.n_elem, 1)};
}

/// The new row is
///
/// $$x_{\text{new}} = x + t\,(x' - x),$$
///
/// with the same $t$ in every attribute, so that it lies on the segment from $x$ to $x'$. But there is
/// no value between "east" and "north", nor between "low" and "mid". An attribute whose values are
/// words, ordered or not, takes the value of the nearer end.
namespace {

double between(double x, double x_prime, double t, bool in_words) {
    if (in_words) {
        return t < 0.5 ? x : x_prime;
    }
    return x + (t * (x_prime - x));
}

} // namespace

/// @fold Writing the longer table, a column at a time
Design with_new_rows(const Design& design, const Segments& segments) {
    const arma::uword m = design.n_rows();
    const arma::uword rows = m + segments.t.n_elem;
    limits::require_memory(static_cast<double>(rows * design.attributes().size()),
                           "the table with SMOTE's new rows");
    arma::mat values(rows, design.attributes().size(), arma::fill::none);
    prefer_huge_pages(values);
    parallel_for(values.n_cols, [&](std::size_t a) {
        const Attribute& attribute = design.attributes()[a];
        const bool in_words = !attribute.levels.empty() || !attribute.grades.empty();
        const arma::vec x = design.values(a);
        values.col(a).head(m) = x;
        for (arma::uword i = 0; i < segments.t.n_elem; ++i) {
            values(m + i, a) =
                between(x(segments.from(i)), x(segments.towards(i)), segments.t(i), in_words);
        }
    });
    return design.with_values(std::move(values));
}
/// @unfold

/// @figure smote
///
/// How much does it help? A model that can bend its boundary draws a small island round each heap of
/// copies, whereas SMOTE's rows make it join the islands up:
///
/// @output smote
///
/// @figure islands
///
/// A straight boundary gains far less. The score of a new row is $(1-t)\,f(x) + t\,f(x')$, since $f$
/// is linear, and so lies between the scores of its two ends. A plane that has all the rare rows on
/// its positive side has all the new rows there too: they rule out no boundary that copies would
/// have allowed. On the digits above, SMOTE overfits just as copying does. And where a rare row has
/// $k$ exact duplicates, those are its neighbours, and SMOTE *is* copying.

} // namespace melon::class_imbalance
