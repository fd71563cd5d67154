#include <melon/linear_discriminant_analysis/two_classes.hpp>

#include <cmath>

namespace melon::lda {

/// # 3.4 Linear discriminant analysis (线性判别分析)
///
/// Shine a light on the samples so that their shadows fall on a line. From most directions the shadows of two
/// classes overlap. **Linear discriminant analysis**, or LDA, turns the line until each class's shadow is
/// tight and the two lie far apart. A new sample then takes the class whose shadow is nearer to its own. The
/// two-class method is Fisher's, of 1936, and is also called Fisher's discriminant (Fisher 判别分析).
///
/// @figure projection
///
/// ## Tight and far apart (紧凑与分离)
///
/// In this section $i$ numbers the classes, here 0 and 1. Let $X_i$ be the set of the $m_i$ samples of class $i$.
/// A sum over $\boldsymbol x \in X_i$ has one term for each sample $\boldsymbol x$ in that set. We define
///
/// $$\begin{aligned} \boldsymbol\mu_i &= \frac{1}{m_i} \sum_{\boldsymbol x \in X_i} \boldsymbol x,
/// \\ \boldsymbol\Sigma_i &= \sum_{\boldsymbol x \in X_i} (\boldsymbol x - \boldsymbol\mu_i)(\boldsymbol x - \boldsymbol\mu_i)^\top. \end{aligned}$$
///
/// $\boldsymbol\mu_i$ is the class's mean, and $\boldsymbol\Sigma_i$ is a sum of [outer
/// products](primer.md#products) that describes its spread. (The bold $\boldsymbol\Sigma$ is the name of a matrix,
/// not a sum sign.) For example, let class 0 hold $(1; 2)$ and
/// $(3; 4)$. Its mean is $(2; 3)$, so the deviations are $(-1; -1)$ and $(1; 1)$:
///
/// $$\begin{aligned} \boldsymbol\Sigma_0 &= \begin{pmatrix} -1 \\ -1 \end{pmatrix} (-1, -1) + \begin{pmatrix} 1 \\ 1 \end{pmatrix} (1, 1)
/// \\ &= \begin{pmatrix} 2 & 2 \\ 2 & 2 \end{pmatrix}. \end{aligned}$$
///
/// The book calls $\boldsymbol\Sigma_i$ a covariance matrix (协方差矩阵), but it is a plain sum: nothing divides
/// it by $m_i$ or $m_i - 1$.
TwoClasses two_classes(const arma::mat& X, const arma::uvec& y) {
    TwoClasses c{.mu0 = arma::mean(X.rows(arma::find(y == 0))).t(),
                 .mu1 = arma::mean(X.rows(arma::find(y == 1))).t(),
                 .Sigma0 = arma::mat(X.n_cols, X.n_cols),
                 .Sigma1 = arma::mat(X.n_cols, X.n_cols)};
    for (arma::uword k = 0; k < X.n_rows; ++k) {
        const arma::vec deviation = X.row(k).t() - (y(k) == 0 ? c.mu0 : c.mu1);
        (y(k) == 0 ? c.Sigma0 : c.Sigma1) += deviation * deviation.t();
    }
    return c;
}

/// The **projection** (投影) of $\boldsymbol x$ on a direction $\boldsymbol w$ is the number
/// $\boldsymbol w^\top \boldsymbol x$. If $\boldsymbol w$ has length 1, this is the position of the shadow on the line.
/// To find the mean of the projections of class $i$, [take $\boldsymbol w^\top$ out of the sum](primer.md#sums):
/// $\frac{1}{m_i} \sum_{\boldsymbol x \in X_i} \boldsymbol w^\top \boldsymbol x = \boldsymbol w^\top \big(\frac{1}{m_i} \sum_{\boldsymbol x \in X_i} \boldsymbol x\big) = \boldsymbol w^\top \boldsymbol\mu_i$.
/// Their spread is the sum of their squared deviations from it:
///
/// @steps $\sum_{\boldsymbol x \in X_i} (\boldsymbol w^\top \boldsymbol x - \boldsymbol w^\top \boldsymbol\mu_i)^2$
/// $= \sum_{\boldsymbol x \in X_i} \big(\boldsymbol w^\top (\boldsymbol x - \boldsymbol\mu_i)\big)^2$
///     take out $\boldsymbol w^\top$
/// $= \sum_{\boldsymbol x \in X_i} \boldsymbol w^\top (\boldsymbol x - \boldsymbol\mu_i)(\boldsymbol x - \boldsymbol\mu_i)^\top \boldsymbol w$
///     write the number twice, the second time as [its own transpose](primer.md#transposes)
/// $= \boldsymbol w^\top \Big(\sum_{\boldsymbol x \in X_i} (\boldsymbol x - \boldsymbol\mu_i)(\boldsymbol x - \boldsymbol\mu_i)^\top\Big) \boldsymbol w$
///     $\boldsymbol w$ is the same in every term
/// $= \boldsymbol w^\top \boldsymbol\Sigma_i \boldsymbol w$
///     the bracket is $\boldsymbol\Sigma_i$
///
/// We want the two means far apart and the two sums small. So we maximise a ratio $J$, with the squared
/// distance of the means above and the two sums below. (The book writes $\lVert \cdot \rVert_2^2$, the square of the
/// usual [norm](primer.md#products). What is inside it is one number, so the numerator is a plain square.)
///
/// $$J = \frac{\lVert \boldsymbol w^\top \boldsymbol\mu_0 - \boldsymbol w^\top \boldsymbol\mu_1 \rVert_2^2}{\boldsymbol w^\top \boldsymbol\Sigma_0 \boldsymbol w + \boldsymbol w^\top \boldsymbol\Sigma_1 \boldsymbol w}. \tag{3.32}$$
double J(const arma::vec& w, const TwoClasses& c) {
    const double gap = arma::dot(w, c.mu0) - arma::dot(w, c.mu1);
    return gap * gap / (arma::dot(w, c.Sigma0 * w) + arma::dot(w, c.Sigma1 * w));
}

/// Both parts of $J$ can be written as a matrix between $\boldsymbol w^\top$ and $\boldsymbol w$. First the
/// denominator:
///
/// @steps $\boldsymbol w^\top \boldsymbol\Sigma_0 \boldsymbol w + \boldsymbol w^\top \boldsymbol\Sigma_1 \boldsymbol w$
/// $= \boldsymbol w^\top (\boldsymbol\Sigma_0 + \boldsymbol\Sigma_1)\,\boldsymbol w$
///     take out $\boldsymbol w^\top$ on the left and $\boldsymbol w$ on the right
///
/// Its matrix is the **within-class scatter matrix** (类内散度矩阵). The small $w$ in its name stands for
/// "within", not for the weights:
///
/// $$\begin{aligned} \mathbf S_w &= \boldsymbol\Sigma_0 + \boldsymbol\Sigma_1
/// \\ &= \sum_{\boldsymbol x \in X_0} (\boldsymbol x - \boldsymbol\mu_0)(\boldsymbol x - \boldsymbol\mu_0)^\top
/// \\ &\quad + \sum_{\boldsymbol x \in X_1} (\boldsymbol x - \boldsymbol\mu_1)(\boldsymbol x - \boldsymbol\mu_1)^\top. \end{aligned} \tag{3.33}$$
arma::mat within_scatter(const TwoClasses& c) {
    return c.Sigma0 + c.Sigma1;
}

/// The numerator is
///
/// @steps $(\boldsymbol w^\top \boldsymbol\mu_0 - \boldsymbol w^\top \boldsymbol\mu_1)^2$
/// $= \big(\boldsymbol w^\top (\boldsymbol\mu_0 - \boldsymbol\mu_1)\big)^2$
///     take out $\boldsymbol w^\top$
/// $= \boldsymbol w^\top (\boldsymbol\mu_0 - \boldsymbol\mu_1)(\boldsymbol\mu_0 - \boldsymbol\mu_1)^\top \boldsymbol w$
///     write the number twice, the second time as [its own transpose](primer.md#transposes)
///
/// Its matrix is the **between-class scatter matrix** (类间散度矩阵), with $b$ for "between":
///
/// $$\mathbf S_b = (\boldsymbol\mu_0 - \boldsymbol\mu_1)(\boldsymbol\mu_0 - \boldsymbol\mu_1)^\top. \tag{3.34}$$
arma::mat between_scatter(const TwoClasses& c) {
    return (c.mu0 - c.mu1) * (c.mu0 - c.mu1).t();
}

/// So (3.32) is the **generalised Rayleigh quotient** (广义瑞利商) of the two matrices:
///
/// $$J = \frac{\boldsymbol w^\top \mathbf S_b \boldsymbol w}{\boldsymbol w^\top \mathbf S_w \boldsymbol w}. \tag{3.35}$$
double J(const arma::vec& w, const arma::mat& S_b, const arma::mat& S_w) {
    return arma::dot(w, S_b * w) / arma::dot(w, S_w * w);
}

/// @output scatter-matrices
///
/// Replacing $\boldsymbol w$ by $\alpha \boldsymbol w$ multiplies both parts by $\alpha^2$, for any number
/// $\alpha \ne 0$, because $\boldsymbol w$ stands twice in each. The two $\alpha^2$ cancel. So $J$ depends only on the
/// direction of the line, and with two features it is a function of one angle.
///
/// @output j-in-every-direction
///
/// @figure criterion
///
/// ## The best direction (最优投影方向)
///
/// For now, suppose that $\mathbf S_w$ has an [inverse](primer.md#inverses). The denominator
/// $\boldsymbol w^\top \mathbf S_w \boldsymbol w$ is a sum of squares. If it is zero, every deviation has the
/// inner product 0 with $\boldsymbol w$. Then $\mathbf S_w \boldsymbol w = \boldsymbol 0$ by (3.33), and multiplying by the
/// inverse gives $\boldsymbol w = \boldsymbol 0$. So for all other $\boldsymbol w$ it is positive.
/// The length of $\boldsymbol w$ does not change $J$, so we may choose it to make the
/// denominator 1. If the denominator is 4, we divide $\boldsymbol w$ by $\sqrt 4 = 2$.
arma::vec constrained(const arma::vec& w, const arma::mat& S_w) {
    return w / std::sqrt(arma::dot(w, S_w * w));
}

/// Every line has such a $\boldsymbol w$, and for it $J$ is just the numerator. To maximise that is to
/// minimise its negative. The words "subject to" (s.t. in the book) introduce a constraint that $\boldsymbol w$ must meet:
///
/// $$\begin{gathered} \min_{\boldsymbol w}\; -\boldsymbol w^\top \mathbf S_b \boldsymbol w \\ \text{subject to } \boldsymbol w^\top \mathbf S_w \boldsymbol w = 1. \end{gathered} \tag{3.36}$$
///
/// A [Lagrange multiplier](primer.md#lagrange-multipliers) (拉格朗日乘子) $\lambda$ joins the aim and the
/// constraint into one function, whose gradient is zero at the answer:
///
/// $$L = -\boldsymbol w^\top \mathbf S_b \boldsymbol w + \lambda\,(\boldsymbol w^\top \mathbf S_w \boldsymbol w - 1).$$
double lagrangian(const arma::vec& w, double lambda, const arma::mat& S_b, const arma::mat& S_w) {
    return -arma::dot(w, S_b * w) + (lambda * (arma::dot(w, S_w * w) - 1));
}

/// Both scatter matrices are symmetric, and for a symmetric $\mathbf S$ the
/// [gradient](primer.md#matrix-derivatives) of $\boldsymbol w^\top \mathbf S \boldsymbol w$ is
/// $2 \mathbf S \boldsymbol w$.
///
/// @steps $\frac{\partial L}{\partial \boldsymbol w} = -2 \mathbf S_b \boldsymbol w + 2\lambda \mathbf S_w \boldsymbol w$
///     use that rule twice
/// $-\mathbf S_b \boldsymbol w + \lambda \mathbf S_w \boldsymbol w = \boldsymbol 0$
///     set it to zero, and divide by 2
///
/// Move the first term to the other side:
///
/// $$\mathbf S_b \boldsymbol w = \lambda \mathbf S_w \boldsymbol w. \tag{3.37}$$
arma::vec stationarity(const arma::vec& w, double lambda, const arma::mat& S_b,
                       const arma::mat& S_w) {
    return S_b * w - lambda * S_w * w;
}

/// @figure lagrange
///
/// The multiplier turns out to be $J$ itself:
///
/// @steps $\boldsymbol w^\top \mathbf S_b \boldsymbol w = \lambda\,\boldsymbol w^\top \mathbf S_w \boldsymbol w$
///     multiply (3.37) by $\boldsymbol w^\top$, on the left
/// $\lambda = \frac{\boldsymbol w^\top \mathbf S_b \boldsymbol w}{\boldsymbol w^\top \mathbf S_w \boldsymbol w} = J$
///     divide by the number $\boldsymbol w^\top \mathbf S_w \boldsymbol w$, and compare with (3.35)
///
/// To solve (3.37), look at its left side:
///
/// @steps $\mathbf S_b \boldsymbol w = (\boldsymbol\mu_0 - \boldsymbol\mu_1)(\boldsymbol\mu_0 - \boldsymbol\mu_1)^\top \boldsymbol w$
///     by (3.34)
/// $= (\boldsymbol\mu_0 - \boldsymbol\mu_1) \big((\boldsymbol\mu_0 - \boldsymbol\mu_1)^\top \boldsymbol w\big)$
///     group the last two factors: a row times a column is [a number](primer.md#products)
/// $= \big((\boldsymbol\mu_0 - \boldsymbol\mu_1)^\top \boldsymbol w\big)(\boldsymbol\mu_0 - \boldsymbol\mu_1)$
///     a number may move to the front
///
/// So for every $\boldsymbol w$, the vector $\mathbf S_b \boldsymbol w$ is a number times
/// $\boldsymbol\mu_0 - \boldsymbol\mu_1$. The book uses the letter $\lambda$ again, for this number
/// $(\boldsymbol\mu_0 - \boldsymbol\mu_1)^\top \boldsymbol w$:
///
/// $$\mathbf S_b \boldsymbol w = \lambda\,(\boldsymbol\mu_0 - \boldsymbol\mu_1). \tag{3.38}$$
arma::vec between_times(const arma::vec& w, const TwoClasses& c) {
    const double lambda = arma::dot(c.mu0 - c.mu1, w);
    return lambda * (c.mu0 - c.mu1);
}

/// Why may (3.37) and (3.38) use the same $\lambda$? If we double $\boldsymbol w$, the number
/// $(\boldsymbol\mu_0 - \boldsymbol\mu_1)^\top \boldsymbol w$ doubles, while the multiplier is $J$ and stays
/// as it is. So we can stretch $\boldsymbol w$ until the two are equal: if the number is 2 and $J$ is 6, we
/// take $3 \boldsymbol w$. The book uses this multiple of $\boldsymbol w$ without saying so.
/// (If the number is zero then $J = 0$, the worst direction.) A multiple of a solution of
/// (3.37) is still a solution. For this one,
///
/// @steps $\lambda\,(\boldsymbol\mu_0 - \boldsymbol\mu_1) = \lambda \mathbf S_w \boldsymbol w$
///     put (3.38) into (3.37)
/// $\mathbf S_w \boldsymbol w = \boldsymbol\mu_0 - \boldsymbol\mu_1$
///     divide by $\lambda$, and swap the sides
///
/// Multiply by the [inverse](primer.md#inverses) of $\mathbf S_w$, on the left:
///
/// $$\boldsymbol w = \mathbf S_w^{-1} (\boldsymbol\mu_0 - \boldsymbol\mu_1). \tag{3.39}$$
arma::vec fisher_direction(const TwoClasses& c) {
    const arma::mat inverse = arma::inv(within_scatter(c));
    return inverse * (c.mu0 - c.mu1);
}

/// For example, let class 0 hold $(1; 2)$ and $(3; 4)$ as before, and class 1 hold $(4; 1)$ and $(6; 1)$. The
/// means are $(2; 3)$ and $(5; 1)$, so $\boldsymbol\mu_0 - \boldsymbol\mu_1 = (-3; 2)$. Class 1 has the deviations
/// $(-1; 0)$ and $(1; 0)$, which give the second matrix below. To invert $\mathbf S_w$ we use
/// [the formula for two rows](primer.md#inverses), with $ad - bc = 4 \cdot 2 - 2 \cdot 2 = 4$:
///
/// $$\begin{aligned} \mathbf S_w &= \begin{pmatrix} 2 & 2 \\ 2 & 2 \end{pmatrix} + \begin{pmatrix} 2 & 0 \\ 0 & 0 \end{pmatrix} = \begin{pmatrix} 4 & 2 \\ 2 & 2 \end{pmatrix},
/// \\ \boldsymbol w &= \frac14 \begin{pmatrix} 2 & -2 \\ -2 & 4 \end{pmatrix} \begin{pmatrix} -3 \\ 2 \end{pmatrix} = \begin{pmatrix} -2.5 \\ 3.5 \end{pmatrix}. \end{aligned}$$
///
/// Because we changed its length, this $\boldsymbol w$ does *not* meet the constraint of (3.36). Instead
/// $\boldsymbol w^\top \mathbf S_w \boldsymbol w = \boldsymbol w^\top (\boldsymbol\mu_0 - \boldsymbol\mu_1)$,
/// since $\mathbf S_w \boldsymbol w = \boldsymbol\mu_0 - \boldsymbol\mu_1$. That is the number that we made equal to $J$.
/// Here it is $2.5 \cdot 3 + 3.5 \cdot 2 = 14.5$.
///
/// This direction gives the largest $J$. With two features, the $\boldsymbol w$ that meet the constraint form an
/// ellipse (椭圆), and with more features a closed surface of the same kind. Somewhere on it $J$ must be largest, and
/// that point satisfies (3.37). We have seen that every solution of (3.37) is a multiple of (3.39), or else has $J = 0$.
///
/// @output best-direction
///
/// The obvious guess, $\boldsymbol w = \boldsymbol\mu_0 - \boldsymbol\mu_1$, is right only if $\mathbf S_w$ stretches
/// that vector without turning it, so that it is an [eigenvector](primer.md#eigenvalues) (特征向量). This happens when
/// the classes spread equally in all directions. Otherwise $\mathbf S_w^{-1}$ turns it away from the directions in which
/// the classes spread most.
///
/// @figure means-alone
///
/// ### Classifying (分类)
///
/// The book says only that a sample is classed by where its projection falls. The usual way is to give it the
/// class whose projected mean is nearer. With our $\boldsymbol w = (-2.5; 3.5)$, the means $(2; 3)$ and $(5; 1)$ project
/// to $5.5$ and $-9$. A new sample $(3; 2)$ projects to $-0.5$. That is nearer to $5.5$, so it gets class 0.
arma::uvec nearest_projected_mean(const arma::mat& X, const arma::vec& w, const TwoClasses& c) {
    const arma::vec z = X * w;
    return arma::abs(z - arma::dot(w, c.mu1)) < arma::abs(z - arma::dot(w, c.mu0));
}

/// ### Optional: without the constraint (选读：直接求导) {#quotient-rule}
///
/// We can also differentiate (3.35) as it is:
///
/// @steps $\frac{\partial J}{\partial \boldsymbol w} = \frac{2 \mathbf S_b \boldsymbol w\,(\boldsymbol w^\top \mathbf S_w \boldsymbol w) - (\boldsymbol w^\top \mathbf S_b \boldsymbol w)\,2 \mathbf S_w \boldsymbol w}{(\boldsymbol w^\top \mathbf S_w \boldsymbol w)^2}$
///     the [quotient rule](primer.md#chain-rule)
/// $= \frac{2\,(\mathbf S_b \boldsymbol w - J \mathbf S_w \boldsymbol w)}{\boldsymbol w^\top \mathbf S_w \boldsymbol w}$
///     divide above and below by $\boldsymbol w^\top \mathbf S_w \boldsymbol w$, and use (3.35)
///
/// Setting this to zero gives (3.37) again.
arma::vec dJ_dw(const arma::vec& w, const arma::mat& S_b, const arma::mat& S_w) {
    return 2 * stationarity(w, J(w, S_b, S_w), S_b, S_w) / arma::dot(w, S_w * w);
}

/// ### Optional: the inverse by singular values (选读：奇异值分解) {#inverse-by-svd}
///
/// The book advises taking the inverse from a [singular value
/// decomposition](primer.md#generalised-eigenvalues) (奇异值分解): if
/// $\mathbf S_w = \mathbf U \boldsymbol\Sigma \mathbf V^\top$, where
/// $\mathbf U^\top \mathbf U = \mathbf V^\top \mathbf V = \mathbf I$ and this $\boldsymbol\Sigma$ is zero outside its
/// diagonal, then
/// $\mathbf S_w^{-1} = \mathbf V \boldsymbol\Sigma^{-1} \mathbf U^\top$.
arma::vec fisher_direction_by_svd(const TwoClasses& c) {
    arma::mat U;
    arma::vec sigma;
    arma::mat V;
    arma::svd(U, sigma, V, within_scatter(c));
    return V * ((U.t() * (c.mu0 - c.mu1)) / sigma);
}

/// ### Optional: sums, not covariances (选读：散度不是协方差) {#sums-not-covariances}
///
/// A library's `cov` divides by $m_i - 1$. Adding two such matrices gives each *class* the same weight in the
/// shape of the scatter, where (3.33) gives each *sample* the same weight. With classes of one size that only
/// rescales $\boldsymbol w$, so most tests do not show the mistake.
arma::vec direction_from_covariances(TwoClasses c, double m0, double m1) {
    c.Sigma0 /= m0 - 1;
    c.Sigma1 /= m1 - 1;
    return fisher_direction(c);
}

/// @output sums-not-covariances

} // namespace melon::lda
