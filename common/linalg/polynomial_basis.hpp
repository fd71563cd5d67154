#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/compensated.hpp>

#include <armadillo>

#include <functional>
#include <vector>

namespace melon {

/// The features x, x², ... xⁿ of one attribute, or a feature that stands alone; or several such, joined.
struct Run {
    arma::uvec features;
    arma::uvec powers; ///< of each feature
    // These three are logarithms to base 2, with M = max |x|. They are zero for an indicator.
    double largest = 0;   ///< about the features' largest singular value: of M or Mⁿ
    double smallest = 0;  ///< about the smallest that is not zero
    double offset = 0;    ///< of (M / the range of x)ⁿ: how nearly the features make a constant
    arma::uword rank = 0; ///< how many of its polynomials a factor took to be independent
};

/// The columns of a design, with each run x, x², x³, ... replaced by polynomials that, with a constant,
/// span the same functions and are far from parallel: multiples of (x - a₁), (x - a₁)(x - a₂), and so
/// on. Each root is the value of x at which the polynomial before it is largest (Leja's order).
///
/// Coefficients have one more entry than the design has features: the constant's, which is last.
class PolynomialBasis {
public:
    /// Leaves every column as it is.
    PolynomialBasis() = default;
    explicit PolynomialBasis(const Design& design);

    bool is_identity() const { return polynomials_.empty(); }
    /// Each feature is in one.
    const std::vector<Run>& runs() const { return runs_; }

    /// For each feature, the one whose power it is.
    arma::uvec bases(arma::uword features) const;
    /// The design whose blocks evaluate() takes: x stands for each of its powers, and ones are last.
    Design arguments(const Design& design) const;
    /// The basis's values to 32 digits, for a block of arguments().
    PreciseMatrix evaluate(PreciseMatrix block) const;
    /// Its values in all rows, rounded, without the ones.
    arma::mat columns(const Design& design) const;
    /// How many times more the rounding of x disturbs each column than it would a typed one.
    arma::vec sensitivity(arma::uword features) const;

    /// The weights T v of the design's own features, from coefficients v.
    PreciseVector weights(const PreciseVector& v) const;
    /// T V, in doubles.
    arma::mat rounded_weights(arma::mat V) const;

private:
    struct Polynomial {
        arma::uword first; ///< the feature that is x
        arma::uword own;   ///< the feature that it replaces
        double root;       ///< it is the polynomial before it, times (x - root) × scale
        double scale;      ///< a power of two
        double sensitivity;
        std::vector<DoubleDouble> coefficients; ///< of 1, x, x², ...
    };

    void choose(Run& run, const arma::vec& x);
    /// Calls visit(i, j, T(i, j)) on every entry of T that belongs to a polynomial.
    template <class Visit>
    void for_each_entry(arma::uword constant, const Visit& visit) const;
    arma::uvec replaced() const;

    std::vector<Run> runs_;
    std::vector<Polynomial> polynomials_;
};

/// The first so many columns of what `evaluate` makes of each block of the arguments, rounded.
arma::mat rounded_columns(const Design& arguments, arma::uword count,
                          const std::function<PreciseMatrix(arma::mat)>& evaluate);

} // namespace melon
