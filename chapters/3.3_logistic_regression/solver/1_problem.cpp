#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/compensated.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/logistic_regression/solver/problem.hpp>
#include <melon/logistic_regression/stable.hpp>

namespace melon::logistic_regression {

/// ## The loss on a real table (真实数据上的损失)
///
/// ### One pass over the rows (一次遍历)
///
/// A ridge may differ from feature to feature. It adds $\frac12 \sum_j \lambda_j w_j^2$ to the loss,
/// hence $\lambda_j w_j$ to the gradient and $\lambda_j$ to the Hessian's diagonal. The intercept
/// stays free, so that shifting a feature changes no prediction. The rows are summed in blocks that
/// fit the processor's cache: each is fetched once, for the value, the gradient and the Hessian
/// together. A row's weight multiplies its term in all three. [Columns of text](3.2-solver.md#levels) stay
/// packed, as in least squares. The coefficients $\gamma$ and their
/// columns $Z$ are explained next.
double Problem::penalty(const arma::vec& gamma) const {
    return arma::accu(arma::square(arma::sqrt(ridge_) % coordinates_.beta(gamma))) / 2;
}

arma::mat Problem::pull(const arma::mat& gamma) const {
    const arma::mat on_beta = arma::diagmat(ridge_) * coordinates_.beta(gamma);
    return coordinates_.T.is_empty() ? on_beta : coordinates_.T.t() * on_beta;
}

Expansion Problem::expand(const arma::vec& gamma, bool with_hessian) const {
    const Packed& Z = packed_;
    const auto add = [&](const Block& block, Expansion& sum) {
        const arma::vec s = rows_.sign(block.rows);
        RowTerms row = row_terms(s % Z.times(block, gamma));
        for (arma::vec* term : {&row.loss, &row.miss, &row.curvature}) {
            weigh(*term, rows_.counts(), block.rows);
        }
        sum.value += arma::accu(row.loss);
        Z.add_transposed(sum.gradient, block, -s % row.miss);
        if (with_hessian) {
            add_gram(sum.hessian, Z, block, row.curvature);
        }
    };
    const Expansion zero{0, arma::vec(gamma.n_elem), with_hessian ? zero_gram(Z) : Bordered()};
    Expansion total =
        sum_over_blocks(Z.numbers(), zero, add, with_hessian ? rows_worth_a_gram(Z) : 0);
    if (has_ridge()) {
        const arma::mat& T = coordinates_.T;
        total.value += penalty(gamma);
        total.gradient += pull(gamma);
        if (with_hessian && T.is_empty()) {
            total.hessian.add_to_diagonal(ridge_);
        } else if (with_hessian) {
            add_gram(total.hessian.corner, T.each_col() % arma::sqrt(ridge_));
        }
    }
    return total;
}

/// ### Coordinates that keep their digits (数值稳定的坐标)
///
/// Put $\beta = T\gamma$ for any invertible $T$. The scores are $X\beta = Z\gamma$ with $Z = XT$, so
/// this is the same model on other features. By the chain rule the gradient becomes $T^\top g$ and
/// the Hessian $T^\top H T$, and Newton's step in $\gamma$ is
///
/// $$-(T^\top H T)^{-1} T^\top g = -T^{-1} H^{-1} g,$$
///
/// which $T$ maps back to the very step that (3.29) takes in $\beta$. Newton's method does not care
/// about coordinates; only rounding does. So we are free to choose the ones that suit rounding.
///
/// Units do no harm, since floating point keeps relative accuracy. Offsets do: a column of timestamps
/// is nearly a multiple of the column of ones. So each feature is centred: the rows of $Z$ are
/// $(x - c;\ 1)$, and $b = \gamma_{d+1} - c^\top w$. The centre $c$ is a median. One outlier would
/// drag a mean so far away that the other rows lost their digits in the subtraction.
///
/// Centring does not help if two columns are nearly copies, or if the only rows in doubt lie in a
/// thin slab. The Hessian $R^\top R$ is then ill-conditioned, and the cure is $T = R^{-1}$, which
/// turns it into $R^{-\top} R^\top R R^{-1} = I$. An inexact $R$ is good enough, since any $T$ is
/// valid. But $Z$ must really be $XT$, and that product cancels as many digits as we hope to win, so
/// it alone is computed in double length. Most tables never need this. Those that do are also predicted
/// from $T\gamma$ in double length, since rounding $\beta$ would lose the same digits again.
void Problem::whiten(const Root& R) {
    limits::require_memory(4 * std::pow(static_cast<double>(R.size()), 2), "the Hessian");
    coordinates_.T = coordinates_.beta(R.back(arma::eye(R.size(), R.size())));
    Z_ = coordinates_.columns(rows_.X);
    packed_ = Packed(Z_);
}

Design Coordinates::columns(const Design& X) const {
    if (T.is_empty()) {
        return X.centred(centre).with_constant();
    }
    limits::require_memory(static_cast<double>(X.n_rows() * T.n_cols), "a copy of the table");
    arma::mat Z(X.n_rows(), T.n_cols, arma::fill::none);
    for_each_block(X.with_constant(), [&](const Block& block) {
        const arma::vec zero(block.X.n_rows);
        const PreciseMatrix rows{std::move(block.X)};
        for (arma::uword k = 0; k < T.n_cols; ++k) {
            Z(block.rows, k) = add_product(zero, rows, arma::vec(T.col(k))).hi;
        }
    });
    return Design(std::move(Z)).weighted(X.row_weights());
}

/// ### Dependent columns (线性相关的列)
///
/// If some combination of the features is constant, a whole line of $\beta$ gives the same scores,
/// and $H$ is singular everywhere. As in [section 3.2](3.2.md), we fit a largest set of independent
/// features, and then report the $\beta$ of least $\lVert w \rVert$ among those with the same
/// scores. A ridge on every feature makes $H$ positive definite, and leaves nothing to decide.
Basis find_basis(const Design& X, const arma::vec& ridge) {
    if (arma::all(ridge > 0)) {
        const arma::uword d = X.n_features();
        Basis basis{{.factor = {}, .mean = arma::vec(d)}};
        basis.factor.independent = arma::find(ridge);
        basis.factor.dependence.set_size(d, 0);
        return basis;
    }
    return {find_dependences(X, ridge)};
}

} // namespace melon::logistic_regression
