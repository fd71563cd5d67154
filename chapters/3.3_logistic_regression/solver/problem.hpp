#pragma once

#include <melon/design/design.hpp>
#include <melon/logistic_regression/solver/coordinates.hpp>
#include <melon/logistic_regression/solver/iteration.hpp>

#include <armadillo>

namespace melon::logistic_regression {

/// Labelled rows, each counting as many times as the design's weights say.
struct Rows {
    Design X;
    arma::vec sign; ///< +1 for class 1, -1 for class 0

    const arma::vec& counts() const { return X.row_weights(); }
    Rows only(const arma::uvec& rows) const;
    /// The rows of the class with this sign, and their number with each as often as it counts.
    arma::uvec of_class(double class_sign) const;
    double count(double class_sign) const;
    /// sᵢ βᵀx̂ᵢ
    arma::vec margins(const arma::vec& beta) const;
    /// (3.27)
    double loss(const arma::vec& beta) const;
};

/// (3.27) with a ridge, as a function of the coordinates γ.
class Problem {
public:
    /// `ridge` and `centre` have an entry for each feature.
    Problem(Rows rows, const arma::vec& ridge, arma::vec centre);

    const Rows& rows() const { return rows_; }
    const Design& Z() const { return Z_; }
    const Coordinates& coordinates() const { return coordinates_; }
    bool has_ridge() const { return arma::any(ridge_); }

    double penalty(const arma::vec& gamma) const;
    Expansion expand(const arma::vec& gamma, bool with_hessian) const;
    /// The cost of a pass with the Hessian, in passes without it.
    double hessian_cost() const;

    /// Changes to the coordinates R γ, in which a Hessian RᵀR becomes the identity.
    void whiten(const arma::mat& R);
    /// The same coordinates and ridge for some of the rows, with new counts.
    Problem sample(const arma::uvec& rows, const arma::vec& counts) const;

private:
    Rows rows_;
    arma::vec ridge_; ///< for β, so it ends in a zero
    Coordinates coordinates_;
    Design Z_;
};

} // namespace melon::logistic_regression
