#pragma once

#include <melon/numerics/double_double.hpp>

#include <armadillo>

#include <functional>
#include <optional>
#include <vector>

// A table may hold one quantity twice, as in inches and centimetres. The powers of both span the same
// polynomials, but only until they are rounded. So a polynomial is fitted in one column, and then
// shared out among all.

namespace melon {

/// u = u0 + slope × (x - x0).
struct Conversion {
    double x0 = 0;
    double u0 = 0;
    double slope = 1;
    double doubt = 0; ///< how far rounding may have moved the slope

    DoubleDouble operator()(double x) const;
    /// Whether it takes x to u, to within the rounding of both.
    bool holds(double x, double u) const;
    bool shifts() const { return x0 != 0 || u0 != 0; }
};

/// The conversion that holds in every row, if the columns vary and there is one.
std::optional<Conversion> find_conversion(const arma::vec& x, const arma::vec& u);

/// The coefficients of 1, x, x², ... up to some degree; then those of u, u², ... for each copy u.
using Coefficients = std::vector<DoubleDouble>;

/// Takes a polynomial in x to the shortest coefficients that give it in x and its copies. With an
/// intercept the constant does not count towards their length. Without one it comes out as zero.
using Sharing = std::function<Coefficients(const Coefficients&)>;
Sharing sharing(const std::vector<Conversion>& copies, unsigned degree, bool intercept);

} // namespace melon
