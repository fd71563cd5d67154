#pragma once

#include <melon/design/packed.hpp>
#include <melon/linalg/double_double.hpp>

#include <armadillo>

namespace melon {

/// A vector of double-doubles. `hi` alone is the vector rounded to doubles.
struct PreciseVector {
    arma::vec hi;
    arma::vec lo;

    PreciseVector() = default;
    PreciseVector(arma::vec values) : hi(std::move(values)), lo(hi.n_elem) {}

    DoubleDouble operator()(arma::uword i) const { return {hi(i), lo(i)}; }
    PreciseVector elem(const arma::uvec& which) const;
    void set(arma::uword i, DoubleDouble value);
    PreciseVector& operator+=(const PreciseVector& other);
};

PreciseVector operator*(double factor, PreciseVector v);
/// Entry by entry.
PreciseVector operator%(const arma::vec& factors, PreciseVector v);

/// A matrix of double-doubles. `lo` is empty if `hi` is exact.
struct PreciseMatrix {
    arma::mat hi;
    arma::mat lo = {};

    /// With a `lo` that is not empty.
    PreciseMatrix cols(const arma::uvec& which) const;
    /// This one's `lo` must not be empty.
    void set_cols(const arma::uvec& which, const PreciseMatrix& values);
};

/// start + X w and Xᵀ r, as if every operation had 32 digits.
PreciseVector add_product(PreciseVector start, const PreciseMatrix& X, const PreciseVector& w);
PreciseVector transposed_product(const PreciseMatrix& X, const PreciseVector& r);

/// The same for these rows of a packed design, whose numbers are given. The second adds to `sums`,
/// whose `hi` is the rounded value again only after the next +=.
PreciseVector add_product(PreciseVector start, const Packed& X, arma::span rows,
                          const PreciseMatrix& numbers, const PreciseVector& w);
void add_transposed(PreciseVector& sums, const Packed& X, arma::span rows,
                    const PreciseMatrix& numbers, const PreciseVector& r);

} // namespace melon
