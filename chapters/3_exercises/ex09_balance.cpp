#include <melon/design/random.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/exercises/ex09_balance.hpp>
#include <melon/multiclass/fit.hpp>

namespace melon::exercises {

/// ## Exercise 3.9: why OvR and MvM need no rebalancing (为何无需专门处理类别不平衡) {#exercise-3.9}
///
/// *OvR sets one class against all the others, so its two-class problems are imbalanced, and MvM's
/// may be. Why is it usual to do nothing about that?*
///
/// **The argument.** See what doing something would change. Rescaling (3.48) multiplies a
/// classifier's odds by $m^-/m^+$, the rows on its negative side over those on its positive side. So
/// it adds to the score of column $j$ the constant
///
/// $$c_j = \ln \frac{m_j^-}{m_j^+}.$$
arma::rowvec rescaling_shifts(const multiclass::Code& M, const arma::uvec& class_sizes) {
    const auto negative = arma::conv_to<arma::rowvec>::from(class_sizes.t() * (M < 0));
    const auto positive = arma::conv_to<arma::rowvec>::from(class_sizes.t() * (M > 0));
    return arma::log(negative / positive);
}

/// Let the classes be of equal size. In OvR every $c_j$ is then $\ln(N - 1)$. Each classifier does
/// lean towards "no", but all by the same amount, and the largest score stays the largest: not one
/// prediction changes.
///
/// In MvM the $c_j$ differ, and class $k$'s summed score gains $\sum_j M_{kj} c_j$. That is
/// $+|c_j|$ for each column in which it is on the smaller side, and $-|c_j|$ where it is on the
/// larger. If the code treats all classes alike, as the exhaustive code does, each class is on the
/// smaller side of each size of split equally often, and the gain is the same for all. A few signs
/// may flip, and with them a few predictions, but no class is favoured. A random code treats the
/// classes alike on average.
///
/// **Its limit.** The argument used equal classes. If one is rare, its own classifier leans further
/// than the rest, and nothing cancels that. Decomposing adds no imbalance that matters, but it
/// removes none either.
///
/// **The experiment** classifies the same test rows with and without the shifts.
/// @fold Training once, and decoding twice
RescalingTrial try_rescaling(const Dataset& data, const multiclass::Code& M,
                             const arma::uvec& sizes, std::uint64_t seed) {
    arma::uvec taken(sizes.n_elem);
    arma::uvec trains(data.labels.n_elem);
    for (const arma::uword i : Random(seed).permutation(trains.n_elem)) {
        trains(i) = taken(data.labels(i))++ < sizes(data.labels(i)) ? 1 : 0;
    }
    const Dataset training = data.with_rows(arma::find(trains));
    const Dataset test = data.with_rows(arma::find(trains == 0));

    const multiclass::Fit fit = multiclass::fit(training.design, training.labels, {.code = M});
    const arma::rowvec c = rescaling_shifts(M, training.class_sizes());
    const arma::mat F = fit.scores(test.design);
    const arma::uvec plain = fit.decoder.decode(F);
    const arma::uvec rescaled = fit.decoder.decode(F.each_row() + c);

    const auto recall = [&](const arma::uvec& predicted) -> arma::vec {
        const arma::mat counts = confusion_matrix(test.labels, predicted, M.n_rows);
        return counts.diag() / arma::sum(counts, 1);
    };
    return {M * c.t(), recall(plain), recall(rescaled), arma::accu(plain != rescaled),
            plain.n_elem};
}
/// @unfold

/// @output rescaling-classifiers
///
/// @figure rescaled-codes

} // namespace melon::exercises
