#pragma once

#include <cmath>

namespace melon {

/// A number of about 32 digits: the unevaluated sum of a double and its rounding error.
struct DoubleDouble {
    double hi = 0;
    double lo = 0;
};

/// a + b, exactly (Knuth).
inline DoubleDouble exact_sum(double a, double b) {
    const double sum = a + b;
    const double b_taken = sum - a;
    return {sum, (a - (sum - b_taken)) + (b - b_taken)};
}

/// a × b, exactly: a fused multiply-add rounds only once, so it sees what the product lost.
inline DoubleDouble exact_product(double a, double b) {
    const double product = a * b;
    return {product, std::fma(a, b, -product)};
}

inline DoubleDouble operator-(DoubleDouble a) {
    return {-a.hi, -a.lo};
}

inline DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble sum = exact_sum(a.hi, b.hi);
    return exact_sum(sum.hi, sum.lo + (a.lo + b.lo));
}

inline DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble product = exact_product(a.hi, b.hi);
    return exact_sum(product.hi, std::fma(a.hi, b.lo, std::fma(a.lo, b.hi, product.lo)));
}

} // namespace melon
