#include <melon/base/input_error.hpp>
#include <melon/linear_regression/normal_equations.hpp>

#include <memory>

namespace melon::linear_regression {

arma::mat inverse(const arma::mat& A) {
    arma::mat result;
    if (!arma::inv(result, A) || !result.is_finite()) {
        throw InputError("XᵀX is singular once it is rounded to doubles, so (3.11) as printed has "
                         "no answer. Use `default_solver`");
    }
    return result;
}

/// ## Many attributes (多元线性回归)
///
/// With $d$ attributes, $f(\boldsymbol x_i) = \boldsymbol w^\top\boldsymbol x_i + b$ is a hyperplane (超平面): a
/// line for $d = 1$, a plane for $d = 2$, and the same idea for larger $d$. The bias is just the weight of an
/// attribute that is always 1. So we append it to the weights, $\hat{\boldsymbol w} = (\boldsymbol w; b)$,
/// append a 1 to each sample, $\hat{\boldsymbol x}_i = (\boldsymbol x_i; 1)$, and stack the samples as the rows
/// of the **design matrix** (设计矩阵):
///
/// $$\mathbf X = \begin{pmatrix} \hat{\boldsymbol x}_1^\top \\ \vdots \\ \hat{\boldsymbol x}_m^\top \end{pmatrix}, \qquad
/// \boldsymbol y = \begin{pmatrix} y_1 \\ \vdots \\ y_m \end{pmatrix}.$$
arma::mat augmented(const arma::mat& attributes) {
    return arma::join_rows(attributes, arma::ones(attributes.n_rows));
}

/// $\mathbf X$ has $m$ rows and $d + 1$ columns. [One product](primer.md#products) now gives all the
/// predictions. For the points $(1, 2)$, $(2, 7)$ and $(3, 6)$,
///
/// $$\mathbf X \hat{\boldsymbol w} = \begin{pmatrix} 1 & 1 \\ 2 & 1 \\ 3 & 1 \end{pmatrix} \begin{pmatrix} w \\ b \end{pmatrix}
/// = \begin{pmatrix} w + b \\ 2w + b \\ 3w + b \end{pmatrix}.$$
///
/// So the vector $\boldsymbol y - \mathbf X \hat{\boldsymbol w}$ holds all the residuals. A vector's product
/// with itself is the sum of its squares, and (3.4) becomes
///
/// $$\begin{aligned} \hat{\boldsymbol w}^* &= \mathop{\arg\min}\limits_{\hat{\boldsymbol w}} E,
/// \\ E &= (\boldsymbol y - \mathbf X\hat{\boldsymbol w})^\top(\boldsymbol y - \mathbf X\hat{\boldsymbol w}). \end{aligned} \tag{3.9}$$
double E(const arma::mat& X, const arma::vec& y, const arma::vec& w_hat) {
    const arma::vec r = y - X * w_hat;
    return arma::dot(r, r);
}

/// ### The gradient, term by term (逐项求导)
///
/// First multiply out the brackets:
///
/// @steps $E = (\boldsymbol y - \mathbf X \hat{\boldsymbol w})^\top (\boldsymbol y - \mathbf X \hat{\boldsymbol w})$
///     by (3.9)
/// $= \big(\boldsymbol y^\top - (\mathbf X \hat{\boldsymbol w})^\top\big)(\boldsymbol y - \mathbf X \hat{\boldsymbol w})$
///     [transpose](primer.md#transposes) term by term
/// $= (\boldsymbol y^\top - \hat{\boldsymbol w}^\top \mathbf X^\top)(\boldsymbol y - \mathbf X \hat{\boldsymbol w})$
///     transposing reverses a product
/// $= \boldsymbol y^\top \boldsymbol y - \boldsymbol y^\top \mathbf X \hat{\boldsymbol w} - \hat{\boldsymbol w}^\top \mathbf X^\top \boldsymbol y + \hat{\boldsymbol w}^\top \mathbf X^\top \mathbf X \hat{\boldsymbol w}$
///     multiply out, and keep the order of the factors
/// $= \boldsymbol y^\top \boldsymbol y - 2\,\boldsymbol y^\top \mathbf X \hat{\boldsymbol w} + \hat{\boldsymbol w}^\top \mathbf X^\top \mathbf X \hat{\boldsymbol w}$
///     the third term is a number, so it equals its transpose, which is the second
double E_by_terms(const arma::mat& X, const arma::vec& y, const arma::vec& w_hat) {
    const arma::mat XtX = X.t() * X;
    return arma::dot(y, y) - 2 * arma::dot(w_hat, X.t() * y) + arma::dot(w_hat, XtX * w_hat);
}

/// The [derivative by a vector](primer.md#matrix-derivatives) is the list of the derivatives by its entries.
/// We write it as a column, the same shape as $\hat{\boldsymbol w}$. Texts in [the other
/// layout](primer.md#layouts) write a row, and get the transpose of every formula below. Take the three terms
/// in turn:
///
/// @steps $\frac{\partial}{\partial \hat{\boldsymbol w}} (\boldsymbol y^\top \boldsymbol y) = \boldsymbol 0$
///     it does not contain $\hat{\boldsymbol w}$
/// $\frac{\partial}{\partial \hat{\boldsymbol w}} (-2\,\boldsymbol y^\top \mathbf X \hat{\boldsymbol w}) = -2\,\mathbf X^\top \boldsymbol y$
///     [the gradient](primer.md#matrix-derivatives) of $\boldsymbol a^\top \hat{\boldsymbol w}$ is
///     $\boldsymbol a$. Here $\boldsymbol a^\top = -2\,\boldsymbol y^\top \mathbf X$, and
///     [transposing](primer.md#transposes) it gives $\boldsymbol a = -2\,\mathbf X^\top \boldsymbol y$
/// $\frac{\partial}{\partial \hat{\boldsymbol w}} (\hat{\boldsymbol w}^\top \mathbf X^\top \mathbf X \hat{\boldsymbol w}) = 2\,\mathbf X^\top \mathbf X \hat{\boldsymbol w}$
///     the gradient of $\hat{\boldsymbol w}^\top \mathbf A \hat{\boldsymbol w}$ is
///     $2 \mathbf A \hat{\boldsymbol w}$ if $\mathbf A$ is symmetric. Here
///     $\mathbf A = \mathbf X^\top \mathbf X$, which [is symmetric](primer.md#transposes)
/// $\frac{\partial E}{\partial \hat{\boldsymbol w}} = \boldsymbol 0 - 2\,\mathbf X^\top \boldsymbol y + 2\,\mathbf X^\top \mathbf X \hat{\boldsymbol w}$
///     add the three
///
/// Take out $2 \mathbf X^\top$ on the left:
///
/// $$\frac{\partial E}{\partial\hat{\boldsymbol w}} = 2\,\mathbf X^\top(\mathbf X\hat{\boldsymbol w} - \boldsymbol y). \tag{3.10}$$
arma::vec gradient(const arma::mat& X, const arma::vec& y, const arma::vec& w_hat) {
    return 2 * X.t() * (X * w_hat - y);
}

/// ### The normal equations (正规方程)
///
/// $E$ is [least](#why-a-minimum) where its gradient is zero. Suppose that $\mathbf X^\top \mathbf X$ has
/// full rank (满秩), so that it has an [inverse](primer.md#inverses).
///
/// @steps $2\,\mathbf X^\top (\mathbf X \hat{\boldsymbol w} - \boldsymbol y) = \boldsymbol 0$
///     set (3.10) to zero
/// $\mathbf X^\top \mathbf X \hat{\boldsymbol w} - \mathbf X^\top \boldsymbol y = \boldsymbol 0$
///     divide by 2, and multiply out
/// $\mathbf X^\top \mathbf X \hat{\boldsymbol w} = \mathbf X^\top \boldsymbol y$
///     move $\mathbf X^\top \boldsymbol y$ to the right. These are the **normal equations**
/// $(\mathbf X^\top \mathbf X)^{-1} \mathbf X^\top \mathbf X \hat{\boldsymbol w} = (\mathbf X^\top \mathbf X)^{-1} \mathbf X^\top \boldsymbol y$
///     multiply both sides by the inverse, on the left
///
/// A matrix and its inverse cancel, which leaves
///
/// $$\hat{\boldsymbol w}^* = (\mathbf X^\top\mathbf X)^{-1}\mathbf X^\top\boldsymbol y. \tag{3.11}$$
arma::vec normal_solution(const arma::mat& XtX, const arma::vec& Xty) {
    return inverse(XtX) * Xty;
}

/// For the points $(1, 2)$, $(2, 7)$ and $(3, 6)$ it gives the same line as (3.7) and (3.8) did. The rows of
/// $\mathbf X^\top$ are $(1, 2, 3)$ and $(1, 1, 1)$, and $\boldsymbol y = (2; 7; 6)$. The entries of
/// $\mathbf X^\top \mathbf X$ come to 14, 6, 6 and 3, so the [formula for its inverse](primer.md#inverses)
/// divides by $14 \cdot 3 - 6 \cdot 6 = 6$:
///
/// $$\begin{aligned} \mathbf X^\top \mathbf X &= \begin{pmatrix} 1 + 4 + 9 & 1 + 2 + 3 \\ 1 + 2 + 3 & 1 + 1 + 1 \end{pmatrix},
/// \\ \mathbf X^\top \boldsymbol y &= \begin{pmatrix} 2 + 14 + 18 \\ 2 + 7 + 6 \end{pmatrix},
/// \\ \hat{\boldsymbol w}^* &= \frac16 \begin{pmatrix} 3 & -6 \\ -6 & 14 \end{pmatrix} \begin{pmatrix} 34 \\ 15 \end{pmatrix}
/// = \begin{pmatrix} 2 \\ 1 \end{pmatrix}. \end{aligned}$$
///
/// The formula needs only these two products of the table.
arma::vec closed_form(const arma::mat& X, const arma::vec& y) {
    return normal_solution(X.t() * X, X.t() * y);
}

/// The prediction for a sample is $\hat{\boldsymbol x}_i^\top \hat{\boldsymbol w}^*$. Put in (3.11):
///
/// $$f(\hat{\boldsymbol x}_i) = \hat{\boldsymbol x}_i^\top(\mathbf X^\top\mathbf X)^{-1}\mathbf X^\top\boldsymbol y. \tag{3.12}$$
double prediction(const arma::vec& x_hat, const arma::mat& X, const arma::vec& y) {
    return arma::as_scalar(x_hat.t() * inverse(X.t() * X) * X.t() * y);
}

/// @output normal-equations
///
/// ### Why it is a minimum (为什么是最小值) {#why-a-minimum}
///
/// The gradient is also zero at a maximum, and at a saddle (鞍点), where a function rises in one direction and
/// falls in another. To show that we have neither, move away from $\hat{\boldsymbol w}$ by any $\boldsymbol v$.
/// The residuals $\boldsymbol r = \boldsymbol y - \mathbf X \hat{\boldsymbol w}$ become
/// $\boldsymbol r - \mathbf X \boldsymbol v$.
///
/// @steps $E(\hat{\boldsymbol w} + \boldsymbol v) = (\boldsymbol r - \mathbf X \boldsymbol v)^\top (\boldsymbol r - \mathbf X \boldsymbol v)$
///     by (3.9)
/// $= \boldsymbol r^\top \boldsymbol r - 2\,\boldsymbol v^\top \mathbf X^\top \boldsymbol r + \boldsymbol v^\top \mathbf X^\top \mathbf X \boldsymbol v$
///     multiply out as for (3.9), with $\boldsymbol r$ for $\boldsymbol y$ and $\boldsymbol v$ for $\hat{\boldsymbol w}$.
///     The number $\boldsymbol r^\top \mathbf X \boldsymbol v$ equals [its transpose](primer.md#transposes),
///     $\boldsymbol v^\top \mathbf X^\top \boldsymbol r$
/// $= E(\hat{\boldsymbol w}) + \boldsymbol v^\top \frac{\partial E}{\partial \hat{\boldsymbol w}} + \boldsymbol v^\top \mathbf X^\top \mathbf X \boldsymbol v$
///     $\boldsymbol r^\top \boldsymbol r$ is (3.9), and $-2\,\mathbf X^\top \boldsymbol r$ is (3.10), because
///     $-\boldsymbol r = \mathbf X \hat{\boldsymbol w} - \boldsymbol y$
/// $= E(\hat{\boldsymbol w}) + \boldsymbol v^\top \frac{\partial E}{\partial \hat{\boldsymbol w}} + \lVert \mathbf X \boldsymbol v \rVert^2$
///     $\boldsymbol v^\top \mathbf X^\top = (\mathbf X \boldsymbol v)^\top$, so the last term is
///     $\mathbf X \boldsymbol v$ times itself
///
/// At $\hat{\boldsymbol w}^*$ the middle term is zero, and the last is never negative. So no move lowers $E$.
/// The last term is $\frac12\boldsymbol v^\top\mathbf H\boldsymbol v$ with
/// $\mathbf H = 2\mathbf X^\top\mathbf X$. This is the [Hessian](primer.md#layouts) (海森矩阵), the matrix of the
/// second derivatives of $E$.
arma::mat hessian(const arma::mat& X) {
    return 2 * X.t() * X;
}

/// An **optimiser** is a program that searches for a minimum. The function that it minimises is its
/// **objective** (目标函数). We give it $E$, the gradient and the Hessian together.
Objective squared_error(arma::mat X, arma::vec y) {
    const auto data =
        std::make_shared<const std::pair<arma::mat, arma::vec>>(std::move(X), std::move(y));
    return {[data](const arma::vec& w_hat) { return E(data->first, data->second, w_hat); },
            [data](const arma::vec& w_hat) { return gradient(data->first, data->second, w_hat); },
            [data](const arma::vec&) { return hessian(data->first); }};
}

/// ### The fit as a projection (正交投影)
///
/// So far each sample was a point, and the model a plane among the points. There is a second picture,
/// with one axis for each *sample*. In it $\boldsymbol y$ is one point of $\mathbb R^m$, the space of all
/// vectors with $m$ entries, and so is each column of $\mathbf X$. In our example
/// $\mathbf X\hat{\boldsymbol w} = w\,(1; 2; 3) + b\,(1; 1; 1)$. That is a *combination* of the columns:
/// multiply each by a number, and add. All such combinations form the **column space** (列空间). $E$ is the
/// squared distance from $\boldsymbol y$ to $\mathbf X\hat{\boldsymbol w}$.
///
/// The normal equations say $\mathbf X^\top(\boldsymbol y - \mathbf X\hat{\boldsymbol w}^*) = \boldsymbol 0$:
/// each column has the inner product 0 with the residual, so the two are at right angles, or *normal*. The
/// vector of predictions, $\mathbf X\hat{\boldsymbol w}^*$, is called the *fit*. So the
/// fit is the foot of the perpendicular (垂足) from $\boldsymbol y$, its **projection** (投影) on to the column
/// space. (That right angle belongs to this picture alone. In the first one the residuals are still vertical,
/// and are not distances to the plane.) Stacking (3.12) for all the samples, the fit is
/// $\mathbf P\boldsymbol y$ with
///
/// $$\mathbf P = \mathbf X (\mathbf X^\top\mathbf X)^{-1}\mathbf X^\top.$$
///
/// Projecting twice changes nothing:
///
/// @steps $\mathbf P \mathbf P = \mathbf X (\mathbf X^\top \mathbf X)^{-1} \mathbf X^\top \mathbf X (\mathbf X^\top \mathbf X)^{-1} \mathbf X^\top$
///     write $\mathbf P$ twice
/// $= \mathbf X (\mathbf X^\top \mathbf X)^{-1} \mathbf X^\top = \mathbf P$
///     in the middle, $\mathbf X^\top \mathbf X$ and its inverse cancel
///
/// And the residuals sum to zero, since one column of $\mathbf X$ is all ones, and its inner product with them
/// is their sum.
arma::mat hat_matrix(const arma::mat& X) {
    return X * inverse(X.t() * X) * X.t();
}

/// @output fit-as-projection
///
/// @figure projection

} // namespace melon::linear_regression
