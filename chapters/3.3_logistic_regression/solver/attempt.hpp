#pragma once

#include <melon/logistic_regression/solver/basis.hpp>
#include <melon/logistic_regression/solver/evidence.hpp>
#include <melon/logistic_regression/solver/iteration.hpp>
#include <melon/logistic_regression/solver/problem.hpp>

#include <armadillo>

#include <cstddef>

namespace melon::logistic_regression {

/// A minimisation under way, on the independent features.
struct Attempt {
    Basis basis;
    Problem problem;
    Minimum minimum = {};
    Evidence evidence = {};
    std::size_t steps = 0; ///< on all the rows

    /// Whether the loss has proved complete separation.
    bool separates() const;
    /// (w; b) for all the features.
    arma::vec beta() const;
};

/// Runs Newton's method until it converges, separates the classes, or seems to lead nowhere. Both
/// classes must have rows. `ridge` has an entry per feature, and `start` may be empty.
Attempt attempt(const Rows& rows, const arma::vec& ridge, const arma::vec& start);

/// Carries on to a minimiser that is known to exist, and tells whether it got there.
bool finish(Attempt& attempt);

/// Throws InputError if the attempt has ended on a row whose score is beyond double length.
void require_scores_in_reach(const Attempt& attempt, bool converged);

} // namespace melon::logistic_regression
