#pragma once

#include <armadillo>

namespace melon::logistic_regression {

struct Rows;

enum class Separation {
    none,     ///< the loss has a finite minimiser
    quasi,    ///< a plane has no row on its wrong side, but some rows on it
    complete, ///< a plane has every row strictly on its right side
};

/// A direction v with A v ≥ 0 that makes as many entries positive as any can.
struct Certificate {
    arma::vec direction;
    arma::uvec strict; ///< the rows whose entries it makes positive

    /// Takes in a direction that harms none of the other rows, and lifts those of `more.strict`.
    /// `heights` and `more_heights` are A v for the two directions.
    void extend(const Certificate& more, const arma::vec& heights, const arma::vec& more_heights);
    Separation verdict(arma::uword rows) const;
};

/// The least c ≥ 0 for which c × heights is at least `wanted`, wherever the height is positive.
double multiple_needed(const arma::vec& wanted, const arma::vec& heights);

/// By linear programming alone.
Certificate separate(const arma::mat& A);

/// For the rows aᵢ = ±x̂ᵢ. `beta` is Newton's last iterate, which only saves time: any will do.
Certificate separate(const Rows& rows, const arma::vec& beta);

} // namespace melon::logistic_regression
