#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/random.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/triangle.hpp>

#include <algorithm>
#include <cmath>

// LAPACK's QR of a triangle with more rows below it, which Armadillo does not wrap.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void dtpqrt_(const arma::blas_int* m, const arma::blas_int* n, const arma::blas_int* l,
                        const arma::blas_int* nb, double* a, const arma::blas_int* lda, double* b,
                        const arma::blas_int* ldb, double* t, const arma::blas_int* ldt,
                        double* work, arma::blas_int* info);

namespace melon {
namespace {

arma::mat substitute(const arma::mat& R, char transpose, arma::mat B) {
    if (!B.is_empty()) {
        char upper = 'U';
        char unit = 'N';
        auto n = static_cast<arma::blas_int>(R.n_rows);
        auto columns = static_cast<arma::blas_int>(B.n_cols);
        arma::blas_int info = 0;
        arma::lapack::trtrs(&upper, &transpose, &unit, &n, &columns, R.memptr(), &n, B.memptr(), &n,
                            &info);
    }
    return B;
}

/// The R of all the rows that it has absorbed.
struct RowTriangle {
    arma::mat R;

    /// Overwrites `rows`. If they are a triangle too, saying so halves the work.
    void absorb(arma::mat& rows, bool triangular) {
        const auto m = static_cast<arma::blas_int>(rows.n_rows);
        const auto n = static_cast<arma::blas_int>(R.n_cols);
        const arma::blas_int l = triangular ? n : 0;
        const arma::uword panel = std::min(R.n_cols, std::clamp<arma::uword>(R.n_cols / 16, 4, 32));
        const auto nb = static_cast<arma::blas_int>(panel);
        arma::mat reflectors(panel, R.n_cols, arma::fill::none);
        arma::mat work(panel, R.n_cols, arma::fill::none);
        arma::blas_int info = 0;
        dtpqrt_(&m, &n, &l, &nb, R.memptr(), &n, rows.memptr(), &m, reflectors.memptr(), &nb,
                work.memptr(), &info);
    }

    RowTriangle& operator+=(RowTriangle other) {
        absorb(other.R, true);
        return *this;
    }
};

} // namespace

arma::mat back_substitute(const arma::mat& R, arma::mat B) {
    return substitute(R, 'N', std::move(B));
}

arma::mat forward_substitute(const arma::mat& R, arma::mat B) {
    return substitute(R, 'T', std::move(B));
}

arma::mat invert_triangle(arma::mat R) {
    if (!R.is_empty()) {
        char upper = 'U';
        char unit = 'N';
        auto n = static_cast<arma::blas_int>(R.n_rows);
        arma::blas_int info = 0;
        arma::lapack::trtri(&upper, &unit, &n, R.memptr(), &n, &info);
    }
    return R;
}

/// The power method, from a start that no pattern in the data is orthogonal to.
double largest_singular_value(arma::uword n,
                              const std::function<arma::vec(const arma::vec&)>& times_square) {
    constexpr int rounds = 3;
    static const Random seeded; // seeding takes longer than a small fit
    arma::vec v = Random(seeded).normal(n, 1);
    for (int round = 0; round < rounds; ++round) {
        v = times_square(arma::normalise(v));
    }
    return std::sqrt(arma::norm(v));
}

double growth_of_inverse(const arma::mat& R, const arma::mat& S) {
    return largest_singular_value(R.n_rows, [&](const arma::vec& v) -> arma::vec {
        return R * back_substitute(S, forward_substitute(S, R.t() * v));
    });
}

arma::mat qr_triangle(const Design& Z, const arma::vec& ridge) {
    const arma::uword d = Z.n_features();
    if (d == 0) {
        return {};
    }
    limits::require_memory(5 * std::pow(static_cast<double>(d), 2), "a QR decomposition");
    RowTriangle all =
        sum_over_blocks(Z, RowTriangle{arma::mat(d, d)}, [&](const Block& block, RowTriangle& sum) {
            weigh_by_roots(block.X, Z.row_weights(), block.rows);
            sum.absorb(block.X, false);
        });
    if (arma::any(ridge)) {
        all += RowTriangle{arma::diagmat(arma::sqrt(ridge))};
    }
    return std::move(all.R);
}

} // namespace melon
