#pragma once

#include <melon/linalg/compensated.hpp>
#include <melon/linalg/many_digits/many_digits.hpp>

#include <armadillo>

namespace melon {

/// One feature as a combination of others and perhaps a constant, fitted to a few rows in many digits.
class Relation {
public:
    /// `powers` has that of each leader.
    Relation(const many_digits::Rows& X, arma::uword follower, arma::uvec leaders,
             arma::uvec powers, bool constant);

    arma::uword follower() const { return follower_; }
    /// Whether it holds in all those rows: exactly, or to within the rounding of doubles.
    bool exact() const { return miss_ <= 1e-30 * rounding_; }
    bool near() const { return miss_ <= rounding_; }

    /// The follower's value, from a row's features.
    many_digits::Real operator()(const many_digits::Vector& x) const;

    struct Holding {
        arma::uvec rows;
        PreciseVector values;
    };
    /// The rows of a block in which it holds to within rounding, and the follower's values there. In
    /// the block, x stands for each of its powers.
    Holding holding(const PreciseMatrix& block) const;

private:
    arma::uword follower_;
    arma::uvec leaders_;
    arma::uvec powers_;
    many_digits::Vector coefficients_; ///< the constant's last
    arma::vec low_;                    ///< each leader's bounds in the fitted rows
    arma::vec high_;
    double rounding_ = 0; ///< of the largest terms there
    double miss_ = 0;
};

} // namespace melon
