#include <melon/base/input_error.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/evaluation/metrics.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace melon {
namespace {

std::optional<double> share(double part, double whole) {
    if (whole == 0) {
        return std::nullopt;
    }
    return part / whole;
}

} // namespace

/// # Judging a model (模型评估)
///
/// A model is fitted to make its error on the training rows small, so that error makes it look better than it
/// is. We therefore measure it on rows that it has not seen. The **hold-out** method (留出法) sets some rows aside
/// as a test set. **Cross-validation** (交叉验证) splits the rows into groups, and uses each group once as the
/// test set. In both, all that is learnt must come from the other rows: the weights, the values that replace
/// missing entries, the scale of the columns and the choice of a ridge.
///
/// This page derives what the programs print for `--holdout` and `--cv`, and their table of
/// coefficients. The textbook has most of the measures in its chapter 2. In the code, `weights` says how
/// many times each row counts.
///
/// ## Predicting a number (回归任务的性能度量) {#regression}
///
/// Let $r_i = y_i - f(x_i)$ be the residual of row $i$. The **mean squared error** (均方误差) is
/// $\frac1m \sum_i r_i^2$, and the **mean absolute error** (平均绝对误差) is $\frac1m \sum_i |r_i|$. One
/// large residual moves the first much more than the second.
double mean_squared_error(const arma::vec& truth, const arma::vec& predicted,
                          const arma::vec& weights) {
    const double sum = weighted_sum(arma::square(truth - predicted), weights);
    if (!std::isfinite(sum)) {
        throw InputError("a row's prediction is so large that its squared error is past the limit "
                         "of a double. Look for a wild value among its features");
    }
    return sum / (weights.is_empty() ? static_cast<double>(truth.n_elem) : arma::accu(weights));
}

double mean_absolute_error(const arma::vec& truth, const arma::vec& predicted,
                           const arma::vec& weights) {
    return weighted_mean(arma::abs(truth - predicted), weights);
}

/// The second has the target's units, and the first has their square. To remove the units, compare the model
/// with one that always predicts $\bar y$, the mean of these rows. That gives the **coefficient of
/// determination** (决定系数):
///
/// $$R^2 = 1 - \frac{\sum_i r_i^2}{\sum_i (y_i - \bar y)^2}.$$
///
/// It is 1 for a perfect model and 0 for the mean. On test rows it can be negative.
std::optional<double> r_squared(const arma::vec& truth, const arma::vec& predicted,
                                const arma::vec& weights) {
    const arma::vec deviations = truth - weighted_mean(truth, weights);
    const double variance = weighted_mean(arma::square(deviations), weights);
    if (truth.min() == truth.max()) {
        return std::nullopt;
    }
    return 1 - (mean_squared_error(truth, predicted, weights) / variance);
}

/// ## Predicting a class (分类任务的性能度量) {#classification}
///
/// The **error rate** (错误率) is the share of rows that get the wrong class. The **confusion matrix**
/// (混淆矩阵) says which mistakes they are. With two classes, the one that we look for is *positive* and the other
/// is *negative*. There are four counts, each named by two letters: T or F for a true or false prediction, and
/// P or N for the predicted class.
///
/// | | called positive | called negative |
/// |---|---|---|
/// | is positive | $TP$ (真正例) | $FN$ (假反例) |
/// | is negative | $FP$ (假正例) | $TN$ (真反例) |
double error_rate(const arma::uvec& truth, const arma::uvec& predicted, const arma::vec& weights) {
    const arma::vec wrong = label_totals(truth != predicted, 2, weights);
    return wrong(1) / arma::accu(wrong);
}

arma::mat confusion_matrix(const arma::uvec& truth, const arma::uvec& predicted,
                           arma::uword classes, const arma::vec& weights) {
    arma::mat counts(classes, classes);
    for (arma::uword i = 0; i < truth.n_elem; ++i) {
        counts(truth(i), predicted(i)) += weights.is_empty() ? 1 : weights(i);
    }
    return counts;
}

/// **Precision** (查准率) is the share of the *alarms*, the rows predicted positive, that really are positive, and
/// **recall** (查全率) is the share of the positive rows that are found:
///
/// $$P = \frac{TP}{TP + FP}, \qquad R = \frac{TP}{TP + FN}.$$
///
/// Either is easy to raise at the cost of the other. Their harmonic mean $F_1$ is large only if both are.
///
/// @steps $\frac{1}{F_1} = \frac12 \left(\frac1P + \frac1R\right)$   the definition of a harmonic mean
/// $\frac{1}{F_1} = \frac12 \left(\frac{TP + FP}{TP} + \frac{TP + FN}{TP}\right)$   put in $P$ and $R$
/// $\frac{1}{F_1} = \frac{2\,TP + FP + FN}{2\,TP}$   add the fractions
/// $F_1 = \frac{2\,TP}{2\,TP + FP + FN}$   take the reciprocal of both sides
///
/// The last form has a value even if there is no alarm. [Section 3.6](3.6.md) also uses specificity,
/// which is the recall of the negative class, and balanced accuracy, the mean of the two recalls.
Detection detection(const arma::uvec& truth, const arma::uvec& predicted, arma::uword positive,
                    const arma::vec& weights) {
    const arma::mat n = confusion_matrix(truth == positive, predicted == positive, 2, weights);
    const double TP = n(1, 1);
    const double FN = n(1, 0);
    const double FP = n(0, 1);
    const double TN = n(0, 0);
    Detection found{.recall = share(TP, TP + FN),
                    .specificity = share(TN, TN + FP),
                    .precision = share(TP, TP + FP),
                    .f1 = share(2 * TP, (2 * TP) + FP + FN)};
    if (found.recall && found.specificity) {
        found.balanced_accuracy = (*found.recall + *found.specificity) / 2;
    }
    return found;
}

/// With more classes, each takes a turn as the positive one, and we average its own $P$, $R$ and $F_1$.
/// These are **macro** averages (宏平均). A class is included if it occurs or is predicted, and a fraction $0/0$
/// is taken as 0. (The textbook's macro-$F_1$ is the harmonic mean of the averaged $P$ and $R$ instead.)
Detection mean_detection(const arma::mat& confusion) {
    const arma::vec TP = confusion.diag();
    const arma::vec actual = arma::sum(confusion, 1);
    const arma::vec called = arma::sum(confusion, 0).t();
    const arma::uvec counted = arma::find(actual + called);
    const auto mean = [&](arma::vec shares) {
        return arma::mean(shares.replace(arma::datum::nan, 0).elem(counted));
    };
    return {.recall = mean(TP / actual),
            .precision = mean(TP / called),
            .f1 = mean(2 * TP / (actual + called))};
}

/// ## Every threshold at once (ROC 曲线与 P-R 曲线) {#curves}
///
/// A model predicts positive when a row's score is above some number, the **threshold** (阈值). The measures
/// above judge one threshold. To judge the score itself, sort the rows from the highest score down, and call
/// them positive one after another. The **ROC curve** (受试者工作特征曲线) draws recall against the false alarm rate
/// (假正例率), $FP/(FP + TN)$. The **precision-recall curve** (P-R 曲线) draws precision against recall.
///
/// With $m^+$ positive and $m^-$ negative rows, a positive row moves the ROC curve up by $1/m^+$, and a
/// negative row moves it right by $1/m^-$. Let $n_j$ count the positive rows that score above the negative
/// row $j$. The **area under the curve**, or AUC, is then a sum of strips, one for each negative row.
///
/// @steps $\text{AUC}$
/// $= \sum_j \frac{1}{m^-} \cdot \text{recall at row } j$   a strip is its width times its height
/// $= \sum_j \frac{1}{m^-} \cdot \frac{n_j}{m^+}$   so far $n_j$ of the positive rows have been found
/// $= \frac{\sum_j n_j}{m^+ m^-}$   take out the common factor
///
/// There are $m^+ m^-$ pairs of a positive and a negative row. So the AUC is the share of the pairs that
/// the score puts in the right order, and guessing gives ½. Rows with equal scores enter together, which
/// makes a slanted step and counts each such pair as a half.
///
/// The **average precision** is the area under the other curve: each gain in recall, times the precision
/// at which it was made. Guessing gives about the positive class's share of the rows.
RocCurve roc_curve(const arma::uvec& truth, const arma::vec& scores, arma::uword positive,
                   const arma::vec& weights) {
    const arma::uvec order = arma::sort_index(scores, "descend");
    std::vector<double> false_alarms{0};
    std::vector<double> hits{0};
    for (arma::uword k = 0; k < order.n_elem; ++k) {
        if (k == 0 || scores(order(k)) != scores(order(k - 1))) {
            false_alarms.push_back(false_alarms.back());
            hits.push_back(hits.back());
        }
        (truth(order(k)) == positive ? hits : false_alarms).back() +=
            weights.is_empty() ? 1 : weights(order(k));
    }
    const arma::vec TP(hits);
    const arma::vec FP(false_alarms);
    RocCurve curve{FP / FP.back(), TP / TP.back(), TP / (TP + FP)};
    curve.precision(0) = curve.precision(1);
    curve.area = arma::as_scalar(arma::trapz(curve.false_positive_rate, curve.true_positive_rate));
    curve.average_precision =
        arma::dot(arma::diff(curve.true_positive_rate), curve.precision.tail(TP.n_elem - 1));
    return curve;
}

/// ## Judging probabilities (对数损失) {#log-loss}
///
/// The error rate moves in jumps, so it is a poor guide for choosing a ridge. The **log loss** is smooth.
/// It is the mean of $-\ln p$, where $p$ is the probability that the model gave to a row's true class:
/// for two classes, (3.27) divided by $m$. If $p$ is below $2 \times 10^{-16}$, we use that number instead, so
/// that one row cannot make it infinite.
double log_loss(const arma::uvec& truth, const arma::mat& probabilities, const arma::vec& weights) {
    arma::vec losses(truth.n_elem);
    for (arma::uword i = 0; i < truth.n_elem; ++i) {
        losses(i) = -std::log(std::max(probabilities(i, truth(i)), arma::datum::eps));
    }
    return weighted_mean(losses, weights);
}

} // namespace melon
