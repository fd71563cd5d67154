#include <melon/design/argmax.hpp>
#include <melon/design/vector_unit.hpp>

namespace melon {
namespace {

MELON_VECTORISED void challenge(arma::uword n, const double* rival, arma::uword k, double* score,
                                arma::uword* column) {
#pragma omp simd
    for (arma::uword i = 0; i < n; ++i) {
        const bool wins = rival[i] > score[i];
        column[i] = wins ? k : column[i];
        score[i] = wins ? rival[i] : score[i];
    }
}

} // namespace

Argmax argmax(const arma::mat& scores) {
    Argmax best{scores.col(0), arma::uvec(scores.n_rows)};
    for (arma::uword k = 1; k < scores.n_cols; ++k) {
        challenge(scores.n_rows, scores.colptr(k), k, best.score.memptr(), best.column.memptr());
    }
    return best;
}

} // namespace melon
