#pragma once

#include <melon/design/design.hpp>
#include <melon/optimise/log_loss.hpp>

#include <armadillo>

namespace melon::multiclass::softmax {

/// The softmax of each row of scores, without overflow.
arma::mat normalised(arma::mat Z);

/// The formulas of softmax.hpp in floating point, each as one pass over the rows of a design that
/// ends in the constant. The columns of B are stacked into one vector, and there is no ridge.
Expansion loss_and_gradient(const Design& X, const arma::uvec& labels, const arma::mat& B);
arma::mat whole_hessian(const Design& X, const arma::mat& B);

/// Approximate inverses of the Hessian at B, for steps whose columns add up to zero. `ridge` has an
/// entry per feature.
LinearMap blockwise_inverse(const Design& X, const arma::mat& B, const arma::vec& ridge,
                            double damping = 0);
LinearMap pooled_inverse(const Design& X, const arma::mat& B, const arma::vec& ridge,
                         double damping = 0);

/// The loss with a ridge, as a function of the stacked columns of B.
class Loss : public LogLoss {
public:
    /// X ends in the constant, and each of the N classes has rows. `ridge` has an entry per feature.
    Loss(Design X, arma::uvec labels, arma::uword N, arma::vec ridge)
        : X_(std::move(X)), labels_(std::move(labels)), N_(N), ridge_(std::move(ridge)) {}

    const Design& Z() const override { return X_; }
    arma::uword classes() const override { return N_; }
    arma::uvec rows_of(arma::uword label) const override { return arma::find(labels_ == label); }
    bool has_ridge() const override { return arma::any(ridge_); }
    Expansion expand(const arma::vec& point, bool with_hessian) const override;
    double hessian_cost() const override;
    Preconditioner preconditioner() const override;
    StepEffect effect(const arma::vec& point, const arma::vec& step) const override;
    std::unique_ptr<LogLoss> on_rows(const arma::uvec& rows,
                                     const arma::vec& weights) const override {
        return std::make_unique<Loss>(X_.with_rows(rows).compacted().weighted(weights),
                                      labels_(rows), N_, ridge_);
    }

    const arma::uvec& labels() const { return labels_; }
    double penalty(const arma::vec& point) const {
        return arma::accu(ridge_.t() * arma::square(as_matrix(point).head_rows(ridge_.n_elem))) / 2;
    }
    arma::mat as_matrix(const arma::vec& point) const {
        return arma::reshape(point, X_.n_features(), N_);
    }

private:
    Design X_;
    arma::uvec labels_;
    arma::uword N_;
    arma::vec ridge_;
};

} // namespace melon::multiclass::softmax
