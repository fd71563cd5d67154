#include <melon/class_imbalance/costs.hpp>
#include <melon/evaluation/metrics.hpp>

namespace melon::class_imbalance {

/// ## Costs (代价敏感学习)
///
/// Why do we care more for the rare class? Usually because missing it is dear. If we know how dear,
/// we can say so directly. Let $cost^+$ be the cost of missing a positive row, and $cost^-$ that of a
/// false alarm; right answers are free. A set of decisions then costs, per row,
///
/// $$\frac1m\,\big(cost^+ \cdot \text{misses} + cost^- \cdot \text{false alarms}\big).$$
double mean_cost(const arma::uvec& truth, const arma::uvec& decided, Costs costs,
                 const arma::vec& weights) {
    const arma::mat counts = confusion_matrix(truth, decided, 2, weights);
    const double misses = counts(1, 0);
    const double false_alarms = counts(0, 1);
    return ((costs.miss * misses) + (costs.false_alarm * false_alarms)) / arma::accu(counts);
}

/// For one sample, saying "negative" is a miss with probability $y$, so we expect it to cost
/// $y \cdot cost^+$. Saying "positive" is a false alarm with probability $1-y$, and we expect it to
/// cost $(1-y) \cdot cost^-$. "Positive" is the cheaper when $(1-y)\,cost^- < y\,cost^+$, that is
///
/// $$\frac{y}{1-y} \times \frac{cost^+}{cost^-} > 1, \quad\text{or}\quad
/// y > \frac{cost^-}{cost^+ + cost^-}.$$
Threshold cheapest_threshold(Costs costs) {
    return threshold_at_odds(costs.false_alarm, costs.miss);
}

/// This is (3.48) with $cost^+/cost^-$ in the place of $m^-/m^+$. Note which way up they are: the
/// positive class's *cost* is on top, where the negative class's *count* was. So rescaling is
/// cost-sensitive learning with one particular price list, on which a miss costs as much as
/// $m^-/m^+$ false alarms. If you know the real prices, use those.
///
/// @output costs
///
/// @figure costs
///
/// [Exercise 3.10](exercises.md#exercise-3.10) asks how much of this survives with more classes.

} // namespace melon::class_imbalance
