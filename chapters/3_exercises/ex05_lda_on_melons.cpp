#include <melon/design/random.hpp>
#include <melon/exercises/ex05_lda_on_melons.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/linear_discriminant_analysis/two_classes.hpp>

namespace melon::exercises {

/// ## Exercise 3.5: LDA on the watermelons (西瓜数据集上的线性判别分析) {#exercise-3.5}
///
/// *Program linear discriminant analysis, and report what it does on watermelon 3.0α.*
///
/// [Section 3.4](3.4.md) has the pieces. Take the bad melons as class 0, form the two means and (3.33), and
/// solve (3.39). The projected means are $\boldsymbol w^\top\boldsymbol\mu_0$ and
/// $\boldsymbol w^\top\boldsymbol\mu_1$, and the nearer one changes halfway between them. The first minus the
/// second is
/// $\boldsymbol w^\top(\boldsymbol\mu_0 - \boldsymbol\mu_1) = (\boldsymbol\mu_0 - \boldsymbol\mu_1)^\top \mathbf S_w^{-1} (\boldsymbol\mu_0 - \boldsymbol\mu_1) > 0$,
/// so the good melons are on the *low* side.
MelonDiscriminant discriminate_melons(const Dataset& melons) {
    const arma::mat X = melons.design.matrix();
    const lda::TwoClasses c = lda::two_classes(X, melons.labels);
    const arma::vec w = lda::fisher_direction(c);
    const Prediction left_out =
        lda::validate(melons, make_folds(melons, X.n_rows, default_seed), {lda::Priors::equal})
            .value_or(Prediction{});
    return {.w = w,
            .J = lda::J(w, c),
            .threshold = arma::dot(w, c.mu0 + c.mu1) / 2,
            .missed = arma::find(lda::nearest_projected_mean(X, w, c) != melons.labels) + 1,
            .missed_when_left_out = arma::find(left_out.labels != melons.labels) + 1};
}

/// @output lda-melons
///
/// @figure melon-discriminant
///
/// The answer is $\boldsymbol w = (-0.1465; -0.7387)$ with $J = 0.1034$, and five melons are missed: rows 6,
/// 7, 8, 14 and 15, the same five as in [exercise 3.3](#exercise-3.3). Any non-zero multiple of
/// $\boldsymbol w$ is the same answer, so yours may differ in length and sign.
/// `melon-3.4-lda --check` will mark it.

} // namespace melon::exercises
