#include <melon/multiclass/softmax.hpp>

namespace melon::multiclass::softmax {

/// ## Optional: softmax regression (选读：多项对数几率回归) {#softmax-regression}
///
/// Decomposing trains each classifier apart from the others, and ends with a class but no probabilities. The
/// book stops there. For comparison, here is logistic regression widened to $N$ classes in one piece.
///
/// ### The model
///
/// (3.22) made the log odds of two classes linear in $\boldsymbol x$. Ask the same of every pair: give each
/// class a vector $\boldsymbol\beta_k = (\boldsymbol w_k; b_k)$ and a score
/// $z_k = \boldsymbol\beta_k^\top \hat{\boldsymbol x}$, and require that the probabilities $p_k$ of the
/// classes have $\ln(p_k / p_l) = z_k - z_l$.
///
/// @steps $\frac{p_k}{p_l} = \frac{e^{z_k}}{e^{z_l}}$   the [exponential](primer.md#logarithms) of both sides
/// $p_k\,e^{z_l} = p_l\,e^{z_k}$                        multiply by both denominators
/// $p_k \sum_l e^{z_l} = e^{z_k} \sum_l p_l$            add up over all the classes $l$
/// $p_k = \frac{e^{z_k}}{\sum_l e^{z_l}}$               the probabilities add up to 1. Divide by the sum on
///                                                      the left
///
/// The last line is the **softmax** function. For sample $i$ we write the scores as $z_{ik}$ and the probabilities as
/// $p_{ik}$. With the $\boldsymbol\beta_k$ as the columns of $\mathbf B$, the $z_{ik}$ are the entries of $\mathbf X\mathbf B$.
arma::mat probabilities(const arma::mat& X, const arma::mat& B) {
    const arma::mat E = arma::exp(X * B);
    return E.each_col() / arma::sum(E, 1);
}

/// Only differences of scores matter, so adding one vector to every $\boldsymbol\beta_k$ changes nothing.
/// With two classes, $0$ and $1$, divide $p_1$ above and below by $e^{z_0}$: that is (3.23), with
/// $\boldsymbol\beta = \boldsymbol\beta_1 - \boldsymbol\beta_0$.
///
/// ### The loss
///
/// Write the labels as a matrix $\mathbf Y$, with $y_{ik} = 1$ if sample $i$ is of class $k$, and $0$ if not.
arma::mat one_hot(const arma::uvec& labels, arma::uword N) {
    const arma::mat I = arma::eye(N, N);
    return I.rows(labels);
}

/// By [maximum likelihood](primer.md#maximum-likelihood), as in (3.25), we minimise minus the log of the
/// probability that the model gives to each sample's own class. The sum over $k$ picks that class out:
///
/// @steps $\ell(\mathbf B) = -\sum_i \sum_k y_{ik} \ln p_{ik}$
/// $= -\sum_i \sum_k y_{ik} \Big(z_{ik} - \ln \sum_l e^{z_{il}}\Big)$
///     the [logarithm](primer.md#logarithms) of a quotient is a difference
/// $= \sum_i \Big(-\sum_k y_{ik} z_{ik} + \ln \sum_l e^{z_{il}}\Big)$
///     multiply out. A sample's $y_{ik}$ add up to 1
///
/// This is the **cross-entropy** (交叉熵). Set $z_{i0} = 0$ with two classes, and it is (3.27).
double loss(const arma::mat& X, const arma::mat& Y, const arma::mat& B) {
    const arma::mat Z = X * B;
    return -arma::accu(Y % Z) + arma::accu(arma::log(arma::sum(arma::exp(Z), 1)));
}

/// ### The gradient
///
/// Differentiate by one score. It occurs only in the term of its own sample:
///
/// @steps $\frac{\partial \ell}{\partial z_{ik}} = -y_{ik} + \frac{e^{z_{ik}}}{\sum_l e^{z_{il}}}$
///     the [chain rule](primer.md#chain-rule): $\ln u$ has the derivative $u'/u$
/// $= p_{ik} - y_{ik}$
///     the fraction is the probability
///
/// $\boldsymbol\beta_k$ enters only through the scores $z_{ik}$, whose
/// [gradient](primer.md#matrix-derivatives) is $\hat{\boldsymbol x}_i$. Let $\mathbf P$ be the matrix of the
/// $p_{ik}$, and compare with (3.30):
///
/// @steps $\frac{\partial \ell}{\partial \boldsymbol\beta_k} = \sum_i \hat{\boldsymbol x}_i\,(p_{ik} - y_{ik})$
///     the [chain rule](primer.md#vector-chain-rule), term by term
/// $\frac{\partial \ell}{\partial \mathbf B} = \mathbf X^\top (\mathbf P - \mathbf Y)$
///     set the classes' gradients side by side
arma::mat gradient(const arma::mat& X, const arma::mat& Y, const arma::mat& B) {
    return X.t() * (probabilities(X, B) - Y);
}

/// ### The Hessian
///
/// Now differentiate $p_k$ by $z_l$, with $S = \sum_n e^{z_n}$. The denominator always depends on $z_l$, the
/// numerator only if $k = l$. Let $\delta_{kl}$ be $1$ in that case and $0$ otherwise.
///
/// @steps $\frac{\partial p_k}{\partial z_l} = \frac{\delta_{kl}\,e^{z_k} S - e^{z_k} e^{z_l}}{S^2}$
///     the [quotient rule](primer.md#chain-rule)
/// $= \frac{e^{z_k}}{S} \Big(\delta_{kl} - \frac{e^{z_l}}{S}\Big)$
///     take out $e^{z_k}/S$
/// $= p_k\,(\delta_{kl} - p_l)$
///     both fractions are probabilities
///
/// The step from $z_{il}$ to $\boldsymbol\beta_l$ brings another $\hat{\boldsymbol x}_i$. So the Hessian has
/// a block for each pair of classes, and those on the diagonal are (3.31):
///
/// $$\begin{aligned} \mathbf H_{kl} &= \frac{\partial^2 \ell}{\partial \boldsymbol\beta_k\,\partial \boldsymbol\beta_l^\top}
/// \\ &= \sum_i \hat{\boldsymbol x}_i \hat{\boldsymbol x}_i^\top\,p_{ik}\,(\delta_{kl} - p_{il}). \end{aligned}$$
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

/// The loss is [convex](primer.md#convexity). Move $\mathbf B$ along any $\mathbf V$, with columns
/// $\boldsymbol v_k$. That changes the scores by $u_{ik} = \boldsymbol v_k^\top \hat{\boldsymbol x}_i$. Let
/// $\bar u_i = \sum_k p_{ik} u_{ik}$ be their mean under the probabilities. The curvature is
///
/// @steps $\sum_k \sum_l \boldsymbol v_k^\top \mathbf H_{kl}\,\boldsymbol v_l$
/// $= \sum_i \sum_k \sum_l u_{ik} u_{il}\,p_{ik}\,(\delta_{kl} - p_{il})$
///     put in the blocks
/// $= \sum_i \Big(\sum_k p_{ik} u_{ik}^2 - \bar u_i^2\Big)$
///     $\delta_{kl}$ keeps only $l = k$, and the rest is $\bar u_i$ twice
/// $= \sum_i \sum_k p_{ik}\,(u_{ik} - \bar u_i)^2$
///     read backwards: the square gives $\sum_k p_{ik} u_{ik}^2 - 2 \bar u_i^2 + \bar u_i^2$, since $\sum_k p_{ik} = 1$
/// $\ge 0$
///     it is a sum of variances
///
/// It is zero when, in every sample, all the scores move together, which is the freedom noted above:
/// $\mathbf H$ is always singular.
///
/// We add the ridge $\frac\lambda2 \sum_k \|\boldsymbol w_k\|^2$, on all $N$ vectors so that no class is
/// special. Of all the ways to shift the $\boldsymbol w_k$ together, it prefers the one with
/// $\sum_k \boldsymbol w_k = \boldsymbol 0$, since a sum of squares is least about its mean. With two classes and
/// $\boldsymbol w = \boldsymbol w_1 - \boldsymbol w_0$, that means
/// $\boldsymbol w_1 = -\boldsymbol w_0 = \boldsymbol w/2$, and a penalty of
/// $\frac\lambda2 \cdot 2\,\|\boldsymbol w/2\|^2 = \frac{\lambda/2}{2} \|\boldsymbol w\|^2$. So **two-class
/// softmax is logistic regression at half the ridge**.
///
/// @output softmax
///
/// @figure softmax
///
/// As written, $e^z$ overflows, and with many classes the Hessian is too large to store.
/// [The solver's page](3.5-solver.md#softmax) deals with both.

} // namespace melon::multiclass::softmax
