#include <melon/basic_form/importance.hpp>
#include <melon/linalg/gram.hpp>

namespace melon::basic_form {

/// ## When a weight shows importance (权重与重要性)
///
/// The stem has the largest weight, so the stem matters most, then the sound, then the colour. That
/// reading is tempting, and it is right here only because all three attributes run from 0 to 1.
///
/// Suppose that we measure the stem from 0 to 100 instead, so that its values are multiplied by 100. In
/// general, multiply $x_j$ by a number $c_j$, and call the result $x_j' = c_j x_j$. Here the prime means *new*,
/// and is not a derivative.
///
/// @steps $w_j x_j$
/// $= \frac{w_j}{c_j}\,(c_j x_j)$   divide and multiply by $c_j$
/// $= \frac{w_j}{c_j}\,x_j'$        the bracket is the attribute in its new units
///
/// So the model with the weights $w_j' = w_j / c_j$ makes exactly the same predictions.
arma::vec weights_in_new_units(const arma::vec& w, const arma::vec& c) {
    return w / c;
}

/// The stem's weight is now $0.5/100 = 0.005$, the smallest of the three, and nothing about melons has changed.
/// A weight is a rate: the change in $f$ for one unit of $x_j$. Rates in different units cannot be compared.
///
/// To compare them, measure every attribute in a unit of its own: its [standard deviation](primer.md#sums)
/// (标准差) over the table, $s_j = \sqrt{\frac1m \sum_i (x_{ij} - \bar x_j)^2}$, where $\bar x_j$ is its mean.
/// For $c_j > 0$ the new units multiply every deviation, and so $s_j$, by $c_j$. The factor cancels in the
/// product:
///
/// @steps $w_j' s_j'$
/// $= \frac{w_j}{c_j}\,c_j s_j$   put in the new weight and the new standard deviation
/// $= w_j s_j$                    cancel $c_j$
///
/// This **standardised weight** is the change in $f$ when $x_j$ rises by one standard deviation.
arma::vec standardised_weights(const Design& X, const arma::vec& w) {
    return w % spread(X).sd;
}

/// @output weights-and-units
///
/// @figure units
///
/// Even this describes the model and not the world. If two attributes rise and fall together, weight can move
/// from one to the other with hardly any change in the predictions, as [section 3.2](3.2.md) shows.

} // namespace melon::basic_form
