#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/base/progress.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/design/room.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/multiclass/fit.hpp>
#include <melon/multiclass/solver/trainer.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon::multiclass {
namespace {

/// Calls `visit` on the scores of a few rows at a time.
void for_each_score(const Fit& fit, const Design& design,
                    const std::function<void(const Block&)>& visit) {
    for_each_product(design.with_constant(), fit.coefficients(), [&](const Block& F) {
        for (arma::uword j = 0; j < fit.precise_scores.size(); ++j) {
            if (fit.precise_scores[j]) {
                F.X.col(j) =
                    fit.precise_scores[j](design.with_rows(counting_from(F.rows.a, F.X.n_rows)));
            }
        }
        visit(F);
    });
}

Fit joined(const std::vector<Classifier>& classifiers) {
    Fit fit;
    arma::mat B(classifiers.front().beta.n_elem, classifiers.size());
    arma::uvec unconverged(B.n_cols);
    arma::uvec entangled(B.n_rows);
    for (arma::uword j = 0; j < B.n_cols; ++j) {
        B.col(j) = classifiers[j].beta;
        fit.precise_scores.push_back(classifiers[j].precise_scores);
        unconverged(j) = classifiers[j].converged ? 0 : 1;
        entangled(classifiers[j].entangled).ones();
    }
    fit.set_coefficients(B);
    fit.unconverged = arma::find(unconverged);
    fit.entangled = arma::find(entangled);
    return fit;
}

} // namespace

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

Fit fit(const Design& design, const arma::uvec& labels, const FitOptions& options) {
    const arma::uword last = labels.is_empty() ? 1 : std::max<arma::uword>(labels.max(), 1);
    Code M = options.code.is_empty() ? one_vs_one(last + 1) : options.code;
    const arma::uvec sizes = class_sizes(design, labels, M.n_rows);
    require_no_wild_rows(design);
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
    const BaseLearner learn = options.learner == Learner::logistic
                                  ? logistic_learner(design, labels, options.ridge)
                                  : lda_learner(design, labels, M.n_rows, options);

    std::vector<Classifier> classifiers(M.n_cols, {arma::vec(d + 1)});
    Progress progress("training classifiers", M.n_cols);
    // A fit holds a few vectors of its rows, and a copy of them if they are few.
    const double rows = cost(M, sizes).most_rows;
    const auto columns = static_cast<double>(design.attributes().size());
    const double table = static_cast<double>(labels.n_elem) * columns;
    const double copy = rows * columns;
    const double each = (6 * rows) + (3 * copy < table ? copy : 0);
    parallel_for_in_room(M.n_cols, each, table, [&](std::size_t j) {
        if (arma::any(M.col(j))) {
            classifiers[j] =
                learn(M.col(j), options.start.is_empty() ? arma::vec() : options.start.col(j));
        }
        progress.advance();
    });
    Fit result = joined(classifiers);
    result.code = M;
    result.distance = options.distance;
    result.classes = classes;
    result.decoder = Decoder(M.rows(classes), options.distance);
    return result;
}

arma::mat Fit::scores(const Design& design) const {
    arma::mat all(design.n_rows(), weights.n_cols);
    for_each_score(*this, design, [&](const Block& F) { all.rows(F.rows) = F.X; });
    return all;
}

Prediction Fit::predict(const Design& design) const {
    arma::uvec labels(design.n_rows());
    for_each_score(*this, design,
                   [&](const Block& F) { labels(F.rows) = classes(decoder.decode(F.X)); });
    return {.labels = std::move(labels)};
}

} // namespace melon::multiclass
