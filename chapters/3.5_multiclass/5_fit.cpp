#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/base/progress.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/room.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/multiclass/fit.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace melon::multiclass {

arma::uvec class_sizes(const Design& design, const arma::uvec& labels, arma::uword N) {
    if (labels.is_empty() || labels.n_elem != design.n_rows() || labels.max() >= N) {
        throw InputError(fmt::format("give at least one row, and each row a label below {}", N));
    }
    arma::uvec sizes(N);
    for (const arma::uword k : labels) {
        ++sizes[k];
    }
    return sizes;
}

namespace {

/// ## One trainer (训练)
///
/// All that the trainer asks of a **base learner** (基学习器) is this: given a column of the code,
/// return the $\beta = (w; b)$ of a score $f(x) = w^\top x + b$. For both of ours the score is the
/// log odds of the positive side, so the scores of different columns are in one unit and may be summed.
struct Classifier {
    arma::vec beta;
    bool converged = true;
    arma::uvec entangled = {};
    std::optional<logistic_regression::Unrounded> unrounded = {};
};
using BaseLearner = std::function<Classifier(const arma::vec& column, const arma::vec& start)>;

/// Logistic regression gets the rows of the classes that take part, with $y = 1$ on the positive
/// side. Two classes alone are often separable even where the whole table is not, and then (3.27)
/// has no minimiser. So by default we add a ridge of $1$ on standardised features: the penalty
/// $\frac12 \sum_j (\sigma_j w_j)^2$, where $\sigma_j$ is the feature's standard deviation over all
/// training rows. It does not depend on the features' units.
BaseLearner logistic_learner(const Design& design, const arma::uvec& labels,
                             std::optional<double> ridge) {
    const arma::vec lambda =
        ridge ? arma::vec{*ridge} : logistic_regression::standardised_ridge(design);
    return [&design, &labels, lambda](const arma::vec& column, const arma::vec& start) {
        Design part = design;
        arma::vec y = column(labels);
        if (!arma::all(column)) {
            const arma::uvec rows = arma::find(y);
            y = arma::vec(y(rows));
            part = design.with_rows(rows);
            part = 3 * rows.n_elem < labels.n_elem ? part.compacted() : part;
        }
        y.replace(-1, 0);
        const logistic_regression::Fit fit = logistic_regression::fit(
            part, y, {.ridge = lambda, .start = start, .standard_errors = false});
        return Classifier{fit.beta(), fit.converged, fit.entangled, fit.unrounded};
    };
}

/// LDA needs only each side's mean and scatter, which follow from those of its classes. So it
/// reads the rows once, however long the code.
/// @fold LDA as a base learner
BaseLearner lda_learner(const Design& design, const arma::uvec& labels, arma::uword N,
                        double ridge) {
    return [groupings = lda::Groupings(design, labels, N), ridge](const arma::vec& column,
                                                                  const arma::vec& /*start*/) {
        const auto [w, origin, offset, separated] =
            groupings.log_odds(arma::conv_to<arma::ivec>::from(column), {.ridge = ridge});
        return Classifier{arma::join_cols(w, arma::vec{offset - arma::dot(w, origin)}), !separated};
    };
}
/// @unfold
/// @fold Classifiers side by side
Fit joined(const std::vector<Classifier>& classifiers, arma::uvec classes, Decoder decoder) {
    Fit fit{.B = arma::mat(classifiers.front().beta.n_elem, classifiers.size()),
            .classes = std::move(classes),
            .decoder = std::move(decoder)};
    arma::uvec unconverged(fit.B.n_cols);
    arma::uvec entangled(fit.B.n_rows);
    for (arma::uword j = 0; j < fit.B.n_cols; ++j) {
        fit.B.col(j) = classifiers[j].beta;
        fit.unrounded.push_back(classifiers[j].unrounded);
        unconverged(j) = classifiers[j].converged ? 0 : 1;
        entangled(classifiers[j].entangled).ones();
    }
    fit.unconverged = arma::find(unconverged);
    fit.entangled = arma::find(entangled);
    return fit;
}

arma::mat scores_of(const Fit& fit, const arma::mat& X) {
    arma::mat F = X * fit.B;
    for (arma::uword j = 0; j < fit.unrounded.size(); ++j) {
        if (const auto& own = fit.unrounded[j]) {
            F.col(j) = own->scores(X.head_cols(X.n_cols - 1));
        }
    }
    return F;
}
/// @unfold

} // namespace

/// Training is one call of the learner for each column. A fold of cross-validation may lose a rare
/// class altogether. That class is then taken out of the contest, and a column that is left with an
/// empty side abstains: its score is zero.
/// @fold The loop over the columns
Fit fit(const Design& design, const arma::uvec& labels, const Options& options) {
    const arma::uword last = labels.is_empty() ? 1 : std::max<arma::uword>(labels.max(), 1);
    Code M = options.code.is_empty() ? one_vs_one(last + 1) : options.code;
    const arma::uvec sizes = class_sizes(design, labels, M.n_rows);
    const arma::uvec classes = arma::find(sizes);
    const arma::uvec one_sided =
        arma::find(arma::max(M.rows(classes), 0) <= 0 || arma::min(M.rows(classes), 0) >= 0);
    M.cols(one_sided).zeros();

    const arma::uword d = design.n_features();
    if (!options.start.is_empty() && arma::size(options.start) != arma::size(d + 1, M.n_cols)) {
        throw InputError(
            "the start needs a column of weights and an intercept for each classifier");
    }
    limits::require_memory(2 * static_cast<double>((d + 1) * M.n_cols), "the classifiers' weights");
    const BaseLearner learn =
        options.learner == Learner::logistic
            ? logistic_learner(design, labels, options.ridge)
            : lda_learner(design, labels, M.n_rows, options.ridge.value_or(0));

    std::vector<Classifier> classifiers(M.n_cols, {arma::vec(d + 1)});
    Progress progress("training classifiers", M.n_cols);
    // A fit holds a few vectors of its rows, and a copy of them if they are few.
    const double rows = cost(M, sizes).most_rows;
    const auto table = static_cast<double>(labels.n_elem * d);
    const double copy = rows * static_cast<double>(d);
    const double each = (6 * rows) + (3 * copy < table ? copy : 0);
    parallel_for_in_room(M.n_cols, each, table, [&](std::size_t j) {
        if (arma::any(M.col(j))) {
            classifiers[j] =
                learn(M.col(j), options.start.is_empty() ? arma::vec() : options.start.col(j));
        }
        progress.advance();
    });
    return joined(classifiers, classes, Decoder(M.rows(classes), options.distance));
}
/// @unfold

/// With the $\beta_j$ as the columns of $B$, all the scores are one product, $F = XB$. For a million
/// rows and ten thousand classifiers that would be 80 GB, so we decode a few rows at a time.
arma::mat Fit::scores(const Design& design) const {
    arma::mat F(design.n_rows(), B.n_cols);
    for_each_block(design.with_constant(),
                   [&](const Block& block) { F.rows(block.rows) = scores_of(*this, block.X); });
    return F;
}

arma::uvec Fit::predict(const Design& design) const {
    arma::uvec labels(design.n_rows());
    for_each_slice(design.with_constant(), B.n_cols, [&](const Block& slice) {
        labels(slice.rows) = classes(decoder.decode(scores_of(*this, slice.X)));
    });
    return labels;
}

/// ### The weak spot of OvR
///
/// Each classifier draws a straight line, and no line cuts a class in the middle from classes on
/// both sides of it. OvR's classifier for that class learns little more than to say no, and the
/// class wins only where the other classifiers say no more loudly. OvO does not have this trouble,
/// since it asks about two classes at a time.
///
/// @figure regions
///
/// Long codes have it worse: an arbitrary half of the classes can seldom be cut from the other half
/// by a plane. Softmax, in the last line, is the subject of the rest of this page.
///
/// @output strategies

} // namespace melon::multiclass
