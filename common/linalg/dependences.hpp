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

/// Features with a ridge, which is empty or has an entry for each, take part in none. Wild rows hide
/// nothing. Throws InputError if a value is not finite.
Dependences find_dependences(const Design& X, const arma::vec& ridge = {});

/// The same, but wild rows stay as they are. Each feature's rounding counts `sensitivity` times.
Dependences dependences_as_rounded(const Design& X, const arma::vec& sensitivity,
                                   const arma::vec& ridge = {});

} // namespace melon
