#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/logistic_regression/solver/problem.hpp>
#include <melon/logistic_regression/stable.hpp>

namespace melon::logistic_regression {

Rows Rows::only(const arma::uvec& rows) const {
    return {X.with_rows(rows), sign(rows)};
}

double Rows::count(double class_sign) const {
    return counts().is_empty()
               ? (static_cast<double>(sign.n_elem) + (class_sign * arma::accu(sign))) / 2
               : arma::accu(counts() % (1 + class_sign * sign)) / 2;
}

arma::uvec Rows::of_class(double class_sign) const {
    // arma::find tests each row, and the processor guesses half of those tests wrong.
    arma::uvec rows(sign.n_elem + 1, arma::fill::none);
    arma::uword found = 0;
    for (arma::uword i = 0; i < sign.n_elem; ++i) {
        rows[found] = i;
        found += static_cast<arma::uword>(sign[i] * class_sign > 0);
    }
    return rows.head(found);
}

arma::vec Rows::margins(const arma::vec& beta) const {
    return sign % product(X.with_constant(), beta);
}

double Rows::loss(const arma::vec& beta) const {
    return weighted_sum(row_terms(margins(beta)).loss, counts());
}

Problem::Problem(Rows rows, const arma::vec& ridge, arma::vec centre)
    : rows_(std::move(rows)), ridge_(arma::join_cols(ridge, arma::vec{0.0})),
      coordinates_(std::move(centre)), Z_(coordinates_.columns(rows_.X)) {}

void Problem::whiten(const arma::mat& R) {
    coordinates_.whiten(R);
    Z_ = coordinates_.columns(rows_.X);
}

/// ### One pass over the rows (一次遍历)
///
/// A ridge may differ from feature to feature. It adds $\frac12 \sum_j \lambda_j w_j^2$ to the loss,
/// hence $\lambda_j w_j$ to the gradient and $\lambda_j$ to the Hessian's diagonal. The intercept
/// stays free, so that shifting a feature changes no prediction. The rows are summed in blocks that
/// fit the processor's cache: each is fetched once, for the value, the gradient and the Hessian
/// together. A row's weight multiplies its term in all three.
double Problem::penalty(const arma::vec& gamma) const {
    return arma::accu(arma::square(arma::sqrt(ridge_) % coordinates_.beta(gamma))) / 2;
}

Expansion Problem::expand(const arma::vec& gamma, bool with_hessian) const {
    const arma::uword n = with_hessian ? gamma.n_elem : 0;
    const Expansion zero{0, arma::vec(gamma.n_elem), arma::mat(n, n)};
    Expansion total = sum_over_blocks(Z_, zero, [&](const Block& block, Expansion& sum) {
        const arma::vec s = rows_.sign(block.rows);
        RowTerms row = row_terms(s % (block.X * gamma));
        for (arma::vec* term : {&row.loss, &row.miss, &row.curvature}) {
            weigh(*term, rows_.counts(), block.rows);
        }
        sum.value += arma::accu(row.loss);
        sum.gradient -= block.X.t() * (s % row.miss);
        if (with_hessian) {
            add_gram(sum.hessian, block.X, row.curvature);
        }
    });
    if (has_ridge()) {
        const arma::mat& T = coordinates_.T();
        total.value += penalty(gamma);
        const arma::vec pull = ridge_ % coordinates_.beta(gamma);
        total.gradient += T.is_empty() ? pull : arma::vec(T.t() * pull);
        if (with_hessian && T.is_empty()) {
            total.hessian.diag() += ridge_;
        } else if (with_hessian) {
            add_gram(total.hessian, T.each_col() % arma::sqrt(ridge_));
        }
    }
    return total;
}

/// @fold What a Hessian costs, and the same problem on fewer rows
double Problem::hessian_cost() const {
    // A pass without it waits for memory, and a matrix product does not: hence the 40.
    const auto n = static_cast<double>(Z_.n_features());
    return 1 + (n / 40 * (1 + (n / static_cast<double>(Z_.n_rows()))));
}

Problem Problem::sample(const arma::uvec& rows, const arma::vec& counts) const {
    Problem part = *this;
    part.rows_ = {rows_.X.with_rows(rows).weighted(counts), rows_.sign(rows)};
    part.Z_ = Z_.with_rows(rows).compacted();
    return part;
}
/// @unfold

} // namespace melon::logistic_regression
