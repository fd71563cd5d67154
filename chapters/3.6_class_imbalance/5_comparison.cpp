#include <melon/class_imbalance/comparison.hpp>
#include <melon/design/neighbours.hpp>

#include <algorithm>
#include <vector>

namespace melon::class_imbalance {

/// ## Comparing the methods (比较)
///
/// A model has to be judged on rows that it has not seen. Cross-validation (交叉验证) cuts the table into parts,
/// called folds. Each fold in turn is used for testing, while the model is trained on the others. Resampling makes it easy
/// to get that wrong. If we oversample first and split afterwards, the test rows have
/// copies among the training rows; SMOTE's rows, too, are
/// close to their parents. The test fold would also be balanced, which the world is not. So the table is
/// split first. Everything else happens inside `fit`, on the training rows alone: the resampling, the
/// standard deviations, and the counts $m^+$ and $m^-$.
Prediction held_out(const Dataset& data, const Folds& folds, const FitOptions& options) {
    return cross_validate(data, folds, [&](const Dataset& training, arma::uword) -> Predictor {
        return [model = fit(training.design, training.is_positive(), options)](const Design& test) {
            return model.predict(test);
        };
    });
}

/// The table itself may already contain copies. Ours comes from the RAND Health Insurance Experiment, and asks who
/// describes their health as poor: 302 rows of 20,190. A row is one person in one year. The rows of one person
/// are almost the same, except for the number of visits to the doctor. Random folds would test the model on
/// people that it was trained on. The table does not name the people, so we group the rows that agree in every
/// feature except the visits, and give whole groups to the folds.
Folds folds_by_identity(const Dataset& data, const Design& identity, arma::uword count,
                        std::uint64_t seed) {
    const std::vector<std::vector<arma::uword>> groups = identical_points(identity.matrix().t());
    arma::uvec first_rows(groups.size());
    std::ranges::transform(groups, first_rows.begin(), [](const auto& rows) { return rows[0]; });
    const Folds of_groups = make_folds(data.with_rows(first_rows), count, seed);

    Folds folds{count, arma::uvec(identity.n_rows())};
    for (arma::uword g = 0; g < groups.size(); ++g) {
        folds.of_row(arma::uvec(groups[g])).fill(of_groups.of_row(g));
    }
    return folds;
}

/// @output methods-compared
///
/// @figure methods
///
/// Recall and balanced accuracy judge one threshold. The ROC curve (受试者工作特征曲线) shows them all:
/// as the threshold falls from 1 to 0, each threshold gives one point. Its height is the recall, and its horizontal
/// position is the false alarm rate, $1 - \text{specificity}$.
/// The area under it, the AUC, is the chance that a random positive row
/// scores higher than a random negative one, with a tie counting half.
///
/// @figure threshold
///
/// Moving the threshold picks another point on the *same* curve, so it cannot change the AUC. And balanced
/// accuracy is $\frac12(\text{recall} + 1 - \text{false alarm rate})$. The diagonal is the line where the two
/// rates are equal, so recall minus false alarm rate is a point's height above it.
/// So the best point is the one highest above the diagonal.
/// Resampling could give another curve, but here it hardly does. It only
/// moves the point on the curve, and takes more work to do so.
///
/// @figure roc
///
/// [The solver's page](3.6-solver.md) puts the methods together, and deals with separated rows and with ties.

} // namespace melon::class_imbalance
