#include <melon/multiclass/decoding.hpp>

#include <utility>

namespace melon::multiclass {

/// ## The decoder in floating point (浮点运算中的解码) {#decoder}
///
/// The decoder compares scores, and never probabilities. The probabilities of the scores $40$ and
/// $50$ both [round](primer.md#floating-point) to exactly $1$, and would tie.
///
/// The summed score $s_k = M_k f$ can lose a difference as well. In OvR with $f = (1, 2, -10^{20})$, both $s_1$ and
/// $s_2$ round to $10^{20}$, swamped by a classifier that has the same opinion of both. Subtracting
/// one number from a whole column of $M$ changes every $s_k$ and every $M_k h$ by the same amount,
/// and so changes no decision. We subtract the column's median. OvR's matrix becomes $2I$, which
/// compares the scores themselves. Like OvO's it is mostly zeros, which need not be stored.
///
/// No root is needed either. Expanding the square gives $d_E^2 = \|M_k\|^2 - 2 M_k h + \|h\|^2$, whose
/// last term is the same for all classes. So both distances look for the largest $M_k h$, the
/// Euclidean one after a handicap of $\|M_k\|^2/2$. These are whole numbers and halves, and their
/// ties are exact.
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
