#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/class_imbalance/resampling.hpp>

#include <utility>

namespace melon::class_imbalance {

/// ## Changing the table instead (重采样)
///
/// Moving the threshold trains on the table as it is, and corrects the decision afterwards. Two
/// other methods, undersampling and oversampling, make the classes
/// equal *before* training, and then decide by (3.46). Both
/// begin by finding out which class is the rare one.
Sides sides_of(const arma::vec& y) {
    Sides sides{.rare = arma::find(y == 1), .common = arma::find(y == 0)};
    if (sides.rare.n_elem > sides.common.n_elem) {
        std::swap(sides.rare, sides.common);
    }
    if (sides.rare.is_empty() || sides.rare.n_elem + sides.common.n_elem != y.n_elem) {
        throw InputError("balancing two classes needs rows of both, with targets of 0 and 1");
    }
    return sides;
}

/// ### Undersampling (欠采样)
///
/// Keep every rare row, and draw as many common rows at random, none of them twice.
arma::uvec undersample(const Sides& sides, Random& random) {
    const arma::uvec drawn = random.sample(sides.common.n_elem, sides.rare.n_elem);
    return arma::sort(arma::join_cols(sides.rare, sides.common(drawn)));
}

/// Why should that work? Take all the rows that look like $\boldsymbol x$. Their odds are the number of
/// positive ones over the number of negative ones. The draw does not look at $\boldsymbol x$, so it keeps
/// about the share $m^+/m^-$ of those negative ones, and all the positive ones. So the denominator of the odds is
/// multiplied by $m^+/m^-$, and the odds themselves by $m^-/m^+$. That
/// is (3.48) again: if the log odds are linear in $\boldsymbol x$, undersampling
/// estimates the same boundary as rescaling.
///
/// It is quick, since the fit sees $2m^+$ rows and not $m$. But the result is noisier: it depends more on
/// which rows we happened to get. That is easiest to see for LDA. With one feature, its weight (3.39) is a multiple of
/// the difference between the two
/// classes' means. Let the feature have the [variance](primer.md#sums) $\sigma^2$ within each class. We take two facts from
/// statistics without proof. The mean of $n$ random rows changes from one draw to the next, with the variance
/// $\sigma^2/n$. And when we add or subtract independent quantities, their variances add. So the difference of the two
/// means has the variance
///
/// $$\frac{\sigma^2}{m^+} + \frac{\sigma^2}{m^-} = \sigma^2\Big(\frac1{m^+} + \frac1{m^-}\Big).$$
///
/// With many common rows that is hardly more than $\sigma^2/m^+$. Cut $m^-$ down to $m^+$ and it is
/// $2\sigma^2/m^+$: nearly twice the variance, as if we had thrown away half of the rare rows.
///
/// ### EasyEnsemble (集成欠采样)
///
/// We can avoid that loss. Shuffle the common rows, and divide them into groups of $m^+$ rows. Each group,
/// with all the rare rows, is an undersampled table on which we train one classifier. Together these
/// classifiers are an **ensemble** (集成), and each is a *member*. To use every row we need $\lceil m^-/m^+ \rceil$ members,
/// where $\lceil\ \rceil$ rounds up.
arma::uword members_to_cover(const Sides& sides) {
    return (sides.common.n_elem + sides.rare.n_elem - 1) / sides.rare.n_elem;
}

/// When the shuffled rows run out, we go on from the first of them. A group is never larger than the class,
/// so no group holds a row twice.
std::vector<arma::uvec> easy_ensemble(const Sides& sides, arma::uword members, Random& random) {
    limits::require_memory(2 * static_cast<double>(members * sides.rare.n_elem),
                           "the ensemble's tables");
    const arma::uvec pack = sides.common(random.permutation(sides.common.n_elem));
    std::vector<arma::uvec> tables;
    arma::uword dealt = 0;
    while (tables.size() < members) {
        arma::uvec hand(sides.rare.n_elem);
        hand.imbue([&] { return pack(dealt++ % pack.n_elem); });
        tables.emplace_back(arma::sort(arma::join_cols(sides.rare, hand)));
    }
    return tables;
}

/// Each member is undersampled, but the ensemble has seen everything. Its score is the mean of the members'
/// scores, in which the noise of the separate draws averages out. (The EasyEnsemble of Liu, Wu and Zhou,
/// 2009, draws each group afresh and trains AdaBoost on it. We divide the rows up, as the book describes, and
/// keep to this chapter's learner.)
///
/// @output undersampling
///
/// @figure undersampling
///
/// The ensemble changes little from one draw to the next, but its weights differ a little from those of the fit to all
/// rows. Real log odds are never exactly linear, and in a balanced table the rare class has more influence on the fit.
///
/// ### Oversampling (过采样)
///
/// Or keep every row, and add the $m^- - m^+$ that the rare class lacks. Each new row descends from a rare
/// row, its parent. All parents get the same number of children, and the remaining children go to parents
/// chosen at random.
arma::uvec parents(const Sides& sides, Random& random) {
    const arma::uword lacking = sides.common.n_elem - sides.rare.n_elem;
    arma::uvec children(sides.rare.n_elem, arma::fill::value(lacking / sides.rare.n_elem));
    children(random.sample(children.n_elem, lacking % children.n_elem)) += 1;
    std::vector<arma::uword> parent;
    for (arma::uword i = 0; i < children.n_elem; ++i) {
        parent.insert(parent.end(), children(i), i);
    }
    return parent;
}

/// The simplest child is a copy.
arma::uvec oversample(const Sides& sides, Random& random) {
    const arma::uword m = sides.rare.n_elem + sides.common.n_elem;
    return arma::join_cols(arma::regspace<arma::uvec>(0, m - 1),
                           sides.rare(parents(sides, random)));
}

/// A row that stands $c$ times in the table stands $c$ times in the sum (3.27). So copying is the same as
/// fitting with *class weights*, $c = m^-/m^+$ for each rare row. It is **not** the same as rescaling, which
/// moves $b$ alone: the weighted sum has another minimiser, with another $\boldsymbol w$. The two agree only
/// in the limit of many rows, and only if the log odds really are linear in $\boldsymbol x$.
///
/// The copies bring no new information, but the fit counts them as independent samples. Whatever is peculiar
/// to one rare row now seems to have been seen $c$ times. A [ridge](3.2.md), the penalty on large weights, is then
/// $c$ times weaker compared with that row. The model learns the accidents of its training rows, and does worse on new
/// ones. That is **overfitting** (过拟合). It appears when the model has many weights for each rare row. Here it has one
/// weight for each pixel of a handwritten digit, and only ten pictures of the digit 8 to learn from:
///
/// @output copying
///
/// @figure copying

} // namespace melon::class_imbalance
