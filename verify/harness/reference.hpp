#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

// Answers worked in 50 digits and rounded once, at the end. The inputs count as exact, and so do
// the powers of a design; its centre and scale are ignored. Columns must be independent, unless
// there is a ridge. The cost is about a microsecond for each of m·d² operations.

namespace melon::verify::reference {

/// X with A X = B, or the least-squares solution if A has more rows than columns.
arma::mat solve(const arma::mat& A, const arma::mat& B);

struct Minimum {
    arma::vec coefficients; ///< the intercept last
    arma::vec standard_errors;
    double loss = 0; ///< without the penalty
};

struct Terms {
    double ridge = 0; ///< on the weights, and never on the intercept
    bool intercept = true;
};

/// Minimises ‖y − Xw − b‖² + ridge·‖w‖².
Minimum least_squares(const Design& design, const arma::vec& y, const Terms& terms = {});

struct Shortest {
    arma::vec coefficients; ///< the intercept last
    arma::vec predictions;  ///< of the other rows
};

/// The same for numeric columns that may be dependent, in 300 digits. Each value counts as the shortest
/// decimal that rounds to it, and a vanishing ridge picks out the least ‖w‖.
Shortest shortest_as_typed(const Design& design, const arma::vec& y, const Design& others,
                           const Terms& terms = {});

/// Minimises the logistic loss + ridge·‖w‖²/2, for y of 0 and 1. Throws if there is no minimiser.
Minimum logistic(const Design& design, const arma::vec& y, const Terms& terms = {});

/// (S_w + ridge·I)⁻¹(μ₀ − μ₁), for labels 0 and 1.
arma::vec fisher_direction(const Design& design, const arma::uvec& labels, double ridge = 0);

struct Discriminants {
    arma::vec eigenvalues; ///< descending, and at most one fewer than the classes
    arma::mat directions;  ///< unit columns, of either sign
};

/// The solutions of S_b w = λ (S_w + ridge·I) w, where S_b weights each class by its size.
Discriminants discriminants(const Design& design, const arma::uvec& labels, double ridge = 0);

} // namespace melon::verify::reference
