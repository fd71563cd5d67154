#pragma once

#include <melon/linalg/basis.hpp>
#include <melon/linalg/many_digits/many_digits.hpp>

#include <armadillo>

namespace melon {

/// The weights of a design's features and then the intercept, as they are added up.
struct LongWeights {
    many_digits::Vector values;

    void add_at(const arma::uvec& places, const many_digits::Vector& terms);
};

namespace many_digits {

/// What basis.weights(v) rounds, as a sum of three or more columns: as many as its powers need.
arma::mat weights_in_parts(const Basis& basis, const PreciseVector& v);
/// The sums of the rows.
Vector joined(const arma::mat& parts);

} // namespace many_digits
} // namespace melon
