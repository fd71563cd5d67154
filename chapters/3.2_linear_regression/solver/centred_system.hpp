#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/basis.hpp>
#include <melon/linalg/factor.hpp>
#include <melon/linalg/least_norm.hpp>
#include <melon/linear_regression/fit.hpp>

#include <armadillo>

#include <memory>
#include <optional>

namespace melon::linear_regression {

/// The linear system (ZᵀZ + ridge) v = Zᵀy of a design, factored once. Z holds the columns of the
/// design's Basis, centred if there is an intercept. The ridge, and the choice of the shortest
/// solution, refer to the weights of the design's own features. Rows count by the design's row weights.
class CentredSystem {
public:
    /// Throws InputError as fit() does. `unit` multiplies the ridge of each feature. It must be empty
    /// unless takes_unit_ridge().
    CentredSystem(const Design& design, const arma::vec& y, bool intercept, double ridge,
                  const arma::vec& unit = {});
    static bool takes_unit_ridge(const Design& design) {
        return !design.has_powers() && design.n_features() <= design.n_rows();
    }

    const std::shared_ptr<const Basis>& basis() const { return basis_; }
    /// What was taken off each column and off y: their means, or zeros.
    const arma::vec& centre() const { return centre_; }
    double centre_of_y() const { return centre_of_y_; }
    /// How many rows the design stands for.
    double total_weight() const { return Z_.total_weight(); }
    /// How many times the ridge each of Z's columns bears.
    const arma::vec& unit() const { return unit_; }
    /// Zᵀy and yᵀy, with y centred.
    const arma::vec& right_side() const { return right_side_; }
    double squares_of_y() const { return squares_of_y_; }

    /// Independent columns that span Z's, and a root of their Gram matrix plus the ridge.
    Design spanning_columns() const { return factored_.with_features(factor_.independent); }
    const Factor& factor() const { return factor_; }
    /// The rank of Z, whatever the ridge.
    arma::uword rank() const;
    /// The features whose weights the system leaves undecided.
    arma::uvec entangled() const;

    /// A solution for the right side g. Its relative error is at most about error_of_solve().
    arma::vec solve(const arma::vec& g) const;
    double error_of_solve() const;

private:
    CentredSystem(const Design& design, std::shared_ptr<const Basis> basis, const arma::vec& y,
                  bool intercept, double ridge, const arma::vec& unit = {});

    const Factor& plainest() const { return without_ridge_ ? *without_ridge_ : factor_; }
    bool hides_small_columns() const;
    void measure(const Design& columns, const arma::vec& y, bool wide);
    void require_harmless_shortening(const Design& design) const;
    void factor_in_row_space();

    bool intercept_;
    double ridge_;
    arma::vec unit_;
    std::shared_ptr<const Basis> basis_;
    arma::vec centre_;
    double centre_of_y_ = 0;
    arma::vec right_side_;
    double squares_of_y_ = 0;

    Design Z_;
    arma::vec length_;    ///< of Z's columns
    arma::vec size_;      ///< what their rounding is relative to
    Bordered gram_;       ///< empty for a wide table
    arma::mat row_space_; ///< for a wide table with a ridge: an orthonormal basis of Z's rows
    Design factored_;     ///< Z, or Z × row_space_
    Factor factor_;
    std::optional<Factor> without_ridge_;
    LeastNorm least_norm_;
};

/// fit(), from a system that was factored with these options.
Fit fit(const CentredSystem& system, const Design& design, const arma::vec& y,
        const FitOptions& options);

} // namespace melon::linear_regression
