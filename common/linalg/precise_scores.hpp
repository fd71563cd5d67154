#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

#include <vector>

namespace melon {

/// What a row adds to its score by breaking a dependence that the fitted rows kept: with
/// u = x - centre, it adds weightsᵀu, unless that is within its own rounding, roundingᵀ|u|.
struct Departure {
    arma::vec centre;
    arma::vec weights;
    arma::vec rounding;
};

/// A score wᵀx + b whose terms cancel so far that it needs more digits than a double has.
struct PreciseScores {
    /// (w; b) is the exact sum of these two or more columns, each far smaller than the last.
    arma::mat parts = {};
    /// Whether x², x³, ... are exact too, or rounded as the design gives them.
    bool has_exact_powers = false;
    std::vector<Departure> departures = {};

    explicit operator bool() const { return !parts.is_empty(); }
    arma::mat operator()(const Design& design) const;
};

/// The mean of several scores of two parts each.
PreciseScores mean_of(const std::vector<PreciseScores>& scores);

} // namespace melon
