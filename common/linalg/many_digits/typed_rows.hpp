#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/compensated.hpp>
#include <melon/linalg/many_digits/many_digits.hpp>
#include <melon/linalg/many_digits/relation.hpp>

#include <armadillo>

#include <vector>

namespace melon {

/// Gives the features of rows in many digits. Powers magnify the rounding of a dependence until it hides
/// real columns, so where there is one, that rounding is undone: values become the decimals that were
/// typed, and a column that follows from others, such as a total, is worked out from them afresh.
///
/// In a block of rows, x stands for each of its powers, and ones are last.
class TypedRows {
public:
    /// Takes every value as the double that it is.
    TypedRows(arma::uvec powers, mp_bitcnt_t bits);
    /// The block `sample` spans all the rows of the design.
    TypedRows(arma::uvec powers, mp_bitcnt_t bits, const Design& design, const arma::mat& sample);

    many_digits::Rows features(const arma::mat& block) const;
    /// The block itself in 32 digits, with the columns that follow from others worked out afresh.
    PreciseMatrix related(const arma::mat& block) const;

private:
    std::vector<Relation> linear_relations(const Design& design, const arma::mat& sample) const;
    std::vector<Relation> computed_powers(const Design& design, const arma::mat& sample,
                                          const std::vector<Relation>& linear) const;
    /// The features that are powers of this one, itself included.
    arma::uvec run_from(arma::uword first) const;

    arma::uvec powers_;
    mp_bitcnt_t bits_;
    bool decimals_ = false;
    std::vector<Relation> relations_;
};

} // namespace melon
