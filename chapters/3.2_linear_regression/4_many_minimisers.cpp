#include <melon/linear_regression/many_minimisers.hpp>

namespace melon::linear_regression {

/// ## When there is no inverse (不满秩的情形)
///
/// Suppose that the second attribute is always twice the first. Then the weights $(2; 0)$ and $(0; 1)$ make
/// the same predictions, and no formula can say which is right. In (3.11) this shows as an
/// $\mathbf X^\top \mathbf X$ without an [inverse](primer.md#inverses).
///
/// A square matrix is singular just when its product with some $\boldsymbol v \ne \boldsymbol 0$ is zero.
/// Suppose that $\mathbf X^\top\mathbf X\boldsymbol v = \boldsymbol 0$, and multiply by $\boldsymbol v^\top$ on
/// the left. The left side becomes
/// $(\mathbf X\boldsymbol v)^\top\mathbf X\boldsymbol v = \|\mathbf X\boldsymbol v\|^2$, and the right side 0.
/// Only the zero vector has length 0, so $\mathbf X\boldsymbol v = \boldsymbol 0$. In our example
/// $\boldsymbol v = (2; -1; 0)$ does this: $\mathbf X\boldsymbol v$ is [twice the first column minus the
/// second](primer.md#products), which is zero. Any such equation makes one column a combination of the others.
/// So $\mathbf X^\top\mathbf X$ is singular just when the columns of
/// $\mathbf X$ are **linearly dependent** (线性相关). Columns that are only *nearly* dependent (多重共线性) still give
/// exactly one answer, but [rounding errors](#svd) can change it greatly.
///
/// Exact dependence is common. With more columns than samples it is certain, since $\mathbb R^m$
/// has room for only $m$ independent columns. The projection of $\boldsymbol y$ still exists, so there
/// is a minimiser $\hat{\boldsymbol w}$. But $\mathbf X\boldsymbol v = \boldsymbol 0$, so for any number $t$
/// the weights $\hat{\boldsymbol w} + t\boldsymbol v$ make the same predictions on the training rows, the
/// samples that we learn from. On new rows they may differ. The data cannot choose. What chooses is the
/// learner's **inductive bias** (归纳偏好), its preference for one kind of answer. This has nothing to do with the
/// bias $b$.
///
/// ### Ridge regression (岭回归)
///
/// **Regularisation** (正则化) puts the preference into the objective: minimise $E + \lambda\|\boldsymbol w\|^2$
/// for some $\lambda > 0$. The added term is a **penalty** on large weights, also called a *ridge*. Let
/// $\mathbf D$ be the identity matrix with its last 1, that of the bias, set to 0. Then
/// $\lVert \boldsymbol w \rVert^2 = \hat{\boldsymbol w}^\top \mathbf D \hat{\boldsymbol w}$.
///
/// @steps $\frac{\partial}{\partial \hat{\boldsymbol w}} (E + \lambda \hat{\boldsymbol w}^\top \mathbf D \hat{\boldsymbol w}) = 2\,\mathbf X^\top (\mathbf X \hat{\boldsymbol w} - \boldsymbol y) + 2\lambda \mathbf D \hat{\boldsymbol w}$
///     by (3.10), and [the gradient](primer.md#matrix-derivatives) of a quadratic function
/// $\mathbf X^\top \mathbf X \hat{\boldsymbol w} - \mathbf X^\top \boldsymbol y + \lambda \mathbf D \hat{\boldsymbol w} = \boldsymbol 0$
///     set that to zero, divide by 2, and multiply out
/// $(\mathbf X^\top \mathbf X + \lambda \mathbf D)\,\hat{\boldsymbol w} = \mathbf X^\top \boldsymbol y$
///     move $\mathbf X^\top \boldsymbol y$ to the right, and take out $\hat{\boldsymbol w}$
///
/// This matrix is never singular. To see why, suppose that
/// $(\mathbf X^\top \mathbf X + \lambda \mathbf D)\,\hat{\boldsymbol w} = \boldsymbol 0$. Multiply by
/// $\hat{\boldsymbol w}^\top$ on the left, and multiply out: then
/// $\|\mathbf X\hat{\boldsymbol w}\|^2 + \lambda\|\boldsymbol w\|^2 = 0$. Neither term is negative, so both are
/// zero. The second gives $\boldsymbol w = \boldsymbol 0$. All $m$ entries of $\mathbf X\hat{\boldsymbol w}$ are
/// then $b$, so the first is $mb^2$, and $b = 0$ too. So only the zero vector gives zero.
arma::vec ridge(const arma::mat& X, const arma::vec& y, double lambda) {
    arma::mat D = arma::eye(X.n_cols, X.n_cols);
    D.back() = 0;
    return arma::solve(X.t() * X + lambda * D, X.t() * y);
}

/// A large $\lambda$ moves $\boldsymbol w$ towards zero, and so $b$ towards $\bar y$. As $\lambda$ nears 0, the
/// penalty only chooses among the minimisers of $E$: it takes the one with the least
/// $\lVert \boldsymbol w \rVert$. This preference depends on the attributes' units, as
/// $\lVert \boldsymbol w \rVert$ does.
///
/// ### Optional: the shortest minimiser (选读：最小范数解) {#shortest-minimiser}
///
/// We can also ask for the shortest minimiser directly. Split a minimiser into a part that $\mathbf X$ maps
/// to zero and a part at right angles to all such vectors. Dropping the first changes no prediction and, by
/// Pythagoras, shortens it. All minimisers predict alike, so they differ only in that first part, and what
/// remains is the same for each. It is written $\mathbf X^+\boldsymbol y$, where $\mathbf X^+$ is the
/// **pseudo-inverse** (伪逆), whose [formula](#svd) comes later. This solution exists for every $\mathbf X$,
/// and for independent columns it is (3.11).
arma::vec shortest_overall(const arma::mat& X, const arma::vec& y) {
    return arma::pinv(X) * y;
}

/// This minimises $\|(\boldsymbol w; b)\|$, the bias included. So if we add 100 to every target, the
/// *weights* change, to keep $b$ small. It is better to leave $b$ free and minimise $\|\boldsymbol w\|$. As
/// in (3.8), the best $b$ is $\bar y - \boldsymbol w^\top\bar{\boldsymbol x}$. With it, the residuals are
/// $(\boldsymbol y - \bar y) - \mathbf Z\boldsymbol w$, where $\mathbf Z$ holds the attributes minus their
/// means, and $\bar y$ is subtracted from every entry of $\boldsymbol y$. That problem has no $b$, and melon's
/// default answer is its shortest minimiser, $\boldsymbol w = \mathbf Z^+(\boldsymbol y - \bar y)$. Each column
/// of $\mathbf Z$ sums to zero, so a constant is at right angles to them all and gets no weights:
/// $\mathbf Z^+\boldsymbol y$ is the same.
arma::vec shortest_weights(const arma::mat& X, const arma::vec& y) {
    const arma::mat attributes = X.head_cols(X.n_cols - 1);
    const arma::rowvec x_bar = arma::mean(attributes, 0);
    const arma::mat Z = attributes.each_row() - x_bar;
    // The centred rows sum to zero only to within the rounding of the uncentred ones.
    const double rounding = arma::datum::eps * arma::accu(arma::abs(X));
    const arma::vec w = arma::pinv(Z, rounding) * y; // Z⁺ maps a constant to zero
    return arma::join_cols(w, arma::mean(y) - x_bar * w);
}

/// @output many-minimisers
///
/// @figure minimisers

} // namespace melon::linear_regression
