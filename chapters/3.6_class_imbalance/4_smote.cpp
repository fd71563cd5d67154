#include <melon/class_imbalance/smote.hpp>
#include <melon/design/neighbours.hpp>

#include <algorithm>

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
/// they are. `comparable_points` gives the rows in these units.
///
/// For each new row, take its parent $\boldsymbol x$, one of the $k$ rare rows nearest to $\boldsymbol x$ (k
/// 近邻), chosen at random and called $\boldsymbol x'$, and a number $t$ drawn evenly from $[0, 1)$. With $k$
/// rare rows or fewer, all the others are neighbours. A single rare row has none, and can only be copied.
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
/// $$\boldsymbol x_{\mathrm{new}} = \boldsymbol x + t\,(\boldsymbol x' - \boldsymbol x),$$
///
/// with the same $t$ in every attribute, so that it lies on the segment from $\boldsymbol x$ to
/// $\boldsymbol x'$. But there is no value between "east" and "north", nor between "low" and "mid". An
/// attribute whose values are words, ordered or not, takes the value of the nearer end.
arma::vec new_values(const arma::vec& attribute, const Segments& segments, bool in_words) {
    arma::vec values(segments.t.n_elem);
    for (arma::uword i = 0; i < values.n_elem; ++i) {
        const double x = attribute(segments.from(i));
        const double x_prime = attribute(segments.towards(i));
        const double t = segments.t(i);
        const double nearer = t < 0.5 ? x : x_prime;
        values(i) = in_words ? nearer : x + (t * (x_prime - x));
    }
    return values;
}

/// @figure smote
///
/// How much does it help? A model that can bend its boundary draws a small island round each heap of
/// copies, whereas SMOTE's rows make it join the islands up:
///
/// @output smote
///
/// @figure islands
///
/// A straight boundary gains far less. The score of a new row is
/// $(1-t)\,f(\boldsymbol x) + t\,f(\boldsymbol x')$, since $f$ is linear, and so lies between the scores of
/// its two ends. A plane that has all the rare rows on its positive side has all the new rows there too: they
/// rule out no boundary that copies would have allowed. On the digits above, SMOTE overfits just as copying
/// does. And where a rare row has $k$ exact duplicates, those are its neighbours, and SMOTE *is* copying.

} // namespace melon::class_imbalance
