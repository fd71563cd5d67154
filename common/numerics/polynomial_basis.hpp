#pragma once

#include <melon/numerics/compensated.hpp>
#include <melon/numerics/copies.hpp>
#include <melon/numerics/design.hpp>

#include <armadillo>

#include <vector>

namespace melon {

/// The columns of a design, with each run x, x², x³, ... replaced by polynomials that span the same
/// functions and are far from parallel: multiples of (x - a₁), (x - a₁)(x - a₂), and so on. Each
/// root is the value of x at which the polynomial before it is largest (Leja's order). The
/// powers of a copy of x add nothing to these, and are replaced by zeros.
///
/// Coefficients have one more entry than the design has features: the constant's, which is last.
class PolynomialBasis {
public:
    /// Leaves every column as it is.
    PolynomialBasis() = default;
    /// With a ridge on the weights of the powers, the basis also keeps the ridge well conditioned.
    PolynomialBasis(const Design& design, bool intercept, double ridge);

    bool is_identity() const { return runs_.empty(); }

    /// The design whose blocks evaluate() takes: x stands for each of its powers, and ones are last.
    Design arguments(const Design& design) const;
    /// Overwrites a block of arguments() with the basis's values, and returns them to 32 digits.
    PreciseMatrix evaluate(arma::mat& block) const;
    /// The basis's values, rounded, without the ones.
    Design columns(const Design& design) const;
    /// How many times more the rounding of x disturbs each column than it would a typed one.
    arma::vec sensitivity(arma::uword features) const;

    /// The weights T v of the design's own features, from coefficients v; and Tᵀ g.
    PreciseVector weights(const PreciseVector& v) const;
    PreciseVector transposed_weights(const PreciseVector& g) const;
    /// T V, in doubles.
    arma::mat rounded_weights(arma::mat V) const;

    /// The powers of every attribute that has a copy, and of the copies.
    arma::uvec copied() const;
    /// What the weights w predict beyond the basis's values: zero, except in rows where a copy is
    /// not what it was in the fitted rows.
    arma::vec beyond_copies(const Design& design, const PreciseVector& w) const;

private:
    struct Polynomial {
        double root;  ///< it is the polynomial before it, times (x - root) × scale
        double scale; ///< a power of two
        double sensitivity;
        Coefficients coefficients; ///< of the constant, and then of the run's features
    };
    struct Run {
        unsigned degree;
        std::vector<arma::uword> features = {}; ///< the powers of x, and then those of each copy
        std::vector<Conversion> copies = {};
        /// For the first features. Without an intercept, a shifted copy adds the constant as the last.
        std::vector<Polynomial> polynomials = {};
    };

    static std::vector<Run> find_runs(const Design& design);
    static void choose(Run& run, const arma::vec& x, bool intercept, double ridge);
    /// Calls visit(i, j, T(i, j)) on every entry of T that belongs to a run.
    template <class Visit>
    void for_each_entry(arma::uword constant, const Visit& visit) const;
    /// Every feature that a run replaces.
    arma::uvec replaced() const;

    std::vector<Run> runs_;
};

} // namespace melon
