#pragma once

#include <melon/design/design.hpp>
#include <melon/evaluation/prediction.hpp>

#include <armadillo>

namespace melon::lda {

enum class Priors {
    frequency,
    equal, ///< the book's rule: the nearest projected mean
};

struct Options {
    Priors priors = Priors::frequency;
    double ridge = 0;        ///< adds ridge · I to S_w
    arma::uword classes = 0; ///< how many there are, if the last ones may have no rows
};

/// Coordinates z = axesᵀ(x - origin), in which classes are told apart by plain distance.
struct Space {
    arma::mat axes;    ///< a column per coordinate
    arma::mat centres; ///< z of the class means, a column per class
    double blur = 0;   ///< how far rounding may have moved a point
};

struct Fit {
    /// At most N - 1 unit columns. Along each, the first class with rows lies below the mean.
    arma::mat directions;
    /// Of (3.45), descending. Infinite for a direction without scatter that separates classes.
    arma::vec eigenvalues;
    arma::vec priors;     ///< zero for a class with no rows
    arma::uword rank = 0; ///< of S_w

    arma::vec origin;
    Space exact; ///< where no class has any scatter. As a rule there is no such axis
    Space noisy; ///< where the pooled covariance is I. It decides what `exact` leaves open

    /// Labels, probabilities, and the projections Wᵀx on the directions.
    Prediction predict(const Design& design) const;
};

/// Labels count from zero. A design's centre and scale are ignored. Threads may fit at once.
Fit fit(const Design& design, const arma::uvec& labels, const Options& options = {});

/// The same from a whitening, which may come from a summary that is already known.
struct Whitening;
Fit fit(const Whitening& whitening, Priors priors);

/// ln p(1|x) / p(0|x) = weightsᵀ(x - origin) + offset. It is always finite: where the odds are
/// not, the two class means score ∓certain.
struct LogOdds {
    static constexpr double certain = 750; ///< exp(-750) rounds to zero

    arma::vec weights;
    arma::vec origin;
    double offset = 0;
    bool separated = false; ///< by a direction without scatter

    arma::vec operator()(const Design& design) const;
};

/// Of a fit to two classes.
LogOdds log_odds(const Fit& fit);

} // namespace melon::lda
