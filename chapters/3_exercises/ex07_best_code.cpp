#include <melon/exercises/ex07_best_code.hpp>
#include <melon/multiclass/correction.hpp>

#include <algorithm>
#include <vector>

namespace melon::exercises {

/// ## Exercise 3.7: the best code of nine bits (最优二元码) {#exercise-3.7}
///
/// *For four classes and nine classifiers, find the binary code that is best in Hamming distance,
/// and prove that it is.*
///
/// By [section 3.5](3.5.md), what a code corrects depends on its minimum distance $d$, so "best"
/// means the largest $d$.
///
/// **A bound.** Let the code have $N$ rows and the length $L$.
/// Add up the distances of all pairs of rows, in two ways. There are $N(N-1)/2$ pairs,
/// each at least $d$ apart. And a column with $a$ classes on one side adds $1$ for each of the
/// $a(N-a)$ pairs that it opposes, which is most when the sides are as equal as they can be. So
///
/// $$\frac{N(N-1)}{2}\, d \ \le\ L \Big\lfloor \frac N2 \Big\rfloor \Big\lceil \frac N2 \Big\rceil.$$
arma::uword counting_bound(arma::uword N, arma::uword L) {
    const arma::uword pairs = N * (N - 1) / 2;
    return L * (N / 2) * (N - (N / 2)) / pairs;
}

/// Here $6d \le 9 \cdot 4$, so $d \le 6$.
///
/// **A code that reaches it.** Equality needs every column to split the classes two against two.
/// There are three such splits, $12|34$, $13|24$ and $14|23$. Any two classes stand together in one
/// of them and are opposed in the other two. Take each split three times, and every pair is $6$
/// apart. Nothing else reaches $6$: if a split is taken $n$ times, two classes that stand together
/// in it are $9 - n$ apart. So $n \le 3$ for each of the three, and they must add up to $9$.
///
/// **A search.** The order of the columns and their signs change no distance, and a column with an
/// empty side adds nothing. So a code is a choice of $9$ among the $7$ splits, repeats allowed.
/// Write it as a line of $9$ marks and $6$ dividers. The dividers cut the marks into $7$ runs,
/// whose lengths say how often each split is taken. There are $\binom{15}{6} = 5005$ such lines,
/// few enough to try.
CodeSearch search_codes(arma::uword N, arma::uword L) {
    const multiclass::Code splits = multiclass::exhaustive_code(N);
    std::vector<int> is_divider(L + splits.n_cols - 1, 1);
    std::fill_n(is_divider.begin(), L, 0);

    CodeSearch found{arma::uvec(L + 1), {}, {}};
    const auto keep_better = [](multiclass::Code& best, const multiclass::Code& M, arma::uword d) {
        if (best.is_empty() || d > multiclass::min_distance(best)) {
            best = M;
        }
    };
    do {
        std::vector<arma::uword> chosen; // a mark stands for the split whose turn it is
        for (arma::uword place = 0; place < is_divider.size(); ++place) {
            if (is_divider[place] == 0) {
                chosen.push_back(place - chosen.size());
            }
        }
        const multiclass::Code M = splits.cols(arma::uvec(chosen));
        const arma::uword d = multiclass::min_distance(M);
        ++found.codes_by_distance(d);
        keep_better(found.best, M, d);
        if (arma::unique(arma::uvec(chosen)).eval().n_elem == splits.n_cols) {
            keep_better(found.best_using_all, M, d);
        }
    } while (std::ranges::next_permutation(is_divider).found);
    return found;
}

/// @output all-codes-of-nine-bits
///
/// @figure nine-bits
///
/// Answers of $4$ and $5$ are often given. They start from the exhaustive code, whose seven columns
/// have $d = 4$, and add two more, which brings $5$ at best.
///
/// **A caution.** With $d = 6$ any two wrong *bits* are corrected. But a column taken three times
/// is one classifier asked three times. When it errs, three bits are wrong at once, and the word is
/// $3$ away from the right class and from two wrong ones. Distance is worth only as much as the
/// errors are independent, which is the [next exercise](exercises.md#exercise-3.8).

} // namespace melon::exercises
