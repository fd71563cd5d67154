#include <melon/multiclass/softmax.hpp>

namespace melon::multiclass::softmax {

/// ## Softmax regression (多项对数几率回归)
///
/// Decomposing trains each classifier in ignorance of the others, and ends with a class but no
/// probabilities. The book stops there. For comparison, here is logistic regression widened to $N$
/// classes in one piece.
///
/// ### The model
///
/// (3.22) made the log odds of two classes linear in $x$. Ask the same of every pair: give each
/// class a vector $\beta_k = (w_k; b_k)$ and a score $z_k = \beta_k^\top \hat x$, and require
/// $\ln(p_k / p_l) = z_k - z_l$. Exponentiate, and $p_k / e^{z_k} = p_l / e^{z_l}$: one number $c$
/// for all classes. The probabilities $c\,e^{z_k}$ add up to one, so $c = 1/\sum_l e^{z_l}$ and
///
/// $$p_k = p(y = k \mid x) = \frac{e^{z_k}}{\sum_l e^{z_l}}.$$
///
/// With the $\beta_k$ as the columns of $B$, the scores of all samples are $XB$.
arma::mat probabilities(const arma::mat& X, const arma::mat& B) {
    const arma::mat E = arma::exp(X * B);
    return E.each_col() / arma::sum(E, 1);
}

/// Only differences of scores matter, so adding one vector to every $\beta_k$ changes nothing. With
/// two classes, $0$ and $1$, divide $p_1$ above and below by $e^{z_0}$: that is (3.23), with
/// $\beta = \beta_1 - \beta_0$.
///
/// ### The loss
///
/// Write the labels as a matrix $Y$, with $y_{ik} = 1$ if sample $i$ is of class $k$, and $0$ if not.
arma::mat one_hot(const arma::uvec& labels, arma::uword N) {
    const arma::mat I = arma::eye(N, N);
    return I.rows(labels);
}

/// By [maximum likelihood](primer.md#maximum-likelihood), as in (3.25), we minimise minus the log
/// of the probability that the model gives to each sample's own class. The sum over $k$ picks that
/// class out, and $\ln p_{ik} = z_{ik} - \ln \sum_l e^{z_{il}}$:
///
/// $$\ell(B) = -\sum_i \sum_k y_{ik} \ln p_{ik}
/// = \sum_i \Big(-\sum_k y_{ik} z_{ik} + \ln \sum_l e^{z_{il}}\Big).$$
///
/// This is the **cross-entropy** (交叉熵). Set $z_{i0} = 0$ with two classes, and it is (3.27).
double loss(const arma::mat& X, const arma::mat& Y, const arma::mat& B) {
    const arma::mat Z = X * B;
    return -arma::accu(Y % Z) + arma::accu(arma::log(arma::sum(arma::exp(Z), 1)));
}

/// ### The gradient
///
/// Take one sample's term, and differentiate it by one score. The chain rule on the logarithm gives
/// back the probability:
///
/// $$\frac{\partial \ell}{\partial z_{ik}} = -y_{ik} + \frac{e^{z_{ik}}}{\sum_l e^{z_{il}}} = p_{ik} - y_{ik}.$$
///
/// $\beta_k$ enters only through the scores $z_{ik}$, whose
/// [gradient](primer.md#matrix-derivatives) is $\hat x_i$. Let $P$ be the matrix of the $p_{ik}$,
/// and set the classes' gradients side by side. Just like (3.30),
///
/// $$\frac{\partial \ell}{\partial \beta_k} = \sum_i \hat x_i\,(p_{ik} - y_{ik}), \qquad
/// \frac{\partial \ell}{\partial B} = X^\top (P - Y).$$
arma::mat gradient(const arma::mat& X, const arma::mat& Y, const arma::mat& B) {
    return X.t() * (probabilities(X, B) - Y);
}

/// ### The Hessian
///
/// Now differentiate $p_k$ by $z_l$, with $S = \sum_n e^{z_n}$. The denominator always depends on
/// $z_l$, the numerator only if $k = l$. Let $\delta_{kl}$ be $1$ in that case and $0$ otherwise; the
/// quotient rule gives
///
/// $$\frac{\partial p_k}{\partial z_l} = \frac{\delta_{kl}\, e^{z_k} S - e^{z_k} e^{z_l}}{S^2}
/// = p_k (\delta_{kl} - p_l).$$
///
/// The step from $z_{il}$ to $\beta_l$ brings another $\hat x_i$. So the Hessian has a block for each
/// pair of classes, and those on the diagonal are (3.31):
///
/// $$H_{kl} = \frac{\partial^2 \ell}{\partial \beta_k\, \partial \beta_l^\top}
/// = \sum_i \hat x_i \hat x_i^\top\, p_{ik} (\delta_{kl} - p_{il}).$$
arma::mat hessian(const arma::mat& X, const arma::mat& B) {
    const arma::mat P = probabilities(X, B);
    const arma::uword n = X.n_cols;
    arma::mat H(B.n_elem, B.n_elem);
    for (arma::uword k = 0; k < B.n_cols; ++k) {
        for (arma::uword l = 0; l < B.n_cols; ++l) {
            const double delta = k == l ? 1 : 0;
            const arma::vec weights = P.col(k) % (delta - P.col(l));
            H.submat(k * n, l * n, arma::size(n, n)) = X.t() * (X.each_col() % weights);
        }
    }
    return H;
}

/// The loss is [convex](primer.md#convexity). Move $B$ along any $V$, with columns $v_k$. That
/// changes the scores by $u_{ik} = v_k^\top \hat x_i$. Let $\bar u_i = \sum_k p_{ik} u_{ik}$ be
/// their mean under the probabilities. The curvature is
///
/// $$\begin{aligned} \sum_{k,l} v_k^\top H_{kl}\, v_l
/// &= \sum_i \sum_{k,l} u_{ik} u_{il}\, p_{ik} (\delta_{kl} - p_{il})
/// \\ &= \sum_i \Big(\sum_k p_{ik} u_{ik}^2 - \bar u_i^2\Big)
/// \\ &= \sum_i \sum_k p_{ik} (u_{ik} - \bar u_i)^2 \ \ge\ 0, \end{aligned}$$
///
/// a sum of variances. It is zero when all the scores of a sample move together, which is the
/// freedom noted above: $H$ is always singular.
///
/// We add the ridge $\frac\lambda2 \sum_k \|w_k\|^2$, on all $N$ vectors so that no class is
/// special. Of all the ways to shift the $w_k$ together, it prefers the one with $\sum_k w_k = 0$,
/// since a sum of squares is least about its mean. With two classes and $w = w_1 - w_0$, that means
/// $w_1 = -w_0 = w/2$, and a penalty of
/// $\frac\lambda2 \cdot 2\,\|w/2\|^2 = \frac{\lambda/2}{2} \|w\|^2$. So **two-class softmax is
/// logistic regression at half the ridge**.
///
/// @output softmax
///
/// @figure softmax
///
/// As written, $e^z$ overflows, and with many classes the Hessian is too large to store.
/// [The solver's page](3.5-solver.md#softmax) deals with both.

} // namespace melon::multiclass::softmax
