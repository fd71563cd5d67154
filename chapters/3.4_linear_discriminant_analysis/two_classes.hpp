#pragma once

#include <armadillo>

namespace melon::lda {

/// The means of the rows labelled 0 and 1, and the undivided sums of outer products about them.
struct TwoClasses {
    arma::vec mu0;
    arma::vec mu1;
    arma::mat Sigma0;
    arma::mat Sigma1;
};
TwoClasses two_classes(const arma::mat& X, const arma::uvec& y);

/// (3.32) to (3.35): Fisher's criterion and its two matrices.
double J(const arma::vec& w, const TwoClasses& c);
arma::mat within_scatter(const TwoClasses& c);
arma::mat between_scatter(const TwoClasses& c);
double J(const arma::vec& w, const arma::mat& S_b, const arma::mat& S_w);
arma::vec dJ_dw(const arma::vec& w, const arma::mat& S_b, const arma::mat& S_w);

/// (3.36): the multiple of w that meets the constraint, and the Lagrangian.
arma::vec constrained(const arma::vec& w, const arma::mat& S_w);
double lagrangian(const arma::vec& w, double lambda, const arma::mat& S_b, const arma::mat& S_w);

/// (3.37): its left side less its right.
arma::vec stationarity(const arma::vec& w, double lambda, const arma::mat& S_b,
                       const arma::mat& S_w);

/// (3.38): S_b w, as a multiple of μ₀ - μ₁.
arma::vec between_times(const arma::vec& w, const TwoClasses& c);

/// (3.39), with the inverse as printed and from a singular value decomposition.
arma::vec fisher_direction(const TwoClasses& c);
arma::vec fisher_direction_by_svd(const TwoClasses& c);

/// The usual mistake: (3.39) with each Σ divided by its class's size less one.
arma::vec direction_from_covariances(TwoClasses c, double m0, double m1);

/// The class of each row of X by the nearest projected mean.
arma::uvec nearest_projected_mean(const arma::mat& X, const arma::vec& w, const TwoClasses& c);

} // namespace melon::lda
