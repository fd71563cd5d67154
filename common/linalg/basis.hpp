#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/compensated.hpp>

#include <armadillo>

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

struct LongWeights;

/// The columns that least squares fits in place of the features: a design's own, with each run x, x², x³, ... replaced by polynomials that, with a constant,
/// span the same functions and are far from parallel: multiples of (x - a₁), (x - a₁)(x - a₂), and so
/// on. Each root is the value of x at which the polynomial before it is largest (Leja's order).
///
/// Coefficients have one more entry than the design has features: the constant's, which is last.
class Basis {
public:
    /// Without powers it reads no row, unless the runs are wanted.
    explicit Basis(const Design& design, bool with_runs = false);
    virtual ~Basis() = default;

    virtual bool is_identity() const { return polynomials_.empty(); }
    virtual arma::uword n_columns() const { return bases_.n_elem; }
    /// Each feature is in one.
    const std::vector<Run>& runs() const { return runs_; }

    /// The design whose blocks evaluate() takes: x stands for each of its powers, and ones are last.
    Design arguments(const Design& design) const;
    /// Likewise, with the indicators packed if the basis leaves every feature as it is.
    Packed packed_arguments(const Design& design) const;
    /// The columns and the ones, to 32 digits, for a block of the fitted rows.
    virtual PreciseMatrix evaluate(PreciseMatrix block) const;
    /// The columns of all those rows, rounded, without the ones.
    arma::mat columns(const Design& design) const;
    /// How many times more the rounding of x disturbs each polynomial than it would a typed column.
    arma::vec sensitivity() const;
    /// What the rounding of each column is relative to, given their norms.
    virtual arma::vec sizes(const arma::vec& norms) const { return norms % sensitivity(); }

    /// What coefficients v make of a block of any rows.
    virtual PreciseVector values(arma::mat block, const PreciseVector& v) const;
    /// Likewise for all rows of a design, rounded.
    arma::vec scores(const Design& design, const PreciseVector& v) const;
    /// The weights T v of the design's own features, and then the intercept.
    virtual PreciseVector weights(const PreciseVector& v) const;
    /// Adds them, unrounded, to these places of the sum.
    virtual void add_weights(const PreciseVector& v, const arma::uvec& places,
                             LongWeights& sum) const;
    /// T V, in doubles.
    virtual arma::mat rounded_weights(arma::mat V) const;
    /// The features that these columns are made of.
    virtual arma::uvec features_of(const arma::uvec& columns) const;
    /// The features whose weights the choice of columns has already made the shortest.
    virtual arma::uvec shortened() const { return {}; }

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

    arma::uvec bases_; ///< for each feature, the one whose power it is
    std::vector<Run> runs_;
    std::vector<Polynomial> polynomials_;
};

} // namespace melon
