#include <melon/evaluation/cross_validation.hpp>
#include <melon/exercises/ex08_bit_errors.hpp>
#include <melon/multiclass/correction.hpp>
#include <melon/multiclass/fit.hpp>

namespace melon::exercises {

/// ## Exercise 3.8: are the bit errors independent? (编码各位的错误是否独立) {#exercise-3.8}
///
/// *A code corrects errors well if every bit is about equally likely to be wrong, and independently
/// of the others. Can the classifiers of ECOC be expected to behave so, and what follows if they do not?*
///
/// **What independence would buy.** Let classifier $j$ err with probability $\varepsilon_j$. Write
/// $P_j(e)$ for the chance of $e$ errors among the first $j$, starting from $P_0(0) = 1$. There are
/// $e$ errors if the earlier ones made $e$ and this one is right, or they made $e - 1$ and this one
/// is wrong. Independence lets us multiply, and the result is a convolution with
/// $(1 - \varepsilon_j,\ \varepsilon_j)$:
///
/// $$P_j(e) = (1 - \varepsilon_j)\, P_{j-1}(e) + \varepsilon_j\, P_{j-1}(e - 1).$$
arma::vec independent_error_counts(const arma::vec& rates) {
    arma::vec P{1.0};
    for (const double epsilon : rates) {
        P = arma::conv(P, arma::vec{1 - epsilon, epsilon});
    }
    return P;
}

/// The count then keeps close to its mean $\sum_j \varepsilon_j$. A good code of length $L$ corrects
/// nearly $L/4$ errors, so with rates below a quarter a long enough code would hardly ever fail.
///
/// **Why not to expect it.** The rates differ, because some groupings of classes can be cut by a
/// plane and others cannot. And the errors go together, for two reasons. Columns that group the
/// classes alike train similar classifiers. Worse, all classifiers look at the *same sample*: a 3
/// that is written like an 8 misleads every column that opposes 3 and 8, and those are just the
/// columns that were meant to outvote each other.
///
/// Count an error as $1$ and a right answer as $0$. Let each of these $L$ numbers have the variance
/// $\sigma^2$, and each pair the correlation $\rho$. The variance of their sum is $L$ variances
/// plus $L(L-1)$ covariances of $\rho\sigma^2$. Divide by $L^2$, and the *share* of wrong bits has
/// the variance
///
/// $$\frac{\sigma^2}{L} + \frac{L-1}{L}\,\rho\,\sigma^2,$$
///
/// and no length removes the second term.
///
/// **The measurement.** We count the wrong bits of each sample, and compare with independent bits of the same rates.
/// @fold Counting and correlating the errors
BitErrors study_bit_errors(const multiclass::Code& M, const arma::mat& wrong) {
    const arma::uword L = M.n_cols;
    const arma::uvec pairs = arma::trimatu_ind(arma::size(L, L), 1);
    arma::mat correlations = arma::cor(wrong);
    correlations.replace(arma::datum::nan, 0); // a classifier that never errs
    const arma::mat overlaps = arma::abs(M.t() * M) / static_cast<double>(M.n_rows);

    BitErrors found{arma::mean(wrong, 0).t(), correlations(pairs), overlaps(pairs),
                    arma::vec(L + 1)};
    for (const double errors : arma::vec(arma::sum(wrong, 1))) {
        found.counts(static_cast<arma::uword>(errors)) += 1 / static_cast<double>(wrong.n_rows);
    }
    const arma::uword too_many = L - multiclass::correctable_errors(M).value_or(0);
    found.beyond_repair = arma::accu(found.counts.tail(too_many));
    found.beyond_repair_if_independent =
        arma::accu(independent_error_counts(found.rates).tail(too_many));
    return found;
}
/// @unfold

/// The errors must be those on rows that the classifiers have not seen.
BitErrors held_out_bit_errors(const Dataset& data, const multiclass::Code& M, std::uint64_t seed) {
    const Folds halves = make_folds(data, 2, seed);
    const Dataset training = data.with_rows(halves.training_rows(0));
    const Dataset test = data.with_rows(halves.test_rows(0));
    const arma::mat F =
        multiclass::fit(training.design, training.labels, {.code = M}).scores(test.design);
    return study_bit_errors(M,
                            arma::conv_to<arma::mat>::from(arma::sign(F) != M.rows(test.labels)));
}

/// @output bit-errors
///
/// @figure bit-errors
///
/// So neither condition holds. Many more samples than independence predicts have no wrong bit at
/// all, and many more have too many to be sure of repair. A code with unlike columns helps, but
/// only against the first of the two causes. This is why the code that is best in theory need not
/// classify best.

} // namespace melon::exercises
