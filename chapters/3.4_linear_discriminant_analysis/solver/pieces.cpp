// Fits to many unions of the same pieces, classes or folds. Each piece is summarised once.

#include <melon/design/indices.hpp>
#include <melon/design/parallel.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

namespace melon::lda {
namespace {

/// Whether the summaries take no more room than the table, give or take 16 MB.
bool pieces_fit(const Design& design, arma::uword pieces, arma::uword classes) {
    const arma::uword d = design.n_features();
    return d <= design.n_rows() &&
           pieces * d * (d + (2 * classes)) <= (design.n_rows() * d) + 2'000'000;
}

std::vector<Summary> summarise_each(const Design& design, const arma::uvec& labels,
                                    arma::uword classes, const std::vector<arma::uvec>& pieces) {
    std::vector<Summary> summaries(pieces.size());
    parallel_for(pieces.size(), [&](std::size_t k) {
        summaries[k] = summarise(design.with_rows(pieces[k]), labels(pieces[k]), classes);
    });
    return summaries;
}

Prediction by_adding_folds(const Dataset& data, const Folds& folds, const FitOptions& options) {
    const std::vector<Summary> summaries = summarise_each(data.design, data.labels, options.classes,
                                                          rows_by_value(folds.of_row, folds.count));
    const auto same_class = arma::regspace<arma::uvec>(0, options.classes - 1);
    return cross_validate(data, folds, [&](const Dataset& training, arma::uword fold) -> Predictor {
        Summary others = Summary::of_no_rows(data.design.n_features(), options.classes);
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

} // namespace

Groupings::Groupings(Design design, const arma::uvec& labels, arma::uword classes)
    : design_(std::move(design)), rows_(rows_by_value(labels, classes)) {
    if (pieces_fit(design_, classes, 1)) {
        summaries_ = summarise_each(design_, arma::uvec(labels.n_elem), 1, rows_);
    }
}

LogOdds Groupings::log_odds(const arma::ivec& sides, const FitOptions& options) const {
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
        return lda::log_odds(
            fit(whitening(chosen, labels, {.ridge = options.ridge, .classes = 2}), options.priors));
    }
    const SerialBlas serial_blas;
    Summary summary = Summary::of_no_rows(d, 2);
    for (const arma::uword k : members) {
        summary.absorb(summaries_[k], {sides(k) > 0 ? 1U : 0U});
    }
    return lda::log_odds(
        fit(whitening(std::move(summary), chosen, labels, options.ridge), options.priors));
}

std::optional<Prediction> validate(const Dataset& data, const Folds& folds, FitOptions options) {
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

} // namespace melon::lda
