#pragma once

#include <melon/design/packed.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/optimise/log_loss.hpp>

#include <armadillo>

namespace melon::logistic_regression {

/// Labelled rows, each counting as many times as the design's weights say.
struct Rows {
    Design X;
    arma::vec sign; ///< +1 for class 1, -1 for class 0

    const arma::vec& counts() const { return X.row_weights(); }
    Rows only(const arma::uvec& rows) const;
    /// The weight of the class with this sign.
    double count(double class_sign) const;
    /// sᵢ βᵀx̂ᵢ
    arma::vec margins(const arma::vec& beta) const;
    /// (3.27)
    double loss(const arma::vec& beta) const;
};

/// The features that are fitted, and how the others depend on them.
/// If a ridge on every feature left nothing to decide, the factor has no root.
struct Basis : Dependences {
    /// The β on the independent features that gives the same scores as this one on all of them.
    arma::vec reduced(const arma::vec& beta) const;
    /// And back, with the least ‖w‖.
    arma::vec completed(const arma::vec& beta) const;
    /// The entries of β that can change while no score does.
    arma::uvec undetermined() const;
};

/// `ridge` has an entry per feature.
Basis find_basis(const Design& X, const arma::vec& ridge);

/// Coordinates γ that rounding does little harm to: β = T γ and Z = X̂ T.
struct Coordinates {
    arma::vec centre;
    arma::mat T = {}; ///< empty while the features are only centred

    /// T γ, for each column.
    arma::mat beta(const arma::mat& gamma) const;
    /// Its inverse, as long as the features are only centred.
    arma::vec gamma(const arma::vec& beta) const;
    /// Z, for these or any other rows of the features.
    Design columns(const Design& X) const;
};

/// (3.27) with a ridge, as a function of the coordinates γ.
class Problem : public LogLoss {
public:
    /// `ridge` and `centre` have an entry for each feature.
    Problem(Rows rows, const arma::vec& ridge, arma::vec centre);

    const Design& Z() const override { return Z_; }
    arma::uword classes() const override { return 2; }
    arma::uvec rows_of(arma::uword label) const override;
    bool has_ridge() const override { return arma::any(ridge_); }
    Expansion expand(const arma::vec& gamma, bool with_hessian) const override;
    double hessian_cost() const override;
    StepEffect effect(const arma::vec& gamma, const arma::vec& step) const override;
    std::unique_ptr<LogLoss> on_rows(const arma::uvec& rows,
                                     const arma::vec& weights) const override;

    const Rows& rows() const { return rows_; }
    const Coordinates& coordinates() const { return coordinates_; }
    double penalty(const arma::vec& gamma) const;
    /// The penalty's gradient, for each column.
    arma::mat pull(const arma::mat& gamma) const;
    const Packed& packed() const { return packed_; }
    /// Changes to the coordinates R γ, in which a Hessian RᵀR becomes the identity.
    void whiten(const Root& R);

private:
    Rows rows_;
    arma::vec ridge_; ///< for β, so it ends in a zero
    Coordinates coordinates_;
    Design Z_;
    Packed packed_; ///< Z again
};

} // namespace melon::logistic_regression
