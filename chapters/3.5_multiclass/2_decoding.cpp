#include <melon/multiclass/decoding.hpp>

#include <utility>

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

/// @fold Either distance, by name
arma::vec distances(const Code& M, const arma::vec& h, Distance distance) {
    return distance == Distance::hamming ? hamming_distances(M, h) : euclidean_distances(M, h);
}
/// @unfold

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
/// ### The decoder in floating point (optional reading)
///
/// The decoder compares scores, and never probabilities. The probabilities of the scores $40$ and
/// $50$ both [round](primer.md#floating-point) to exactly $1$, and would tie.
///
/// The sum $s_k$ can lose a difference as well. In OvR with $f = (1, 2, -10^{20})$, both $s_1$ and
/// $s_2$ round to $10^{20}$, swamped by a classifier that has the same opinion of both. Subtracting
/// one number from a whole column of $M$ changes every $s_k$ and every $M_k h$ by the same amount,
/// and so changes no decision. We subtract the column's median. OvR's matrix becomes $2I$, which
/// compares the scores themselves. Like OvO's it is mostly zeros, which need not be stored.
///
/// No root is needed either. Expanding the square gives $d_E^2 = \|M_k\|^2 - 2 M_k h + \|h\|^2$, whose
/// last term is the same for all classes. So both distances look for the largest $M_k h$, the
/// Euclidean one after a handicap of $\|M_k\|^2/2$. These are whole numbers and halves, and their
/// ties are exact.
/// @fold The shifted matrix, and products with it
Decoder::Decoder(const Code& M, Distance distance)
    : contrasts_((M.each_row() - arma::median(M, 0)).t()), handicap_(M.n_rows) {
    if (distance == Distance::euclidean) {
        handicap_ = arma::sum(arma::square(M), 1).t() / 2;
    }
    if (20 * arma::accu(contrasts_ != 0) < contrasts_.n_elem) {
        sparse_contrasts_ = arma::sp_mat(contrasts_);
        contrasts_.reset();
    }
}

arma::mat Decoder::summed(const arma::mat& F) const {
    return contrasts_.is_empty() ? arma::mat(F * sparse_contrasts_) : arma::mat(F * contrasts_);
}
/// @unfold
///
/// Each row of $F$ holds one sample's scores. A `std::pair` is compared by its first entry, and by
/// the second if those are equal: nearness first, then the summed score.
arma::uvec Decoder::decode(const arma::mat& F) const {
    arma::mat nearness = summed(arma::sign(F));
    nearness.each_row() -= handicap_;
    const arma::mat s = summed(F);

    arma::uvec best(F.n_rows);
    for (arma::uword i = 0; i < F.n_rows; ++i) {
        const auto merit = [&](arma::uword k) { return std::pair(nearness.at(i, k), s.at(i, k)); };
        for (arma::uword k = 1; k < s.n_cols; ++k) {
            best[i] = merit(k) > merit(best[i]) ? k : best[i];
        }
    }
    return best;
}

} // namespace melon::multiclass
