#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/compensated.hpp>
#include <melon/linalg/factor.hpp>
#include <melon/linalg/polynomial_basis.hpp>

#include <armadillo>

#include <memory>
#include <vector>

namespace melon {

class Rotation;

/// The columns that least squares fits in place of a design's features: the features themselves,
/// polynomials for their powers, or rotations of some. Coefficients end with the constant's.
class Basis {
public:
    Basis() = default;
    /// Polynomials, which serve if they are independent and there is an intercept and no ridge.
    explicit Basis(const Design& design);
    /// The basis for any other case. `factor` is that of this one's centred columns.
    Basis rotated(const Design& design, const Factor& factor, bool intercept, bool ridge) const;

    bool is_identity() const { return polynomials_.is_identity() && parts_.empty(); }

    /// The design whose blocks evaluate() takes.
    Design arguments(const Design& design) const;
    /// The columns and the ones, to 32 digits, for a block of the fitted rows.
    PreciseMatrix evaluate(arma::mat block) const;
    /// The columns of the fitted rows, rounded.
    Design columns(const Design& design) const;
    /// What the rounding of each column is relative to, given their norms.
    arma::vec sizes(arma::vec norms) const;

    /// What the coefficients make of any rows.
    arma::vec values(const Design& design, const PreciseVector& v) const;
    /// The weights T v of the design's own features, and then the intercept.
    PreciseVector weights(const PreciseVector& v) const;
    /// T V, in doubles.
    arma::mat rounded_weights(arma::mat V) const;

    /// The features that take part in dependences among these columns.
    arma::uvec features_of(const arma::uvec& entangled) const;
    /// The features whose weights a rotation has decided by making them the shortest.
    arma::uvec entangled() const;

private:
    struct Part {
        arma::uvec features; ///< the constant is last
        arma::uvec columns;  ///< that stand for them
    };
    struct Rotated : Part {
        std::shared_ptr<const Rotation> rotation;
    };

    /// One for each group of several features, not yet given columns.
    static std::vector<Rotated> rotations(const Design& design, const std::vector<Run>& runs,
                                          std::vector<Run> groups, bool intercept, bool ridge);

    arma::uvec arguments_;
    arma::uword n_columns_ = 0;
    bool may_depend_ = false; ///< whether rotations have left more columns than the rank
    arma::uvec suspects_;     ///< after a rotation, the features that can be entangled
    Part kept_;
    PolynomialBasis polynomials_; ///< of the kept features
    std::vector<Rotated> parts_;
};

} // namespace melon
