#include <melon/multiclass/correction.hpp>
#include <melon/multiclass/decoding.hpp>

namespace melon::multiclass {

/// ## What a code can correct (纠错能力)
///
/// A classifier helps to tell $C_k$ from $C_l$ only if they stand on opposite sides of its column. The
/// product $M_{kj} M_{lj}$ is then $-1$; it is $+1$ if they stand together, and $0$ if either is left out.
/// Subtracting it from its own absolute value leaves $2$ in the first case and $0$ in the others, so the
/// number of columns that oppose the two classes is
///
/// $$D_{kl} = \sum_j \frac{\lvert M_{kj} M_{lj} \rvert - M_{kj} M_{lj}}{2}.$$
arma::mat oppositions(const Code& M) {
    const arma::mat takes_part = arma::abs(M);
    return (takes_part * takes_part.t() - M * M.t()) / 2;
}

/// The two classes of the closest pair are the easiest to confuse. So we judge a code by the least $D_{kl}$, its
/// **minimum distance** (最小距离). We call it $d$, which here is not the number of attributes:
///
/// $$d = \min_{k \ne l} D_{kl}.$$
arma::uword min_distance(const Code& M) {
    arma::mat D = oppositions(M);
    D.diag().fill(arma::datum::inf);
    return static_cast<arma::uword>(D.min());
}

/// **A binary code decodes correctly whenever at most $\lfloor (d-1)/2 \rfloor$ classifiers err.** The brackets
/// $\lfloor\ \rfloor$ round down to a whole number: with $d = 4$ they give $\lfloor 1.5 \rfloor = 1$.
///
/// Let the sample belong to $C_k$, let $u$ classifiers err, and take any other class $C_l$, its rival. Where
/// the two code words agree, $\boldsymbol h$ is equally far from both. In each of the other $D_{kl}$ columns
/// $\boldsymbol h$ agrees with exactly one of them: with $C_l$ if the classifier errs, and with $C_k$ if not.
/// Let $r$ of the errors be in these columns.
///
/// @steps $d_H(\mathbf M_l, \boldsymbol h) - d_H(\mathbf M_k, \boldsymbol h)$
/// $= (D_{kl} - r) - r$   the right answers count against $C_l$, and the wrong ones against $C_k$
/// $\ge D_{kl} - 2u$      $r$ is at most $u$
/// $\ge d - 2u$           $d$ is the least of the $D_{kl}$
///
/// That is positive if $2u < d$. For whole numbers this means $2u \le d - 1$, and so
/// $u \le \lfloor (d-1)/2 \rfloor$. Then every rival is further away than $C_k$, in Euclidean distance too,
/// since $d_E = 2\sqrt{d_H}$.
///
/// No larger number is safe. Take the closest pair, and let $u = \lfloor (d-1)/2 \rfloor + 1$ classifiers err, all in columns
/// that oppose the two. Both inequalities become equalities and $d - 2u \le 0$: the rival is at least as
/// near.
std::optional<arma::uword> correctable_errors(const Code& M) {
    const arma::uword d = min_distance(M);
    if (d == 0 || arma::any(arma::vectorise(M) == 0)) {
        return std::nullopt;
    }
    return (d - 1) / 2;
}

/// Two rows of OvR differ in two columns, so $d = 2$ and no error is sure to be corrected. In the
/// exhaustive code, put $C_k$ on one side and $C_l$ on the other. The remaining classes can be
/// placed in $2^{N-2}$ ways, each of which is a column. So $d = 2^{N-2}$: with seven classes, $63$
/// classifiers of which any $15$ may be wrong.
///
/// @figure flips
///
/// That is the worst case, in which all the errors favour one rival. To see the usual case, flip
/// signs at random and count how often the right code word is still the only nearest one.
double share_corrected(const Code& M, arma::uword errors, arma::uword trials, Random& random) {
    double corrected = 0;
    for (arma::uword trial = 0; trial < trials; ++trial) {
        const arma::uword k = random.below(M.n_rows);
        arma::vec h = M.row(k).t();
        h(random.sample(M.n_cols, errors)) *= -1;
        const arma::vec distance = hamming_distances(M, h);
        corrected += arma::accu(distance <= distance(k)) == 1 ? 1 : 0;
    }
    return corrected / static_cast<double>(trials);
}

/// @output correction
///
/// @figure correction
///
/// ### A ternary code has no such guarantee
///
/// A classifier that never saw $C_k$ still answers when a sample of $C_k$ comes. It cannot be
/// called wrong, yet the zero adds $\frac12$ to the distance of $C_k$. A rival that agrees with the answer gets
/// nothing added. The code
///
/// $$\mathbf M = \begin{pmatrix} 1 & 1 & 1 & 0 & 0 & 0 \\ -1 & -1 & -1 & 1 & 1 & 1 \\ -1 & -1 & -1 & -1 & -1 & -1 \end{pmatrix}$$
///
/// has $d = 3$, which in a binary code would correct one error. But let a sample of $C_1$ get the
/// word $(-, +, +, +, +, +)$, in which only the first answer is wrong. It lies at
/// $1 + 3 \cdot \frac12 = 2.5$ from $C_1$, and at only $2$ from $C_2$.
///
/// ### Cat, dog, bird and fish (猫、狗、鸟、鱼)
///
/// Here is a code of three columns for four animals. It shows how decoding works, and also what to avoid.
///
/// @output animals
///
/// @figure animals
///
/// From the word $(+, -, +)$ the distances are $0, 2, 1, 3$. The dog's is $2$ and not $3$, since its code
/// word $(-, +, +)$ agrees in the last place. Now look at the columns. The second is the first one negated:
/// the same classifier trained twice, which errs twice when it errs. And only the third column tells cat from
/// bird, so $d = 1$ and this code corrects no error at all.
///
/// So a good code needs two things: rows that are far apart, and columns that are unlike each other,
/// so that their errors do not come together. [Exercise 3.7](exercises.md#exercise-3.7) pushes the
/// first to its limit, and [exercise 3.8](exercises.md#exercise-3.8) measures the second.

} // namespace melon::multiclass
