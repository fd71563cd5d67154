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
/// Each attribute then has the variance 1. Its difference between two random rows has the mean 0 and, as variances add,
/// the variance $1 + 1 = 2$. So on average the square of that difference adds 2 to the rows' squared distance.
/// An attribute whose values are words with no order, such as colour, gets one column for each
/// word. The column holds 1 in the rows with that word, and 0 in the others. Two rows of different colours differ in two
/// such columns, which also adds 2. `comparable_points` gives the rows in these units.
///
/// Choose a small number $k$. For each new row, start from its parent $\boldsymbol x$. Find the $k$ rare rows nearest to
/// it, its neighbours (k 近邻). Pick one of them at random, and call it $\boldsymbol x'$. Then pick a random number $t$
/// between 0 and 1. With $k$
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
/// How much does it help? A model that can bend its boundary calls only a small region positive, like an island,
/// around each copied row. SMOTE's rows lie between these islands, and make the model connect them:
///
/// @output smote
///
/// @figure islands
///
/// A straight boundary gains far less. If all attributes are numbers, a new row is
/// $(1-t)\,\boldsymbol x + t\,\boldsymbol x'$. Put that into the score
/// $f(\boldsymbol x) = \boldsymbol w^\top \boldsymbol x + b$,
/// multiply out, and split $b$ into $(1-t)\,b + t\,b$. The new row's score is then
/// $(1-t)\,f(\boldsymbol x) + t\,f(\boldsymbol x')$, which lies between the scores of its two ends. So a plane that has all
/// the rare rows on its positive side has all the new rows there too. Every plane that classifies the copies
/// correctly does the same for SMOTE's rows.
/// On the digits above, SMOTE overfits just as copying
/// does. And where a rare row has $k$ exact duplicates, those are its neighbours, and SMOTE *is* copying.

} // namespace melon::class_imbalance
