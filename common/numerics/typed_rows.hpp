#pragma once

#include <melon/numerics/factor.hpp>
#include <melon/numerics/many_digits.hpp>

#include <armadillo>

#include <vector>

namespace melon {

/// Gives the features of a row in many digits. Powers magnify the rounding of a dependence until it
/// hides real columns, so where there is one, that rounding is undone: values become the decimals that
/// were typed, and a column that follows from others, such as a total, is worked out from them afresh.
class TypedRows {
public:
    /// Takes every value as the double that it is.
    TypedRows(arma::uvec powers, mp_bitcnt_t bits);
    /// `linear` is the factor of the first powers, and the rows of `spanning` span all the others.
    TypedRows(arma::uvec powers, mp_bitcnt_t bits, const Factor& linear, const arma::mat& spanning);

    /// The features of a block of rows, in which x stands for each of its powers and ones are last.
    many_digits::Rows all(const arma::mat& block) const;
    /// The block itself in 32 digits, with the columns that follow from others worked out afresh.
    PreciseMatrix related(const arma::mat& block) const;

private:
    /// x(follower) = coefficients · (x(leaders); 1)
    struct Relation {
        arma::uword follower;
        arma::uvec leaders;
        many_digits::Vector coefficients;
        arma::rowvec low; ///< the leaders' bounds in the fitted rows
        arma::rowvec high;
        double rounding = 0; ///< of the largest terms there
        bool exact = true;   ///< in all those rows
        bool near = true;    ///< to within the rounding, in all of them

        /// Fits it to some rows, given as doubles and in many digits.
        Relation(arma::uword follower, const arma::uvec& leaders, bool constant,
                 const arma::mat& rows, const many_digits::Rows& X);
        many_digits::Real operator()(const many_digits::Vector& x) const;
        PreciseVector operator()(const arma::mat& block) const;
        /// The rows in which the follower has these values, to within rounding.
        arma::uvec holding(const arma::mat& block, const PreciseVector& values) const;
    };

    many_digits::Vector first_powers(const arma::rowvec& row) const;

    arma::uvec powers_;
    mp_bitcnt_t bits_;
    bool decimals_ = false;
    std::vector<Relation> relations_;
};

} // namespace melon
