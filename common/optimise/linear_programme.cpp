#include <melon/base/progress.hpp>
#include <melon/optimise/linear_programme.hpp>

#include <ClpSimplex.hpp>

#include <algorithm>
#include <mutex>
#include <vector>

namespace melon {
namespace {

void add_constraints(ClpSimplex& programme, const arma::mat& rows) {
    const arma::sp_mat packed(arma::mat(rows.t()));
    const std::vector<CoinBigIndex> starts(packed.col_ptrs, packed.col_ptrs + packed.n_cols + 1);
    const std::vector<int> columns(packed.row_indices, packed.row_indices + packed.n_nonzero);
    const arma::vec lower(rows.n_rows, arma::fill::zeros);
    const arma::vec upper(rows.n_rows, arma::fill::value(COIN_DBL_MAX));
    programme.addRows(static_cast<int>(rows.n_rows), lower.memptr(), upper.memptr(), starts.data(),
                      columns.data(), packed.values);
}

} // namespace

// Few of the constraints bind, so the programme starts with none and takes in the most broken ones,
// round by round. The dual simplex method resumes where it was.
arma::vec best_direction_in_cone(const arma::mat& A) {
    constexpr arma::uword rows_per_round = 100;
    static std::mutex one_at_a_time; // Clp's factorisation keeps static counters
    const std::scoped_lock lock(one_at_a_time);

    const arma::vec gain = arma::normalise(arma::sum(A).t());
    ClpSimplex programme;
    programme.setLogLevel(0);
    programme.scaling(0);
    programme.setPrimalTolerance(programme_tolerance);
    programme.setDualTolerance(programme_tolerance);
    programme.resize(0, static_cast<int>(A.n_cols));
    for (int j = 0; j < programme.numberColumns(); ++j) {
        programme.setColumnBounds(j, -1, 1);
        programme.setObjectiveCoefficient(j, -gain(static_cast<arma::uword>(j)));
    }

    Progress progress("looking for a separating plane", 0);
    arma::vec v = arma::sign(gain);
    arma::uvec taken(A.n_rows);
    for (;; progress.advance()) {
        const arma::vec slack = A * v;
        arma::uvec broken = arma::find(slack < -programme_tolerance && taken == 0);
        if (broken.is_empty()) {
            return v;
        }
        const arma::uvec worst_first = broken(arma::stable_sort_index(slack(broken)));
        broken = worst_first.head(std::min(rows_per_round, broken.n_elem));
        taken(broken).ones();
        add_constraints(programme, A.rows(broken));
        programme.dual();
        v = arma::vec(programme.getColSolution(), A.n_cols);
    }
}

} // namespace melon
