#include <melon/multiclass/decoding.hpp>

namespace melon::multiclass {

/// ## Decoding (解码) {#decoding}
///
/// Show a new sample to all $L$ classifiers and keep the signs of their scores,
/// $h_j = \operatorname{sign} f_j(\boldsymbol x)$, which is $+1$ for a positive score and $-1$ for a negative one. We call
/// the list of these answers a *word*. If no classifier errs (makes a mistake), the word $\boldsymbol h$ agrees with the
/// code word of the sample's class, wherever that is not zero. Some will err, so we take the class whose code
/// word is *nearest*. We write $\boldsymbol f$ and $\boldsymbol h$ as columns, so that
/// $\mathbf M_k \boldsymbol h$ is the number $\sum_j M_{kj} h_j$.
///
/// ### Two distances
///
/// The **Hamming distance** (海明距离) counts the places where two words differ. The product
/// $M_{kj} h_j$ is $+1$ where they agree and $-1$ where they do not, so $(1 - M_{kj} h_j)/2$ is $0$
/// in the first case and $1$ in the second. A zero neither agrees nor disagrees, and for it the formula gives $\frac12$:
///
/// @steps $d_H(\mathbf M_k, \boldsymbol h) = \sum_j \frac{1 - M_{kj} h_j}{2}$
///     add up the $L$ places
/// $= \frac{L - \sum_j M_{kj} h_j}{2}$
///     [split the sum](primer.md#sums). The 1 is counted $L$ times
/// $= \frac{L - \mathbf M_k \boldsymbol h}{2}$
///     [a row times a column](primer.md#products)
arma::vec hamming_distances(const Code& M, const arma::vec& h) {
    const auto L = static_cast<double>(M.n_cols);
    return (L - M * h) / 2;
}

/// The **Euclidean distance** (欧氏距离) treats the words as points:
///
/// $$d_E(\mathbf M_k, \boldsymbol h) = \sqrt{\sum_j (M_{kj} - h_j)^2}.$$
arma::vec euclidean_distances(const Code& M, const arma::vec& h) {
    return arma::sqrt(arma::sum(arma::square(M.each_row() - h.t()), 1));
}

arma::vec distances(const Code& M, const arma::vec& h, Distance distance) {
    return distance == Distance::hamming ? hamming_distances(M, h) : euclidean_distances(M, h);
}

/// For example, take the code word $(1, -1, 0)$ and the answers $(1; 1; -1)$. They agree, disagree and meet a
/// zero:
///
/// @steps $d_H(\mathbf M_k, \boldsymbol h) = 0 + 1 + \frac12 = 1.5$
/// $d_E(\mathbf M_k, \boldsymbol h) = \sqrt{0^2 + (-2)^2 + 1^2} = \sqrt5$
///     a disagreement adds 4 under the root, and a zero adds 1
///
/// In general, a code word with $u$ disagreements and $z$ zeros has
///
/// $$\begin{aligned} d_H(\mathbf M_k, \boldsymbol h) &= u + \frac z2, \\ d_E(\mathbf M_k, \boldsymbol h) &= \sqrt{4u + z} = 2\sqrt{u + \frac z4}. \end{aligned}$$
///
/// If all rows have equally many zeros, as in every binary code and in OvO, both distances grow with $u$
/// alone and pick the same class. Otherwise the Euclidean one favours a row with many zeros. In the book's
/// own ternary example they happen to agree.
///
/// @output decoding-word
///
/// @figure ecoc
///
/// ### Voting is decoding
///
/// In OvO, row $k$ has $N - 1$ entries that are not zero, one for each contest of $C_k$. If it wins $v_k$ of
/// them and loses the rest, then
///
/// @steps $\mathbf M_k \boldsymbol h = v_k - (N - 1 - v_k)$
///     in a win $h_j$ agrees with $M_{kj}$, which adds 1. A loss subtracts 1
/// $= 2 v_k - N + 1$
///     remove the brackets
/// $d_H(\mathbf M_k, \boldsymbol h) = \frac{L - (2 v_k - N + 1)}{2}$
///     put that into $d_H$
/// $= \frac{L + N - 1}{2} - v_k$
///     split the fraction
///
/// The fraction is the same for every class, so more votes mean a smaller distance. The nearest code word belongs to
/// the class with most votes.
///
/// ### Ties (平局)
///
/// Votes can go round in a circle: $C_1$ beats $C_2$, which beats $C_3$, which beats $C_1$. Taking the first
/// of the tied classes would make the answer depend on their names. But the signs threw away how sure each
/// classifier was, and we can still use that. Among the nearest code words, take the one with the largest
/// **summed score**
///
/// $$s_k = \sum_j M_{kj} f_j(\boldsymbol x) = \mathbf M_k \boldsymbol f.$$
///
/// This rule makes OvR a case of decoding too. Its row $k$ has $+1$ in place $k$, and $-1$ elsewhere:
///
/// @steps $\mathbf M_k \boldsymbol h = h_k - \Big(\sum_j h_j - h_k\Big)$
///     add answer $k$, and subtract all the others
/// $= 2 h_k - \sum_j h_j$
///     collect the two $h_k$
///
/// The sum is the same for every class, and $d_H$ is smallest where $\mathbf M_k \boldsymbol h$ is largest, that is, where
/// $h_k$ is largest. So the nearest code words are those of the classes that said yes, or
/// all of them if none did. Likewise $s_k = 2f_k - \sum_j f_j$, so the tie goes to the largest $f_k$: to the
/// most confident classifier, as the book says.
///
/// @output tie
///
/// @figure ties
///
/// In floating point one huge score can hide the others in $s_k$, and make ties of its own. [The solver's
/// page](3.5-solver.md#decoder) shows how the `Decoder` avoids that.

} // namespace melon::multiclass
