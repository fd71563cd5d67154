#include <melon/base/input_error.hpp>
#include <melon/multiclass/correction.hpp>
#include <melon/multiclass/random_codes.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <vector>

namespace melon::multiclass {
namespace {

/// ## Optional: random codes (选读：随机编码) {#random-codes}
///
/// The exhaustive code doubles in length with every class, and finding the best code of a given length is a
/// hard search. But a code drawn at random is nearly as good. Two rows of fair coin tosses differ in each
/// place with probability $\frac12$. So their distance is like the number of heads in $L$ tosses, with mean $L/2$
/// and standard deviation
/// $\sqrt L / 2$. In a long random code every pair is therefore nearly $L/2$ apart, which is about what the
/// exhaustive code achieves.
///
/// We follow Allwein, Schapire and Singer (2000). A **dense** code has entries $\pm 1$ with equal
/// chances, and $\lceil 10 \log_2 N \rceil$ columns, where $\lceil\ \rceil$ rounds up. In a **sparse** code an entry is $0$ half the
/// time, so each classifier learns from half the rows, and there are $\lceil 15 \log_2 N \rceil$
/// columns. With few classes there are not that many splits, and we stop at all of them.
arma::uword usual_length(arma::uword N, bool sparse) {
    const double L = std::ceil((sparse ? 15 : 10) * std::log2(static_cast<double>(N)));
    return static_cast<arma::uword>(std::min(L, split_count(N, sparse)));
}

/// A column with an empty side cannot be trained, so it is drawn again.
arma::vec random_split(arma::uword N, bool sparse, Random& random) {
    const arma::vec entries = sparse ? arma::vec{-1, 0, 0, +1} : arma::vec{-1, +1};
    arma::vec column(N);
    while (column.min() != -1 || column.max() != +1) {
        column.imbue([&] { return entries(random.below(entries.n_elem)); });
    }
    return column;
}

/// A column that repeats or negates an earlier one would train the same classifier twice. It too is
/// drawn again, until all splits are used up.
// To recognise a negated column, we remember each split with its first sign made positive.
std::vector<signed char> split_of(const arma::vec& column) {
    const double first = *std::ranges::find_if(column, [](double entry) { return entry != 0; });
    std::vector<signed char> split(column.n_elem);
    std::ranges::transform(column, split.begin(),
                           [&](double entry) { return static_cast<signed char>(first * entry); });
    return split;
}

Code extended(const Code& start, arma::uword L, bool sparse, Random& random) {
    const arma::uword N = start.n_rows;
    const double splits = split_count(N, sparse);
    Code M(N, L);
    std::set<std::vector<signed char>> used;
    for (arma::uword j = 0; j < L;) {
        if (static_cast<double>(used.size()) == splits) {
            used.clear();
        }
        M.col(j) = j < start.n_cols ? arma::vec(start.col(j)) : random_split(N, sparse, random);
        j += used.insert(split_of(M.col(j))).second ? 1U : 0U;
    }
    return M;
}

/// $L$ answers of yes or no can tell at most $2^L$ classes apart, so a code needs
/// $\lceil \log_2 N \rceil$ columns. That many are enough: write each class's number in binary.
Code numbering(arma::uword N) {
    Code M(N, std::bit_width(N - 1));
    for (arma::uword j = 0; j < M.n_cols; ++j) {
        for (arma::uword k = 0; k < N; ++k) {
            M(k, j) = (k >> j) % 2 == 1 ? +1 : -1;
        }
    }
    return M;
}

} // namespace

/// We draw up to a hundred codes, and keep the one with the largest $d$. Large codes differ little in quality, so we
/// draw fewer of them. A very short code may have $d = 0$ in every draw. We then use the classes' binary
/// numbers as its first columns, so that $d \ge 1$ whatever is drawn.
Code random_code(arma::uword N, Density density, std::optional<arma::uword> length,
                 std::uint64_t seed) {
    const bool sparse = density == Density::sparse;
    const arma::uword L = length.value_or(usual_length(N, sparse));
    require_length(static_cast<double>(L), "Give a smaller `code_length`");
    const Code shortest = numbering(N);
    if (L < shortest.n_cols) {
        throw InputError(fmt::format("a code of length {} cannot tell {} classes apart. Give a "
                                     "`code_length` of at least {}",
                                     L, N, shortest.n_cols));
    }

    Random random(seed);
    Code best;
    arma::uword best_d = 0;
    const arma::uword draws = std::clamp<arma::uword>(100'000 / (N * L), 1, 100);
    for (arma::uword draw = 0; draw < draws; ++draw) {
        const Code M = extended(Code(N, 0), L, sparse, random);
        if (const arma::uword d = min_distance(M); d > best_d) {
            best = M;
            best_d = d;
        }
    }
    return best_d > 0 ? best : extended(shortest, L, sparse, random);
}

} // namespace melon::multiclass
