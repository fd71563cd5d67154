#pragma once

#include <melon/linalg/factor.hpp>

#include <armadillo>

namespace melon {

/// The combinations of a design's features that are constant.
struct Dependences {
    Factor factor;
    arma::vec mean; ///< they hold about this point

    /// For each column (w; b), the one of least ‖w‖ that gives the same scores.
    arma::mat shortest(const arma::mat& B) const;
};

/// Features with a ridge take part in none, and each feature's rounding counts `sensitivity` times.
/// Either is empty or has an entry for each. Throws InputError if a value is not finite.
Dependences find_dependences(const Design& X, const arma::vec& ridge = {},
                             const arma::vec& sensitivity = {});

} // namespace melon
