#pragma once

#include <melon/linalg/compensated.hpp>

#include <cstddef>
#include <gmpxx.h>
#include <vector>

// Just enough linear algebra in any number of digits. A number keeps the precision that it was made
// with, and has no infinity: a division by zero ends the process.

namespace melon::many_digits {

using Real = mpf_class;
using Vector = std::vector<Real>;
using Rows = std::vector<Vector>;

struct Precision {
    mp_bitcnt_t bits;
    Real negligible; ///< a vector no longer than this is rounding

    Vector zeros(std::size_t count) const;
};

/// Throws InputError unless the values are finite.
Real widened(DoubleDouble x, mp_bitcnt_t bits);
Rows widened(const PreciseMatrix& A, mp_bitcnt_t bits);
DoubleDouble narrowed(const Real& x);
PreciseVector narrowed(const Vector& x);

Vector column(const Rows& A, std::size_t j);
Real dot(const Vector& x, const Vector& y);
Real norm(const Vector& x);
/// Of length one, unless it is zero.
Vector normalised(Vector x);
/// y += a x
void add_multiple(Vector& y, const Real& a, const Vector& x);
/// Each row less the origin.
Rows less(Rows X, const Vector& origin);

/// X with A X = B, by Gaussian elimination. Throws std::domain_error if A is singular.
Rows solve(Rows A, Rows B);

/// A = L Q, where Q has orthonormal rows and L is lower triangular but for the order of its rows.
struct Orthonormal {
    Rows L;
    Rows Q;

    /// The part of x at right angles to the rows.
    Vector remainder(Vector x) const;
};

/// By Gram-Schmidt, longest row first, until every row that is left is negligible.
Orthonormal orthonormalised(Rows A, const Precision& precision);

} // namespace melon::many_digits
