#include <melon/design/indices.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/evaluation/ranking.hpp>

namespace melon {

arma::vec belief_in(const Prediction& prediction, arma::uword label) {
    const arma::mat& p = prediction.probabilities;
    arma::vec log_odds = (label == 1 ? 1 : -1) * prediction.log_odds;
    if (!p.is_empty()) {
        // Of two classes, these rank the rows even where their probabilities have rounded to 1.
        log_odds = arma::log(p.col(label) / (p.n_cols == 2 ? arma::vec(p.col(1 - label))
                                                           : arma::vec(1 - p.col(label))));
    }
    // Vector instructions may round equal rows differently by their places, and those must tie.
    return arma::round(0x1p34 * log_odds);
}

std::optional<double> area_under_roc(const Dataset& rows, const Prediction& prediction,
                                     const Folds& folds) {
    const std::vector<arma::uvec> groups = folds.count == 0
                                               ? std::vector{counting_from(0, rows.labels.n_elem)}
                                               : rows_by_value(folds.of_row, folds.count);
    const arma::vec counts = weight_of_each(rows.design);
    arma::vec areas(rows.positive ? 1 : rows.classes.size());
    parallel_for(areas.n_elem, [&](std::size_t k) {
        const arma::uword label = rows.positive.value_or(k);
        const arma::vec scores = belief_in(prediction, label);
        double pairs = 0;
        for (const arma::uvec& group : groups) {
            const arma::uvec truth = rows.labels(group) == label;
            const double here = arma::prod(label_totals(truth, 2, counts(group)));
            if (here > 0 && !scores.is_empty()) {
                pairs += here;
                areas(k) += here * roc_curve(truth, scores(group), 1, counts(group)).area;
            }
        }
        areas(k) /= pairs;
    });
    const arma::vec known = areas(arma::find_finite(areas));
    return known.is_empty() ? std::nullopt : std::optional(arma::mean(known));
}

} // namespace melon
