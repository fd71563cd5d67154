// Fits to many unions of the same pieces, classes or folds. Each piece is summarised once.

#include <melon/base/input_error.hpp>
#include <melon/design/indices.hpp>
#include <melon/design/parallel.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

namespace melon::lda {
namespace {

/// Whether the summaries take no more room than the table, give or take 16 MB. Joined, they would
/// hold a product for every two levels.
bool pieces_fit(const Design& design, arma::uword pieces, arma::uword classes) {
    const arma::uword d = design.n_features();
    return d <= design.n_rows() && packable(design).n_elem <= 128 &&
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
    const arma::uvec same_class = counting_from(0, options.classes);
    return cross_validate(data, folds, [&](const Dataset& training, arma::uword fold) -> Predictor {
        std::vector<std::pair<const Summary*, arma::uvec>> others;
        for (arma::uword k = 0; k < folds.count; ++k) {
            if (k != fold) {
                others.emplace_back(&summaries[k], same_class);
            }
        }
        const Whitening w =
            whitening(merged(others, options.classes), training.design, training.labels, options);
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

Fit Groupings::fit(const arma::ivec& sides, const FitOptions& options) const {
    std::vector<arma::uword> rows;
    std::vector<arma::uword> side_of_row;
    std::vector<std::pair<const Summary*, arma::uvec>> parts;
    for (const arma::uword k : arma::uvec(arma::find(sides))) {
        const arma::uword side = sides(k) > 0 ? 1 : 0;
        rows.insert(rows.end(), rows_.at(k).begin(), rows_.at(k).end());
        side_of_row.resize(rows.size(), side);
        if (!summaries_.empty()) {
            parts.emplace_back(&summaries_[k], arma::uvec{side});
        }
    }
    if (rows.empty()) {
        throw InputError("LDA needs at least one row");
    }
    const SerialBlas serial_blas;
    const Design chosen = design_.with_rows(arma::uvec(rows));
    const arma::uvec labels(side_of_row);
    return lda::fit(
        parts.empty()
            ? whitening(chosen, labels, {options.priors, options.ridge, 2, options.unit_ridge})
            : whitening(merged(parts, 2), chosen, labels, options),
        options.priors);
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
