#pragma once

#include <melon/evaluation/linear_model.hpp>
#include <melon/kept/record.hpp>
#include <melon/linalg/precise_scores.hpp>

#include <vector>

// The entry "scores" of a model: the weights and the intercept of each.

namespace melon::kept {

struct Scores {
    LinearModel rounded;
    /// One for each score. Where it is not empty, it stands for the rounded one.
    std::vector<PreciseScores> precise = {};
};

/// `precise` may be empty.
Record& write_scores(const LinearModel& rounded, const std::vector<PreciseScores>& precise,
                     Record& model);
/// K scores of d features.
Scores read_scores(const Record& model, arma::uword d, arma::uword K);

} // namespace melon::kept
