#include <melon/multiclass/decoding.hpp>

namespace melon::multiclass {

/// ## Decoding (解码) {#decoding}
///
/// Show a new sample to all $L$ classifiers and keep the signs of their scores,
/// $h_j = \operatorname{sign} f_j(x)$. If none errs, the word $h$ agrees with the code word of the
/// sample's class, wherever that is not zero. Some will err, so we take the class whose code word
/// is *nearest*. We write $f$ and $h$ as columns, so that $M_k h$ is the number
/// $\sum_j M_{kj} h_j$.
///
/// ### Two distances
///
/// The **Hamming distance** (海明距离) counts the places where two words differ. The product
/// $M_{kj} h_j$ is $+1$ where they agree and $-1$ where they do not, so $(1 - M_{kj} h_j)/2$ is $0$
/// or $1$ accordingly. A zero neither agrees nor disagrees, and the same formula charges it $\frac12$:
///
/// $$d_H(M_k, h) = \sum_j \frac{1 - M_{kj} h_j}{2} = \frac{L - M_k h}{2}.$$
arma::vec hamming_distances(const Code& M, const arma::vec& h) {
    const auto L = static_cast<double>(M.n_cols);
    return (L - M * h) / 2;
}

/// The **Euclidean distance** (欧氏距离) treats the words as points:
///
/// $$d_E(M_k, h) = \sqrt{\sum_j (M_{kj} - h_j)^2}.$$
arma::vec euclidean_distances(const Code& M, const arma::vec& h) {
    return arma::sqrt(arma::sum(arma::square(M.each_row() - h.t()), 1));
}

arma::vec distances(const Code& M, const arma::vec& h, Distance distance) {
    return distance == Distance::hamming ? hamming_distances(M, h) : euclidean_distances(M, h);
}

/// A disagreement adds $(\pm 2)^2 = 4$ under the root, and a zero adds $1$. So a code word with
/// $e$ disagreements and $z$ zeros has
///
/// $$d_H = e + \frac z2, \qquad d_E = 2\sqrt{e + \frac z4}.$$
///
/// If all rows have equally many zeros, as in every binary code and in OvO, both distances grow
/// with $e$ alone and pick the same class. Otherwise the Euclidean one is kinder to a row with many
/// zeros. In the book's own ternary example they happen to agree.
///
/// @output decoding-word
///
/// @figure ecoc
///
/// ### Voting is decoding
///
/// In OvO, row $k$ has $N - 1$ entries that are not zero, one for each contest of $C_k$. If it wins
/// $v_k$ of them and loses the rest, then $M_k h = v_k - (N - 1 - v_k)$. Put that into $d_H$:
///
/// $$d_H(M_k, h) = \frac{L + N - 1}{2} - v_k.$$
///
/// The nearest code word is the class with most votes.
///
/// ### Ties (平局)
///
/// Votes can go round in a circle: $C_1$ beats $C_2$, which beats $C_3$, which beats $C_1$. Taking
/// the first of the tied classes would make the answer depend on their names. But the signs threw
/// away how sure each classifier was, and we can ask for that back. Among the nearest code words,
/// take the one with the largest **summed score**
///
/// $$s_k = \sum_j M_{kj} f_j(x) = M_k f.$$
///
/// This rule makes OvR a case of decoding too. There
/// $M_k h = h_k - \sum_{j \ne k} h_j = 2h_k - \sum_j h_j$, and the last sum is the same for every
/// class. So the nearest code words are those of the classes that said yes, or all of them if none
/// did. Likewise $s_k = 2f_k - \sum_j f_j$, so the tie goes to the largest $f_k$: to the most
/// confident classifier, as the book says.
///
/// @output tie
///
/// @figure ties
///
/// In floating point one huge score can swamp the others in $s_k$, and make ties of its own.
/// [The solver's page](3.5-solver.md#decoder) shows how the `Decoder` avoids that.

} // namespace melon::multiclass
