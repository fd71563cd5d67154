#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/basis.hpp>
#include <melon/linalg/compensated.hpp>
#include <melon/linalg/many_digits/spanning_rows.hpp>

#include <armadillo>

namespace melon {

/// New columns X Qᵀ for a run's features X, where Q is an orthonormal basis of the rows of X. Their
/// coefficients u stand for the weights w = Qᵀu. Then ‖w‖ = ‖u‖, so a ridge keeps its form, and no
/// shorter w gives the same values. The columns differ hugely in size, but are far from parallel.
///
/// Q is found in as many digits as the powers need. Blocks of rows hold the run's arguments.
class Rotation {
public:
    /// With an intercept, only the differences between rows count.
    Rotation(const Design& design, const Run& run, bool intercept, bool ridge);

    arma::uword n_columns() const { return Q_.size(); }
    /// Which of the run's features the rows leave undecided.
    const arma::uvec& entangled() const { return entangled_; }
    /// Whether the weights would miss the columns' values in some fitted rows.
    bool rests_on_rounding() const;

    /// The columns, for a block of the fitted rows.
    PreciseMatrix evaluate(const arma::mat& block) const { return rows_.evaluate(columns_, block); }
    /// What their rounding is relative to.
    arma::vec sizes() const { return rows_.sizes(columns_); }
    /// What u makes of any rows.
    PreciseVector values(const arma::mat& block, const PreciseVector& u) const;

    /// The weights of the features and then of the constant.
    PreciseVector weights(const PreciseVector& u) const;
    many_digits::Vector long_weights(const PreciseVector& u) const;
    /// The matrix that gives them, rounded.
    arma::mat T() const;

private:
    arma::uword n_features_;
    many_digits::Precision precision_;
    SpanningRows rows_;
    many_digits::Rows Q_; ///< each row ends with the weight of the constant
    SpanningRows::Combinations columns_;
    arma::uvec entangled_;
};

} // namespace melon
