#pragma once

#include <melon/design/random.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

#include <cstdint>
#include <string>
#include <vector>

// Made-up data, which the seed alone decides.

namespace melon::verify {

struct Sample {
    arma::mat X;      ///< samples in rows
    arma::vec y = {}; ///< the target, or the labels as numbers
    arma::uvec labels = {};
    arma::uword classes = 0; ///< 0 for a numeric target
    arma::vec planted = {};  ///< the (w; b) that made the target, if one did

    /// Its classes are named c0, c1, ... Of two, the second is positive.
    Dataset dataset() const;
    /// As a file: the columns x1, x2, ... and y, with every digit.
    std::string csv() const;
};

/// The book's matrix (X, 1).
arma::mat with_ones(const arma::mat& X);

/// Normal columns of variance 1, each correlated by ½ with the one before.
arma::mat correlated_rows(arma::uword m, arma::uword d, std::uint64_t seed = default_seed);

/// A matrix whose singular values fall evenly, on a log scale, from 1 to 1/kappa.
arma::mat with_condition(arma::uword m, arma::uword d, double kappa,
                         std::uint64_t seed = default_seed);

/// y = wᵀx + b, plus normal noise of this standard deviation.
Sample planted_line(arma::uword m, arma::uword d, double noise, std::uint64_t seed = default_seed);

/// Labels that are 1 with probability 1/(1 + exp(−wᵀx − b)), where ‖w‖ = 1.
Sample planted_logistic(arma::uword m, arma::uword d, std::uint64_t seed = default_seed);

/// Normal classes of these sizes with one covariance, in random order. Their means lie in random
/// directions, `radius` standard deviations from the origin: they overlap at 1, and hardly at 5.
Sample gaussian_classes(const std::vector<arma::uword>& sizes, arma::uword d, double radius = 1,
                        std::uint64_t seed = default_seed);

} // namespace melon::verify
