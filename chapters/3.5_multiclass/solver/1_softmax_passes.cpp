#include <melon/design/elementwise.hpp>
#include <melon/design/leaders.hpp>
#include <melon/design/room.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/multiclass/solver/softmax_passes.hpp>

#include <utility>

namespace melon::multiclass::softmax {

Slope& Slope::operator+=(const Slope& other) {
    loss += other.loss;
    gradient += other.gradient;
    curvature += other.curvature;
    return *this;
}

/// ## Softmax in floating point (optional reading)
///
/// The model is complete. What follows is how melon minimises its loss accurately, and quickly with
/// many classes. No other page depends on it, so you may go on to the [summary](3.5.md#summary).
///
/// ### The formulas again
///
/// As written, $e^{z}$ [overflows](primer.md#floating-point) at $z = 710$, and the quotient becomes
/// $\infty/\infty$. But only differences matter, so subtract each row's largest score first. Every
/// power is then at most $1$, and their sum at least $1$.
arma::mat shifted(arma::mat Z) {
    Z.each_col() -= leaders(Z).score;
    return Z;
}

arma::mat normalised(arma::mat Z) {
    arma::mat E = vector_exp(shifted(std::move(Z)));
    E.each_col() %= 1 / arma::sum(E, 1);
    return E;
}

/// A sample that is classified with confidence has its own probability close to $1$. Its loss and
/// its $p - 1$ are then tiny, and subtraction would lose them. So after the shift we keep the power
/// $e^z$ of the sample's own class apart from the sum $r$ of the rest:
///
/// $$-\ln p = -z + \ln\big(1 + (e^z - 1) + r\big), \qquad p - 1 = \frac{-r}{e^z + r}.$$
///
/// If its own score is the largest then $z = 0$, and the loss is $\ln(1 + r)$. The function `log1p`
/// computes that to full precision, without forming $1 + r$. In this pass and the next ones, a row's
/// weight multiplies its terms.
/// @fold The loss and its gradient, in one pass
Slope slope(const Design& X, const arma::uvec& labels, const arma::mat& B) {
    const Slope zero{0, arma::mat(arma::size(B)), arma::rowvec(B.n_cols)};
    return sum_over_slices(X, B.n_cols, zero, [&](const Block& block, Slope& sum) {
        arma::mat Z = shifted(block.X * B);
        const arma::uvec own =
            arma::regspace<arma::uvec>(0, Z.n_rows - 1) + Z.n_rows * labels(block.rows);
        const arma::vec z = Z(own);
        arma::mat E = vector_exp(std::move(Z));
        const arma::vec e = E(own);
        E(own).zeros();
        const arma::vec r = arma::sum(E, 1);
        arma::vec losses = vector_log1p((e - 1) + r) - z;
        weigh(losses, X.row_weights(), block.rows);
        sum.loss += arma::accu(losses);

        E(own) = -r;
        E.each_col() %= 1 / (e + r); // now P - Y
        if (X.row_weights().is_empty()) {
            sum.curvature += arma::sum(arma::abs(E) - arma::square(E), 0);
        } else {
            sum.curvature += X.row_weights()(block.rows).t() * (arma::abs(E) - arma::square(E));
        }
        weigh(E, X.row_weights(), block.rows);
        sum.gradient += block.X.t() * E;
    });
}
/// @unfold

/// With $d$ features the Hessian has $N(d+1)$ rows. For a thousand classes and a hundred features it
/// would fill 80 GB. Its product with a direction $V$ needs no such room. With $u_{ik}$ and
/// $\bar u_i$ as above,
///
/// $$\sum_l H_{kl}\, v_l = \sum_i \hat x_i\, p_{ik} \sum_l (\delta_{kl} - p_{il})\, u_{il}
/// = \sum_i \hat x_i\, p_{ik} (u_{ik} - \bar u_i),$$
///
/// which costs little more than a gradient.
/// @fold The product with the Hessian
arma::mat hessian_times(const Design& X, const arma::mat& B, const arma::mat& V) {
    const arma::mat B_and_V = arma::join_rows(B, V);
    const arma::mat zero(arma::size(B));
    return sum_over_slices(X, B.n_cols, zero, [&](const Block& block, arma::mat& sum) {
        arma::mat both = block.X * B_and_V;
        const arma::mat P = normalised(both.head_cols(B.n_cols));
        // U is the right half in place: with a copy, the heap would shrink and grow for each slice.
        arma::mat U(both.colptr(B.n_cols), P.n_rows, P.n_cols, false, true);
        U.each_col() -= arma::vec(arma::sum(P % U, 1));
        U %= P;
        weigh(U, X.row_weights(), block.rows);
        sum += block.X.t() * U;
    });
}
/// @unfold

/// Where the whole Hessian does fit, one product $A^\top A$, a *Gram matrix*, gives it. Make $A$ of
/// the matrices with rows $p_{ik} \hat x_i^\top$ side by side, one for each class: block $(k, l)$
/// of $A^\top A$ is $\sum_i p_{ik} p_{il}\, \hat x_i \hat x_i^\top$, which off the diagonal is
/// $-H_{kl}$. And since $1 - p_k = \sum_{l \ne k} p_l$, each diagonal block is minus the sum of the
/// others in its row.
/// @fold The whole Hessian
arma::mat whole_hessian(const Design& X, const arma::mat& B) {
    const arma::uword n = B.n_rows;
    const auto of = [n](arma::uword k) { return arma::span(k * n, (k * n) + n - 1); };
    arma::mat H =
        sum_over_blocks(X, arma::mat(B.n_elem, B.n_elem), [&](const Block& block, arma::mat& sum) {
            const arma::mat P = normalised(block.X * B);
            weigh_by_roots(block.X, X.row_weights(), block.rows);
            arma::mat side_by_side(P.n_rows, B.n_elem, arma::fill::none);
            for (arma::uword j = 0; j < B.n_elem; ++j) {
                side_by_side.col(j) = block.X.col(j % n) % P.col(j / n);
            }
            add_gram(sum, side_by_side);
        });
    H = arma::symmatu(H);
    H *= -1;
    for (arma::uword k = 0; k < B.n_cols; ++k) {
        H(of(k), of(k)).zeros();
        arma::mat others(n, n);
        for (arma::uword l = 0; l < B.n_cols; ++l) {
            others += H(of(k), of(l));
        }
        H(of(k), of(k)) = -others;
    }
    return H;
}
/// @unfold

/// While a sample's probability is spread over many classes, each $p_{ik} p_{il}$ is small beside
/// $p_{ik}(1 - p_{ik})$, and the diagonal blocks are a good picture of $H$. One product gives them all. Its
/// first factor has a row for each pair of features, with their products, and its second has the weights.
/// @fold The diagonal blocks
arma::cube diagonal_blocks(const Design& X, const arma::mat& B) {
    const arma::uword n = B.n_rows;
    const arma::uvec upper = arma::trimatu_ind(arma::size(n, n));
    const arma::mat zero(upper.n_elem, B.n_cols);
    const arma::mat sums =
        sum_over_slices(X, B.n_cols + upper.n_elem, zero, [&](const Block& block, arma::mat& sum) {
            const arma::mat P = normalised(block.X * B);
            weigh_by_roots(block.X, X.row_weights(), block.rows);
            arma::mat pairs(P.n_rows, upper.n_elem, arma::fill::none);
            for (arma::uword j = 0; j < upper.n_elem; ++j) {
                pairs.col(j) = block.X.col(upper(j) % n) % block.X.col(upper(j) / n);
            }
            sum += pairs.t() * arma::mat(P % (1 - P));
        });
    arma::cube blocks(n, n, B.n_cols);
    for (arma::uword k = 0; k < B.n_cols; ++k) {
        blocks.slice(k)(upper) = sums.col(k);
        blocks.slice(k) = arma::symmatu(blocks.slice(k));
    }
    return blocks;
}
/// @unfold

/// Their sum alone costs no more than (3.31):
///
/// $$\sum_k H_{kk} = \sum_i \hat x_i \hat x_i^\top \sum_k p_{ik}(1 - p_{ik}).$$
/// @fold The sum of the diagonal blocks
arma::mat pooled_hessian(const Design& X, const arma::mat& B) {
    const arma::mat zero(B.n_rows, B.n_rows);
    return arma::symmatu(
        sum_over_slices(X, B.n_cols, zero, [&](const Block& block, arma::mat& sum) {
            const arma::mat P = normalised(block.X * B);
            weigh_by_roots(block.X, X.row_weights(), block.rows);
            add_gram(sum, block.X, arma::sum(P % (1 - P), 1));
        }));
}
/// @unfold

} // namespace melon::multiclass::softmax
