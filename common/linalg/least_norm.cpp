#include <melon/design/parallel.hpp>
#include <melon/design/vector_unit.hpp>
#include <melon/linalg/least_norm.hpp>
#include <melon/linalg/triangle.hpp>

#include <cmath>

namespace melon {
namespace {

/// c -= multiple × column, with an exact zero where nothing but rounding is left.
MELON_VECTORISED void eliminate(arma::uword n, double* c, double multiple, const double* column) {
    constexpr double cancelled = 1e-13;
#pragma omp simd
    for (arma::uword i = 0; i < n; ++i) {
        const double rest = c[i] - (multiple * column[i]);
        c[i] = std::abs(rest) < cancelled * std::abs(c[i]) ? 0 : rest;
    }
}

} // namespace

LeastNorm::LeastNorm(const Factor& factor) : free_(factor.followers), dependent_(factor.dependent) {
    const SerialBlas serial_blas;
    const arma::uvec used = arma::find(arma::any(factor.dependence, 1));
    basic_ = factor.independent(used);
    C_ = factor.dependence.rows(used);
    balance();
    R_ = basic_.n_elem <= free_.n_elem ? arma::mat(C_ * C_.t()) : arma::mat(C_.t() * C_);
    R_.diag() += 1;
    R_ = arma::chol(R_);
}

/// Makes free variable j basic in place of basic variable i: a step of Gauss-Jordan elimination.
void LeastNorm::exchange(arma::uword i, arma::uword j) {
    const double pivot = C_(i, j);
    arma::vec column = C_.col(j);
    column(i) = 0;
    C_.col(j).zeros();
    C_(i, j) = 1;
    for (arma::uword k = 0; k < C_.n_cols; ++k) {
        C_(i, k) /= pivot;
        eliminate(C_.n_rows, C_.colptr(k), C_(i, k), column.memptr());
    }
    std::swap(basic_(i), free_(j));
}

/// Makes the columns in the largest units the basic ones, so that no entry of C is large. Each
/// exchange multiplies the basis's volume by its pivot, so this ends.
void LeastNorm::balance() {
    constexpr double large = 8;
    for (bool changed = true; changed;) {
        changed = false;
        for (arma::uword i = 0; i < C_.n_rows; ++i) {
            const arma::uword j = arma::abs(C_.row(i)).index_max();
            if (std::abs(C_(i, j)) > large) {
                exchange(i, j);
                changed = true;
            }
        }
    }
}

/// The shortest vector has w(free) = Cᵀ w(basic), and so (I + CCᵀ) w(basic) = t.
arma::mat LeastNorm::operator()(arma::mat w) const {
    const SerialBlas serial_blas;
    const auto solve = [this](const arma::mat& B) {
        return back_substitute(R_, forward_substitute(R_, B));
    };
    const arma::mat t = w.rows(basic_) + C_ * w.rows(free_);
    const arma::mat basic = basic_.n_elem <= free_.n_elem ? solve(t) : t - C_ * solve(C_.t() * t);
    w.rows(dependent_).zeros();
    w.rows(basic_) = basic;
    w.rows(free_) = C_.t() * basic;
    return w;
}

} // namespace melon
