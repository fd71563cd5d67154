#include <melon/kept/parts/scores.hpp>

namespace melon::kept {
namespace {

Record write_score(const arma::mat& parts, const std::vector<Departure>& departures) {
    const arma::uword d = parts.n_rows - 1;
    Record score;
    score.set_numbers("weights", parts.col(0).head(d)).set("intercept", parts(d, 0));
    if (parts.n_cols > 1) {
        score.set_columns("corrections", parts.tail_cols(parts.n_cols - 1));
    }
    std::vector<Record> records;
    for (const auto& [centre, weights, rounding] : departures) {
        records.emplace_back()
            .set_numbers("centre", centre)
            .set_numbers("weights", weights)
            .set_numbers("rounding", rounding);
    }
    return records.empty() ? score : score.set("departures", records);
}

PreciseScores read_precise(const Record& score, const arma::vec& beta) {
    const arma::uword d = beta.n_elem - 1;
    PreciseScores precise{arma::join_rows(beta, score.columns("corrections", d + 1))};
    Record::require(precise.parts.n_cols > 1, "corrections");
    if (score.has("departures")) {
        for (const Record& each : score.records("departures")) {
            precise.departures.push_back({each.numbers("centre", d), each.numbers("weights", d),
                                          each.numbers("rounding", d)});
        }
    }
    return precise;
}

} // namespace

Record& write_scores(const LinearModel& rounded, const std::vector<PreciseScores>& precise,
                     Record& model) {
    const arma::mat B = rounded.coefficients();
    std::vector<Record> records;
    for (arma::uword k = 0; k < B.n_cols; ++k) {
        records.push_back(k < precise.size() && precise[k]
                              ? write_score(precise[k].parts, precise[k].departures)
                              : write_score(B.col(k), {}));
    }
    return model.set("scores", records);
}

Scores read_scores(const Record& model, arma::uword d, arma::uword K) {
    const std::vector<Record> records = model.records("scores");
    Record::require(records.size() == K && K > 0, "scores");
    Scores scores;
    arma::mat B(d + 1, K);
    for (arma::uword k = 0; k < K; ++k) {
        const Record& score = records[k];
        B.col(k) =
            arma::join_cols(score.numbers("weights", d), arma::vec{score.number("intercept")});
        scores.precise.push_back(score.has("corrections") ? read_precise(score, B.col(k))
                                                          : PreciseScores());
    }
    scores.rounded.set_coefficients(B);
    return scores;
}

} // namespace melon::kept
