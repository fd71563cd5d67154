#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/logistic_regression/solver/solve.hpp>
#include <melon/multiclass/solver/trainer.hpp>

namespace melon::multiclass {

/// ## One trainer (训练)
///
/// All that the trainer asks of a **base learner** (基学习器) is this: given a column of the code, return the
/// $\boldsymbol\beta = (\boldsymbol w; b)$ of a score
/// $f(\boldsymbol x) = \boldsymbol w^\top \boldsymbol x + b$. We have two base learners, logistic regression and
/// [LDA](3.4.md#bayes). For both the score is the log odds of the positive side, so the scores of different columns have
/// the same scale and may be added.
///
/// Logistic regression gets the rows of the classes that take part, with $y = 1$ on the positive
/// side. A plane can often separate two classes perfectly, even if it cannot separate them all. Then larger weights
/// always lower (3.27), and it has no minimiser. So by default we add a [ridge](3.2.md), a penalty on large weights. It is
/// $\frac12 \sum_j (\sigma_j w_j)^2$, where $\sigma_j$ is the feature's standard deviation over all
/// training rows. It does not depend on the features' units.
BaseLearner logistic_learner(const Design& design, const arma::uvec& labels,
                             std::optional<double> ridge) {
    const arma::vec lambda =
        ridge ? arma::vec{*ridge} : logistic_regression::standardised_ridge(design);
    return [&design, &labels, lambda](const arma::vec& column, const arma::vec& start) {
        Design part = design;
        arma::vec side = column(labels);
        if (!arma::all(column)) {
            const arma::uvec rows = arma::find(side);
            side = arma::vec(side(rows));
            part = design.with_rows(rows);
            part = 3 * rows.n_elem < labels.n_elem ? part.compacted() : part;
        }
        const logistic_regression::Fit fit = logistic_regression::solve(
            {part, side}, {.ridge = lambda, .start = start, .standard_errors = false});
        return Classifier{fit.beta(), fit.converged, fit.entangled, fit.precise_scores};
    };
}

/// LDA needs only each side's mean and scatter, which follow from those of its classes. So it
/// reads the rows once, however long the code.
BaseLearner lda_learner(const Design& design, const arma::uvec& labels, arma::uword N,
                        const FitOptions& options) {
    const lda::FitOptions ridge{.ridge = options.ridge.value_or(0),
                                .unit_ridge = options.unit_ridge};
    return [groupings = lda::Groupings(design, labels, N), ridge](const arma::vec& column,
                                                                  const arma::vec& /*start*/) {
        const lda::Fit two = groupings.fit(arma::conv_to<arma::ivec>::from(column), ridge);
        return Classifier{arma::diff(two.coefficients(), 1, 1), two.eigenvalues.is_finite()};
    };
}

/// Training is one call of the learner for each column. Cross-validation (交叉验证) trains on only a part of
/// the rows, and that part may have no sample of a rare class. That class can then never be the answer,
/// and a column that is left with an empty side does
/// not vote: its score is zero.
///
/// With the $\boldsymbol\beta_j$ as the columns of $\mathbf B$, all the scores are one product,
/// $\mathbf F = \mathbf X\mathbf B$. Here $\mathbf X$ has its column of ones, as in (3.9), and entry $(i, j)$ of $\mathbf F$
/// is $f_j(\boldsymbol x_i)$. For a million rows and ten thousand classifiers that would be 80 GB, so
/// we decode a few rows at a time.
///
/// ### Where OvR fails
///
/// Suppose that one class lies between two others. Each classifier draws a straight line, and no single line separates
/// the middle class from both of its neighbours. OvR's classifier for that class almost always says no,
/// and the class wins only where
/// the other classifiers have even lower scores. OvO does not have this trouble, since it asks about two
/// classes at a time.
///
/// @figure regions
///
/// Long codes suffer more from this: an arbitrary half of the classes can seldom be separated from the other half
/// by a plane. Softmax, in the last line of the table below, is the subject of the rest of this page.
///
/// @output strategies

} // namespace melon::multiclass
