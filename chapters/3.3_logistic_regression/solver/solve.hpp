#pragma once

#include <melon/design/indices.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/logistic_regression/solver/problem.hpp>

#include <armadillo>

#include <cstddef>
#include <vector>

namespace melon::logistic_regression {

/// fit(), for rows that have been checked already. It does not read `options.row_weights`.
Fit solve(const Rows& rows, const FitOptions& options);

/// Each row's score under the fit to all the others, of which there must be one. `ridge` is as in
/// FitOptions.
arma::vec scores_left_out(const Rows& rows, const arma::vec& ridge);

/// The ridge of each of d features. Throws InputError if the options do not suit so many.
arma::vec checked_ridge(const FitOptions& options, arma::uword d);

/// A minimisation under way, on the independent features.
struct Attempt {
    Basis basis;
    Problem problem;
    Minimum minimum = {};
    Evidence evidence = {};
    std::size_t steps = 0;  ///< on all the rows
    bool separates = false; ///< the loss has proved complete separation

    /// (w; b) for all the features.
    arma::vec beta() const { return basis.completed(problem.coordinates().beta(minimum.point)); }
};

/// Runs Newton's method until it converges, separates the classes, or seems to lead nowhere. Both
/// classes must have rows. `ridge` has an entry per feature, and `start` may be empty.
Attempt attempt(const Rows& rows, const arma::vec& ridge, const arma::vec& start);

/// Carries on to a minimiser that is known to exist, and tells whether it got there.
bool finish(Attempt& attempt);

/// Lets the fit predict with the digits of the solver's coordinates. `mean` is a point at which the
/// dependences among the features hold.
PreciseScores precise_scores(const Attempt& done, const arma::vec& weights, const arma::vec& mean);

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

/// One linear programme, which may leave rows on the plane that another direction would lift.
Certificate separate_some(arma::mat A);
/// As many programmes as it takes.
Certificate separate(const arma::mat& A);

/// The same for the rows aᵢ = ±x̂ᵢ, among the directions that the columns of N span for features
/// centred on c.
Certificate separate_within(const Rows& rows, const arma::mat& N, const arma::vec& c);

/// Among all directions. `beta` is Newton's last iterate, which only saves time: any will do.
Certificate separate(const Rows& rows, const arma::vec& beta);

/// What single attributes separate.
struct Sifted {
    std::vector<Cause> causes; ///< in the order of their rounds
    arma::uvec left;           ///< the other rows, if there are causes
};

/// Sets aside the levels of one class, round after round, and on request also the rows that a
/// threshold on one number separates. Attributes with a ridge take no part.
Sifted sift(const Rows& rows, const arma::vec& ridge, bool numbers_too);

/// Moves β until the rows of these levels cost nothing, and leaves all other rows their scores.
arma::vec lifted(const Rows& rows, const std::vector<Cause>& levels, arma::vec beta);

/// Names the causes of a separated fit.
void explain(const Rows& rows, const arma::vec& ridge, Fit& result);

} // namespace melon::logistic_regression
