#pragma once

#include <melon/design/design.hpp>
#include <melon/evaluation/linear_model.hpp>

#include <armadillo>

#include <memory>

namespace melon::lda {

enum class Priors {
    frequency,
    equal, ///< the nearest projected mean
};

struct FitOptions {
    Priors priors = Priors::frequency;
    double ridge = 0;          ///< adds ridge · I to S_w
    arma::uword classes = 0;   ///< how many there are, if the last ones may have no rows
    arma::vec unit_ridge = {}; ///< a positive diagonal in place of that I, as for standardising
};

struct Solution;

/// A score for each class: its linear discriminant function, which is ln p(i | x) but for a term that
/// all classes share. It is always finite. Where the true log odds are not, those at the class means
/// are at least ∓certain, and only predict() takes the limit.
struct Fit : LinearModel {
    static constexpr double certain = 750; ///< exp(-750) rounds to zero

    /// At most N - 1 unit columns. Along each, the first class with rows lies below the mean.
    arma::mat directions;
    /// Of (3.45), descending. Infinite for a direction without scatter that separates classes.
    arma::vec eigenvalues;
    arma::vec priors;                         ///< zero for a class with no rows
    arma::uword rank = 0;                     ///< of S_w
    arma::vec origin;                         ///< the mean of all rows
    std::shared_ptr<const Solution> solution; ///< the model as the solver holds it

    arma::mat scores(const Design& design) const;
    /// Labels, probabilities, and the projections Wᵀx on the directions.
    Prediction predict(const Design& design) const;
};
static_assert(Fitted<Fit>);

/// Labels count from zero. A design's centre and scale are ignored. Threads may fit at once. Throws
/// InputError unless there is a row, a label for each, all values are finite, and no row is wild.
Fit fit(const Design& design, const arma::uvec& labels, const FitOptions& options = {});

} // namespace melon::lda
