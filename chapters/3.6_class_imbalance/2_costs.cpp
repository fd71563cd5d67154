#include <melon/class_imbalance/costs.hpp>
#include <melon/evaluation/metrics.hpp>

namespace melon::class_imbalance {

/// ## Costs (代价敏感学习)
///
/// Why do we care more for the rare class? Usually because missing it is expensive. If we know the costs, we
/// can use them directly. Let $\mathit{cost}^+$ be the cost of missing a positive row, and $\mathit{cost}^-$
/// that of a false alarm; right answers cost nothing. Decisions with $n^+$ misses and $n^-$ false alarms then
/// cost, per row,
///
/// $$\bar c = \frac{n^+ \mathit{cost}^+ + n^- \mathit{cost}^-}{m}.$$
double mean_cost(const arma::uvec& truth, const arma::uvec& decided, Costs costs,
                 const arma::vec& weights) {
    const arma::mat counts = confusion_matrix(truth, decided, 2, weights);
    const double misses = counts(1, 0);
    const double false_alarms = counts(0, 1);
    return ((costs.miss * misses) + (costs.false_alarm * false_alarms)) / arma::accu(counts);
}

/// For one sample, saying "negative" is a miss with probability $y$. Saying "positive" is a false alarm with
/// probability $1-y$. So "positive" is the cheaper answer when
///
/// @steps $y \cdot \mathit{cost}^+ > (1 - y) \cdot \mathit{cost}^-$
///     compare the two [expected](primer.md#probability) costs
/// $\frac{y}{1 - y} \times \frac{\mathit{cost}^+}{\mathit{cost}^-} > 1$
///     divide by the right side
/// $y \cdot \mathit{cost}^+ > \mathit{cost}^- - y \cdot \mathit{cost}^-$
///     to get a threshold on $y$ instead, go back to the first line and multiply out
/// $y \cdot \mathit{cost}^+ + y \cdot \mathit{cost}^- > \mathit{cost}^-$
///     add $y \cdot \mathit{cost}^-$ to both sides
/// $y\,(\mathit{cost}^+ + \mathit{cost}^-) > \mathit{cost}^-$
///     take out $y$
/// $y > \frac{\mathit{cost}^-}{\mathit{cost}^+ + \mathit{cost}^-}$
///     divide by the bracket
Threshold cheapest_threshold(Costs costs) {
    return threshold_at_odds(costs.false_alarm, costs.miss);
}

/// The left side of the second line is the right side of (3.48), with $\mathit{cost}^+/\mathit{cost}^-$ in the place of
/// $m^-/m^+$. So $\mathit{cost}^+$ and $\mathit{cost}^-$ replace $m^-$ and $m^+$. Note the
/// order: the positive class's *cost* is on top, where the negative class's *count* was. So rescaling is
/// cost-sensitive learning in which a miss costs as much as $m^-/m^+$ false alarms. If you know the real
/// costs, use those.
///
/// @output costs
///
/// @figure costs
///
/// [Exercise 3.10](exercises.md#exercise-3.10) asks how much of this stays true with more classes.

} // namespace melon::class_imbalance
