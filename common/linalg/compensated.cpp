#include <melon/design/vector_unit.hpp>
#include <melon/linalg/compensated.hpp>

#include <array>

namespace melon {
namespace {

/// Adds x × w to the running sum `hi`, and all that this loses to `lo` (Ogita, Rump and Oishi).
inline void accumulate(double& hi, double& lo, double x, double w_hi, double w_lo) {
    const DoubleDouble product = exact_product(x, w_hi);
    const DoubleDouble sum = exact_sum(hi, product.hi);
    hi = sum.hi;
    lo += sum.lo + std::fma(x, w_lo, product.lo);
}

inline void accumulate(double& hi, double& lo, double w_hi, double w_lo) {
    const DoubleDouble sum = exact_sum(hi, w_hi);
    hi = sum.hi;
    lo += sum.lo + w_lo;
}

MELON_VECTORISED void add_multiple(arma::uword n, const double* x, double w_hi, double w_lo,
                                   double* hi, double* lo) {
#pragma omp simd
    for (arma::uword i = 0; i < n; ++i) {
        accumulate(hi[i], lo[i], x[i], w_hi, w_lo);
    }
}

MELON_VECTORISED DoubleDouble precise_dot(arma::uword n, const double* x, const double* r_hi,
                                          const double* r_lo) {
    constexpr arma::uword width = 8;
    std::array<double, width> hi{};
    std::array<double, width> lo{};
    arma::uword i = 0;
    for (; i + width <= n; i += width) {
#pragma GCC unroll 8
        for (arma::uword k = 0; k < width; ++k) {
            accumulate(hi[k], lo[k], x[i + k], r_hi[i + k], r_lo[i + k]);
        }
    }
    DoubleDouble total{0, 0};
    for (; i < n; ++i) {
        accumulate(total.hi, total.lo, x[i], r_hi[i], r_lo[i]);
    }
    for (arma::uword k = 0; k < width; ++k) {
        const DoubleDouble sum = exact_sum(total.hi, hi[k]);
        total = {sum.hi, total.lo + (sum.lo + lo[k])};
    }
    return total;
}

MELON_VECTORISED void renormalise(PreciseVector& v) {
    double* hi = v.hi.memptr();
    double* lo = v.lo.memptr();
    const arma::uword n = v.hi.n_elem;
#pragma omp simd
    for (arma::uword i = 0; i < n; ++i) {
        const double sum = hi[i] + lo[i];
        lo[i] = exact_sum(hi[i], lo[i]).lo;
        hi[i] = sum;
    }
}

} // namespace

PreciseVector PreciseVector::elem(const arma::uvec& which) const {
    PreciseVector some(arma::vec(hi(which)));
    some.lo = lo(which);
    return some;
}

void PreciseVector::set(arma::uword i, DoubleDouble value) {
    hi(i) = value.hi;
    lo(i) = value.lo;
}

PreciseVector& PreciseVector::operator+=(const PreciseVector& other) {
    lo += other.lo;
    add_multiple(hi.n_elem, other.hi.memptr(), 1, 0, hi.memptr(), lo.memptr());
    renormalise(*this);
    return *this;
}

PreciseVector operator*(double factor, PreciseVector v) {
    for (arma::uword i = 0; i < v.hi.n_elem; ++i) {
        v.set(i, DoubleDouble{factor} * v(i));
    }
    return v;
}

PreciseVector operator%(const arma::vec& factors, PreciseVector v) {
    for (arma::uword i = 0; i < v.hi.n_elem; ++i) {
        v.set(i, DoubleDouble{factors(i)} * v(i));
    }
    return v;
}

PreciseMatrix PreciseMatrix::cols(const arma::uvec& which) const {
    return {hi.cols(which),
            lo.is_empty() ? arma::mat(hi.n_rows, which.n_elem) : arma::mat(lo.cols(which))};
}

void PreciseMatrix::set_cols(const arma::uvec& which, const PreciseMatrix& values) {
    hi.cols(which) = values.hi;
    if (values.lo.is_empty()) {
        lo.cols(which).zeros();
    } else {
        lo.cols(which) = values.lo;
    }
}

PreciseVector add_product(PreciseVector start, const PreciseMatrix& X, const PreciseVector& w) {
    for (arma::uword j = 0; j < X.hi.n_cols; ++j) {
        add_multiple(X.hi.n_rows, X.hi.colptr(j), w.hi(j), w.lo(j), start.hi.memptr(),
                     start.lo.memptr());
    }
    if (!X.lo.is_empty()) {
        start.lo += X.lo * w.hi;
    }
    renormalise(start);
    return start;
}

PreciseVector transposed_product(const PreciseMatrix& X, const PreciseVector& r) {
    PreciseVector sums(arma::vec(X.hi.n_cols));
    for (arma::uword j = 0; j < X.hi.n_cols; ++j) {
        sums.set(j, precise_dot(X.hi.n_rows, X.hi.colptr(j), r.hi.memptr(), r.lo.memptr()));
    }
    if (!X.lo.is_empty()) {
        sums.lo += X.lo.t() * r.hi;
    }
    renormalise(sums);
    return sums;
}

PreciseVector add_product(PreciseVector start, const Packed& X, arma::span rows,
                          const PreciseMatrix& numbers, const PreciseVector& w) {
    if (X.coded().is_empty()) {
        return add_product(std::move(start), numbers, w);
    }
    for (arma::uword i = 0; i < start.hi.n_elem; ++i) {
        DoubleDouble sum = start(i);
        for (const Packed::Code code : X.codes(rows.a + i)) {
            if (code < w.hi.n_elem) {
                accumulate(sum.hi, sum.lo, w.hi[code], w.lo[code]);
            }
        }
        start.set(i, sum);
    }
    return add_product(std::move(start), numbers, w.elem(X.numeric()));
}

void add_transposed(PreciseVector& sums, const Packed& X, arma::span rows,
                    const PreciseMatrix& numbers, const PreciseVector& r) {
    const PreciseVector of_numbers = transposed_product(numbers, r);
    if (X.coded().is_empty()) {
        sums += of_numbers;
        return;
    }
    for (arma::uword j = 0; j < of_numbers.hi.n_elem; ++j) {
        sums.set(X.numeric()(j), sums(X.numeric()(j)) + of_numbers(j));
    }
    for (arma::uword i = 0; i < r.hi.n_elem; ++i) {
        for (const Packed::Code code : X.codes(rows.a + i)) {
            if (code < sums.hi.n_elem) {
                accumulate(sums.hi[code], sums.lo[code], r.hi[i], r.lo[i]);
            }
        }
    }
}

} // namespace melon
