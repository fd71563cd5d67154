#include <melon/design/argmax.hpp>
#include <melon/design/elementwise.hpp>
#include <melon/design/indices.hpp>
#include <melon/design/room.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/multiclass/solver/softmax_loss.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace melon::multiclass::softmax {
namespace {

// Keeps a divisor positive where all curvature has underflowed.
constexpr double least_curvature = 1e-100;

// Where each row's own class stands in a matrix with a column per class.
arma::uvec own_places(const arma::uvec& labels) {
    return counting_from(0, labels.n_elem) + labels.n_elem * labels;
}

arma::mat less_row_means(const arma::mat& B) {
    return B.each_col() - arma::mean(B, 1);
}

struct PooledSums {
    Bordered blocks;        ///< of all classes together
    arma::mat last_columns; ///< of each class's block

    void operator+=(const PooledSums& other) {
        blocks += other.blocks;
        last_columns += other.last_columns;
    }
};

} // namespace

/// ## Softmax in floating point (浮点运算中的多项对数几率回归) {#softmax}
///
/// The loop, its start from a subset of the rows and the test for a minimiser are those of
/// [logistic regression](3.3-solver.md#newton). Softmax brings only its own formulas.
///
/// ### The formulas again
///
/// As written, $e^{z}$ [overflows](primer.md#floating-point) at $z = 710$, and the quotient becomes
/// $\infty/\infty$. But only differences matter, so subtract each row's largest score first. Every
/// power is then at most $1$, and their sum at least $1$.
arma::mat shifted(arma::mat Z) {
    Z.each_col() -= argmax(Z).score;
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
Expansion loss_and_gradient(const Design& X, const arma::uvec& labels, const arma::mat& B) {
    const Expansion zero{0, arma::vec(B.n_elem)};
    const Packed table(X);
    return sum_over_slices(
        table.numbers(), B.n_cols, zero, [&](const Block& block, Expansion& sum) {
            arma::mat Z = shifted(table.times(block, B));
            const arma::uvec own = own_places(labels(block.rows));
            const arma::vec z = Z(own);
            arma::mat E = vector_exp(std::move(Z));
            const arma::vec e = E(own);
            E(own).zeros();
            const arma::vec r = arma::sum(E, 1);
            arma::vec losses = vector_log1p((e - 1) + r) - z;
            weigh(losses, X.row_weights(), block.rows);
            sum.value += arma::accu(losses);

            E(own) = -r;
            E.each_col() %= 1 / (e + r); // now P - Y
            weigh(E, X.row_weights(), block.rows);
            arma::mat by_class(sum.gradient.memptr(), B.n_rows, B.n_cols, false, true);
            table.add_transposed(by_class, block, E);
        });
}

/// One product $A^\top A$, a *Gram matrix*, gives the Hessian. Make $A$ of
/// the matrices with rows $p_{ik} \hat x_i^\top$ side by side, one for each class: block $(k, l)$
/// of $A^\top A$ is $\sum_i p_{ik} p_{il}\, \hat x_i \hat x_i^\top$, which off the diagonal is
/// $-H_{kl}$. And since $1 - p_k = \sum_{l \ne k} p_l$, each diagonal block of the Hessian is minus
/// the sum of the others in its row.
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

/// It is singular along the common shifts of all $\beta_k$. We keep $\sum_k \beta_k = 0$ and never move
/// that way, so we may give those directions any curvature. Adding one and the same block to every
/// $H_{kl}$ does it: a step whose parts add up to zero does not feel it.
Expansion Loss::expand(const arma::vec& point, bool with_hessian) const {
    const arma::vec ridge = arma::repmat(arma::join_cols(ridge_, arma::vec{0.0}), N_, 1);
    Expansion total = loss_and_gradient(X_, labels_, as_matrix(point));
    total.value += penalty(point);
    total.gradient += ridge % point;
    if (with_hessian) {
        arma::mat H = whole_hessian(X_, as_matrix(point));
        H.diag() += ridge;
        H += arma::repmat(arma::diagmat(arma::min(as_matrix(H.diag()), 1)), N_, N_);
        total.hessian = std::move(H);
    }
    return total;
}

/// ### Doing without the Hessian
///
/// With $d$ features the Hessian has $s = N(d+1)$ rows. It takes $ms^2 + s^3/3$ operations to form and
/// factor, where a gradient takes a few times $ms$. For a thousand classes and a hundred features it
/// would fill 80 GB, so beyond $s = 2500$ we never form it.
double Loss::hessian_cost() const {
    const auto s = static_cast<double>(X_.n_features() * N_);
    const auto m = static_cast<double>(X_.n_rows());
    // A gradient reads one number for each text column, and this Hessian writes out every level.
    const auto d = static_cast<double>(X_.n_features());
    const double spared = static_cast<double>(packable(X_).n_elem) - 16;
    const double cheaper = d / (d - std::max(spared, 0.0));
    return s > 2500 ? arma::datum::inf : 1 + (cheaper * s / 16 * (1 + (s / (3 * m))));
}

/// The loop corrects an old Hessian by BFGS, and can as well correct a cheap approximation, a
/// **preconditioner** (预条件). Ours serves until a real Hessian is due, unless that is cheap anyway. It
/// ignores how the classes pull on each other, and keeps the blocks
/// $H_{kk} = \sum_i c_{ik}\, \hat x_i \hat x_i^\top$, where $c_{ik} = p_{ik}(1 - p_{ik})$. They cost $(d+1)/8$
/// gradients, which pays only with more classes than features. Otherwise we pool them.
Preconditioner Loss::preconditioner() const {
    if (hessian_cost() < 4) {
        return {};
    }
    const arma::uword n = X_.n_features();
    const auto inverse =
        N_ >= 2 * n && n * n * N_ <= 1'500'000 ? blockwise_inverse : pooled_inverse;
    return [this, inverse](const arma::vec& point, double damping) {
        return inverse(X_, as_matrix(point), ridge_, damping);
    };
}

/// One product gives all the blocks. Its first factor has a row for each pair of features, with their
/// products, and its second has the $c_{ik}$. A class that is nearly cut off from the others has next to no
/// curvature, and would take huge steps. So every block is *damped* with a little of the mean $\sum_i c_{ik}$, less
/// as the error falls.
LinearMap blockwise_inverse(const Design& X, const arma::mat& B, const arma::vec& ridge,
                            double damping) {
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
    const double least = (damping * arma::mean(sums.row(upper.n_elem - 1))) + least_curvature;
    std::vector<Root> roots;
    for (arma::uword k = 0; k < B.n_cols; ++k) {
        arma::mat H(n, n);
        H(upper) = sums.col(k);
        H.diag() += arma::join_cols(ridge, arma::vec{0.0}) + least;
        roots.push_back(nudged_cholesky(H));
    }
    return [n, roots = std::move(roots)](const arma::vec& g) -> arma::vec {
        arma::mat G = less_row_means(arma::reshape(g, n, roots.size()));
        for (arma::uword k = 0; k < G.n_cols; ++k) {
            G.col(k) = roots[k].solve(G.col(k));
        }
        return arma::vectorise(less_row_means(G));
    };
}

/// To pool the blocks, note that under the weights $c_{ik}$ the rows have a total $c_k$, a mean $\mu_k$ and a
/// covariance. As in [LDA](3.4.md), we pretend that all classes share one covariance $S$, which costs no more
/// than (3.31). Then $H_{kk}\,(w; b) = (r; \rho)$ has the solution
///
/// $$w = (c_k S)^{-1} (r - \rho\, \mu_k), \qquad b = \rho / c_k - \mu_k^\top w.$$
///
/// A ridge adds to $c_k S$. We factor that sum for the mean $c_k$ alone, and rescale it to each class's
/// diagonal. With equal probabilities the blocks understate the curvature $N/(N-1)$ times, which matters
/// for few classes, and is put right. A rare level's curvature differs widely from class to class. But its
/// indicator is its own square, so each class's true diagonal is known, and we rescale to that.
LinearMap pooled_inverse(const Design& X, const arma::mat& B, const arma::vec& ridge,
                         double damping) {
    const arma::uword d = ridge.n_elem;
    const auto N = static_cast<double>(B.n_cols);
    const Packed table(X);
    const auto add = [&](const Block& block, PooledSums& sum) {
        arma::vec totals(block.X.n_rows);
        for_each_slice(block, B.n_cols, [&](const Block& slice) {
            const arma::mat P = normalised(table.times(slice, B));
            arma::mat C = N / (N - 1) * P % (1 - P);
            weigh(C, X.row_weights(), slice.rows);
            table.add_transposed(sum.last_columns, slice, C);
            totals.subvec(slice.rows.a - block.rows.a, slice.rows.b - block.rows.a) =
                arma::sum(C, 1);
        });
        add_gram(sum.blocks, table, block, totals);
    };
    const auto [blocks, last_columns] =
        sum_over_blocks(table.numbers(), PooledSums{zero_gram(table), arma::mat(d + 1, B.n_cols)},
                        add, rows_worth_a_gram(table));
    arma::rowvec c = last_columns.row(d);
    c += (damping * arma::mean(c)) + least_curvature;
    const arma::mat mu = last_columns.head_rows(d) * arma::diagmat(1 / c);

    Bordered mean_block = blocks.only(counting_from(0, d));
    const arma::vec about_zero = mean_block.diag();
    mean_block.centre(last_columns.head_rows(d), c.t());
    mean_block.scale(arma::ones(d) / std::sqrt(N));
    const arma::vec diagonal = arma::max(mean_block.diag(), 1e-14 * about_zero) + least_curvature;
    mean_block.add_to_diagonal(diagonal + ridge - mean_block.diag());
    arma::mat scale = diagonal * c / arma::mean(c);
    const arma::uvec& levels = table.coded();
    scale.rows(levels) = last_columns.rows(levels) + (damping + 1e-14) * scale.rows(levels);
    scale.each_col() += ridge;
    scale = arma::sqrt(scale.each_col() / (diagonal + ridge));

    return [=, R = nudged_cholesky(mean_block)](const arma::vec& g) -> arma::vec {
        const arma::mat G = less_row_means(arma::reshape(g, d + 1, c.n_elem));
        const arma::mat r = G.head_rows(d) - mu * arma::diagmat(G.row(d));
        const arma::mat W = R.solve(r / scale) / scale;
        const arma::rowvec b = G.row(d) / c - arma::sum(mu % W, 0);
        return arma::vectorise(less_row_means(arma::join_cols(W, b)));
    };
}

/// ### Is there a minimiser?
///
/// A ridge guarantees one. Without it the loss may fall for ever, as when one class can be cut off
/// from the others, yet so slowly that the descent comes to rest. With $H\delta = g$, Newton's $\delta$ tells that from
/// a true minimum. Let it change the scores by $u_{ik}$, with the mean $\bar u_i = \sum_k p_{ik} u_{ik}$, and put
/// $q_{ik} = p_{ik}\big(1 - (u_{ik} - \bar u_i)\big)$. Each row of $Q$ adds up to one, and by the
/// formulas for $g$ and $H$, $X^\top(Q - Y) = g - H\delta = 0$. Now suppose some
/// direction $V$ never raises the loss. Then it favours every sample's own class $y_i$:
/// $v_{y_i}^\top \hat x_i \ge v_k^\top \hat x_i$ for all $k$. Multiply column $k$ of
/// $X^\top(Y - Q) = 0$ by $v_k^\top$, add up the columns, and use $\sum_k q_{ik} = 1$:
///
/// $$\sum_i \sum_k q_{ik}\,\big(v_{y_i} - v_k\big)^\top \hat x_i = 0.$$
///
/// If all $q_{ik} > 0$, no term is negative, so every term is zero and $V$ changes no probability.
/// So the loss rises in the end along every direction that matters, and has a minimiser. As in
/// [logistic regression](3.3-solver.md#existence), a $p_{ik}$ that has underflowed can be left out, and the
/// test is the same, with $|u_{ik} - \bar u_i|$ for the change in a margin.
StepEffect Loss::effect(const arma::vec& point, const arma::vec& step) const {
    const arma::mat B = as_matrix(point);
    const arma::mat delta = as_matrix(step);
    const StepEffect zero{0, arma::vec(point.n_elem), arma::vec(point.n_elem)};
    return sum_over_slices(X_, N_, zero, [&](const Block& block, StepEffect& sum) {
        arma::mat P = normalised(block.X * B);
        arma::mat U = block.X * delta;
        U.each_col() -= arma::vec(arma::sum(P % U, 1));
        sum.movement = std::max(sum.movement, arma::abs(U % arma::sign(P)).max());
        P(own_places(labels_(block.rows))) -= 1; // now P - Y
        sum.squared_lengths +=
            arma::vectorise(arma::square(block.X).t() * arma::abs(arma::sign(P)));
        weigh(P, X_.row_weights(), block.rows);
        sum.gross_gradient += arma::vectorise(arma::abs(block.X).t() * arma::abs(P));
    });
}

} // namespace melon::multiclass::softmax
