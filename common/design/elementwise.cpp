#include <melon/design/elementwise.hpp>
#include <melon/design/vector_unit.hpp>

#include <cmath>

// glibc has vector versions of both, but announces them only under -ffast-math.
#if defined(__x86_64__) && defined(__GLIBC__) && __GLIBC_MINOR__ >= 35 && !defined(__clang__)
extern "C" {
__attribute__((simd("notinbranch"), const)) double exp(double) noexcept;
__attribute__((simd("notinbranch"), const)) double log1p(double) noexcept;
}
#endif

namespace melon {
namespace {

MELON_VECTORISED void exp_in_place(double* x, arma::uword n) {
#pragma omp simd
    for (arma::uword i = 0; i < n; ++i) {
        x[i] = std::exp(x[i]);
    }
}

MELON_VECTORISED void log1p_in_place(double* x, arma::uword n) {
#pragma omp simd
    for (arma::uword i = 0; i < n; ++i) {
        x[i] = std::log1p(x[i]);
    }
}

} // namespace

arma::mat vector_exp(arma::mat x) {
    exp_in_place(x.memptr(), x.n_elem);
    return x;
}

arma::mat vector_log1p(arma::mat x) {
    log1p_in_place(x.memptr(), x.n_elem);
    return x;
}

} // namespace melon
