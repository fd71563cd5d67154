#include <melon/base/limits.hpp>
#include <melon/base/progress.hpp>
#include <melon/design/blocks.hpp>
#include <melon/linalg/triangle.hpp>
#include <melon/linear_discriminant_analysis/solver/predict.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

#include <algorithm>

namespace melon::lda {
namespace {

/// ### Many fits for the price of one (复用统计量)
///
/// Section 3.5 fits two-class models to many groupings of the classes, and cross-validation fits to
/// all folds but one, in every way. Since summaries add, each class or fold is summarised once.
/// That is done if the pieces take no more room than the table, give or take 16 MB.
/// @fold Adding up classes or folds
bool pieces_fit(const Design& design, arma::uword pieces, arma::uword classes) {
    const arma::uword d = design.n_features();
    return d <= design.n_rows() &&
           pieces * d * (d + (2 * classes)) <= (design.n_rows() * d) + 2'000'000;
}

std::vector<Summary> summarise_each(const Design& design, const arma::uvec& labels,
                                    arma::uword classes, const std::vector<arma::uvec>& pieces) {
    std::vector<Summary> summaries(pieces.size(), Summary(0, 0));
    parallel_for(pieces.size(), [&](std::size_t k) {
        summaries[k] = summarise(design.with_rows(pieces[k]), labels(pieces[k]), classes);
    });
    return summaries;
}

std::vector<arma::uvec> rows_by_value(const arma::uvec& values, arma::uword count) {
    std::vector<std::vector<arma::uword>> rows(count);
    for (arma::uword row = 0; row < values.n_elem; ++row) {
        rows.at(values[row]).push_back(row);
    }
    return {rows.begin(), rows.end()};
}

} // namespace

Groupings::Groupings(Design design, const arma::uvec& labels, arma::uword classes)
    : design_(std::move(design)), rows_(rows_by_value(labels, classes)) {
    if (pieces_fit(design_, classes, 1)) {
        summaries_ = summarise_each(design_, arma::uvec(labels.n_elem), 1, rows_);
    }
}

LogOdds Groupings::log_odds(const arma::ivec& sides, const Options& options) const {
    const arma::uword d = design_.n_features();
    const arma::uvec members = arma::find(sides);
    std::vector<arma::uword> rows;
    std::vector<arma::uword> positive;
    for (const arma::uword k : members) {
        rows.insert(rows.end(), rows_.at(k).begin(), rows_.at(k).end());
        positive.resize(rows.size(), sides(k) > 0 ? 1 : 0);
    }
    if (rows.empty()) {
        return {arma::vec(d), arma::vec(d)};
    }
    const Design chosen = design_.with_rows(arma::uvec(rows));
    const arma::uvec labels(positive);
    if (summaries_.empty()) {
        return lda::log_odds(fit(chosen, labels, {options.priors, options.ridge, 2}));
    }
    const SerialBlas serial_blas;
    Summary summary(d, 2);
    for (const arma::uword k : members) {
        summary.absorb(summaries_[k], {sides(k) > 0 ? 1U : 0U});
    }
    return lda::log_odds(
        fit(whitening(std::move(summary), chosen, labels, options.ridge), options.priors));
}

namespace {

Prediction by_adding_folds(const Dataset& data, const Folds& folds, const Options& options) {
    const std::vector<Summary> summaries = summarise_each(data.design, data.labels, options.classes,
                                                          rows_by_value(folds.of_row, folds.count));
    const auto same_class = arma::regspace<arma::uvec>(0, options.classes - 1);
    return cross_validate(data, folds, [&](const Dataset& training, arma::uword fold) -> Predictor {
        Summary others(data.design.n_features(), options.classes);
        for (arma::uword k = 0; k < folds.count; ++k) {
            if (k != fold) {
                others.absorb(summaries[k], same_class);
            }
        }
        const Whitening w =
            whitening(std::move(others), training.design, training.labels, options.ridge);
        return [model = fit(w, options.priors)](const Design& test) { return model.predict(test); };
    });
}
/// @unfold

/// Leave-one-out (留一法) needs no refitting at all. Let $x$ belong to class $c$, and put
/// $r = x - \mu_c$ and $a = m_c/(m_c - 1)$. Without $x$ the class mean is $\mu_c - r/(m_c - 1)$, so
/// $x$ lies $ar$ from it. Joining $x$ to the other $m_c - 1$ rows adds
/// $\frac{m_c - 1}{m_c}(ar)(ar)^\top$ to the scatter, so without $x$ it is $S_w - a\,rr^\top$. In
/// whitened coordinates that is $I - a\,rr^\top$, and multiplying out confirms its inverse:
///
/// $$(I - a\,rr^\top)^{-1} = I + \frac{a\,rr^\top}{1 - ah}, \qquad h = r^\top r.$$
///
/// With $\delta = \mu_c - \mu_i$ and $g = r^\top\delta$, the squared distance of $x$ from another
/// class $i$ is therefore $h + 2g + \lVert\delta\rVert^2 + a(h + g)^2/(1 - ah)$. From its own class
/// it is $a^2h/(1 - ah)$.
/// @fold Leaving each row out
class LeaveOneOut {
public:
    LeaveOneOut(const Whitening& w, Priors priors)
        : w_(&w), priors_(priors), inverse_(invert_triangle(w.factor.R)), gaps_(w.whiten(w.gaps)),
          apart_(w.sizes.n_elem, w.sizes.n_elem) {
        const arma::mat exact = fit(w, priors).exact.centres;
        for (arma::uword c = 0; c < w.sizes.n_elem; ++c) {
            apart_.col(c) = arma::sum(arma::square(gaps_.each_col() - gaps_.col(c))).t();
            for (arma::uword i = 0; i < w.sizes.n_elem; ++i) {
                if (w.sizes(i) == 0 || arma::any(exact.col(i) != exact.col(c))) {
                    apart_(i, c) = arma::datum::inf;
                }
            }
        }
    }

    /// Sets refit(row) where the row is all of its class, or nearly all of a direction's scatter.
    arma::mat scores(const Block& block, const arma::uvec& labels, arma::uvec& refit) const {
        const arma::mat r = block.X * inverse_;
        const arma::vec lengths = arma::sum(arma::square(r), 1);
        const arma::mat along = r * gaps_;
        const double half_freedom = (w_->degrees_of_freedom() - 1) / 2;
        const arma::vec log_weights = weights(w_->sizes);
        const arma::vec log_weights_without = weights(w_->sizes - 1);
        arma::mat scores(arma::size(along));
        for (arma::uword k = 0; k < r.n_rows; ++k) {
            const arma::uword row = block.rows.a + k;
            const arma::uword c = labels(row);
            const double a = w_->sizes(c) / (w_->sizes(c) - 1);
            const double h = lengths(k);
            if (w_->sizes(c) == 1 || half_freedom == 0 || 1 - (a * h) < 1e-3) {
                refit(row) = 1;
                continue;
            }
            for (arma::uword i = 0; i < scores.n_cols; ++i) {
                const double g = along(k, c) - along(k, i);
                const double squared =
                    h + (2 * g) + apart_(i, c) + (a * (h + g) * (h + g) / (1 - (a * h)));
                scores(k, i) = log_weights(i) - (half_freedom * squared);
            }
            scores(k, c) = log_weights_without(c) - (half_freedom * a * a * h / (1 - (a * h)));
        }
        return scores;
    }

private:
    arma::vec weights(const arma::vec& sizes) const {
        return priors_ == Priors::equal ? arma::vec(sizes.n_elem) : arma::vec(arma::log(sizes));
    }

    const Whitening* w_;
    Priors priors_;
    arma::mat inverse_;
    arma::mat gaps_;
    arma::mat apart_; ///< ‖δ‖²; infinite where class i cannot be chosen for a row of class c
};

Prediction by_leaving_out(const Dataset& data, const Options& options) {
    const arma::uword m = data.design.n_rows();
    limits::require_memory(static_cast<double>(m * options.classes), "the class probabilities");
    const bool with_scatter = scatter_pays(m, data.design.n_features(), options.ridge);
    const Whitening w =
        whitening(summarise(data.design, data.labels, options.classes, with_scatter), data.design,
                  data.labels, options.ridge);
    const LeaveOneOut formula(w, options.priors);

    Prediction prediction{.labels = arma::uvec(m), .probabilities = arma::mat(m, options.classes)};
    arma::uvec refit(m);
    for_each_block(w.residual.with_features(w.factor.independent), [&](const Block& block) {
        decide(formula.scores(block, data.labels, refit), block.rows, prediction);
    });

    const arma::uvec rows = arma::find(refit);
    Progress progress("leave-one-out", rows.n_elem);
    parallel_for(rows.n_elem, [&](std::size_t k) {
        const arma::uword row = rows(k);
        auto others = arma::regspace<arma::uvec>(0, m - 1);
        others.shed_row(row);
        const Prediction one = fit(data.design.with_rows(others), data.labels(others), options)
                                   .predict(data.design.with_rows({row}));
        prediction.labels(row) = one.labels(0);
        prediction.probabilities.row(row) = one.probabilities;
        progress.advance();
    });
    return prediction;
}

} // namespace

std::optional<Prediction> validate(const Dataset& data, const Folds& folds, Options options) {
    const SerialBlas serial_blas;
    options.classes = data.classes.size();
    if (folds.leave_one_out() && data.design.row_weights().is_empty()) {
        return by_leaving_out(data, options);
    }
    if (pieces_fit(data.design, folds.count, options.classes)) {
        return by_adding_folds(data, folds, options);
    }
    return std::nullopt;
}
/// @unfold

} // namespace melon::lda
