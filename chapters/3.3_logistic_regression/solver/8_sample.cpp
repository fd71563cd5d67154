#include <melon/design/row_weights.hpp>
#include <melon/logistic_regression/solver/sample.hpp>

namespace melon::logistic_regression {

/// ### Getting near cheaply (从子样本出发)
///
/// Newton's first steps only find the neighbourhood, and a twelfth of the rows can do that. Each
/// row of the sample counts for the rows of its class that it stands for, so its loss, its
/// minimiser and its Hessian all estimate those of the whole table. A large sample starts from a
/// sample of its own.
bool worth_sampling(const Design& X) {
    return X.n_rows() / thinning > 500 + (30 * X.n_features());
}

/// @fold Drawing the sample
arma::uvec evenly_spread(const arma::uvec& rows, arma::uword count) {
    constexpr arma::uword run = 32; // neighbours in memory come at the price of one
    if (rows.n_elem <= count) {
        return rows;
    }
    const arma::uword runs = count / run;
    arma::uvec chosen(runs * run);
    for (arma::uword k = 0; k < runs; ++k) {
        chosen.subvec(k * run, arma::size(run, 1)) =
            rows.subvec(k * rows.n_elem / runs, arma::size(run, 1));
    }
    return chosen;
}

Problem sample_of(const Problem& problem) {
    const Rows& all = problem.rows();
    arma::uvec rows;
    arma::vec counts;
    for (const double sign : {-1.0, 1.0}) {
        const arma::uvec chosen = evenly_spread(all.of_class(sign), all.sign.n_elem / thinning / 2);
        const arma::vec own = weight_of_each(all.X.with_rows(chosen));
        rows = arma::join_cols(rows, chosen);
        counts = arma::join_cols(counts, own * (all.count(sign) / arma::accu(own)));
    }
    return problem.sample(rows, counts);
}
/// @unfold

} // namespace melon::logistic_regression
