#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

namespace melon::logistic_regression {

/// Coordinates γ that rounding does little harm to: β = T γ and Z = X̂ T.
class Coordinates {
public:
    /// The features are only centred.
    explicit Coordinates(arma::vec centre) : centre_(std::move(centre)) {}

    const arma::vec& centre() const { return centre_; }
    /// Empty while the features are only centred.
    const arma::mat& T() const { return T_; }

    /// T γ, for each column.
    arma::mat beta(const arma::mat& gamma) const;
    /// Its inverse, as long as the features are only centred.
    arma::vec gamma(arma::vec beta) const;

    /// Z, for these or any other rows of the features.
    Design columns(const Design& X) const;

    /// Changes to the coordinates R γ, in which a Hessian RᵀR becomes the identity.
    void whiten(const arma::mat& R);

private:
    arma::vec centre_;
    arma::mat T_;
};

} // namespace melon::logistic_regression
