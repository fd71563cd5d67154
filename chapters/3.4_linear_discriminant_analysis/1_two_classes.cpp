#include <melon/linear_discriminant_analysis/two_classes.hpp>

#include <cmath>

namespace melon::lda {

/// # 3.4 Linear discriminant analysis (线性判别分析)
///
/// Shine a light on the samples so that their shadows fall on a line. From most directions the
/// shadows of two classes mingle. **Linear discriminant analysis**, or LDA, turns the line until
/// each class's shadow is tight and the two lie far apart. A new sample then takes the class whose
/// shadow is nearer to its own. The two-class method is Fisher's, of 1936, and is also called
/// Fisher's discriminant (Fisher 判别分析).
///
/// @figure projection
///
/// ## Tight and far apart (紧凑与分离)
///
/// Let $X_i$ be the $m_i$ samples of class $i \in \{0, 1\}$, and put
///
/// $$\mu_i = \frac{1}{m_i} \sum_{x \in X_i} x, \qquad
/// \Sigma_i = \sum_{x \in X_i} (x - \mu_i)(x - \mu_i)^\top.$$
///
/// The book calls $\Sigma_i$ a covariance matrix (协方差矩阵), but it is a plain sum: nothing divides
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

/// The **projection** (投影) of $x$ on a direction $w$ is the number $w^\top x$. Projecting is
/// linear, so the projections of class $i$ have the mean $w^\top \mu_i$. A number equals its own
/// transpose, so the sum of their squared deviations is
///
/// $$\sum_{x \in X_i} \big(w^\top (x - \mu_i)\big)^2
/// = \sum_{x \in X_i} w^\top (x - \mu_i)(x - \mu_i)^\top w = w^\top \Sigma_i w.$$
///
/// We want the two means far apart and the two sums small. A ratio asks for both. (The book writes a
/// norm, but what is inside it is one number, so the numerator is a plain square.)
///
/// $$J = \frac{\lVert w^\top \mu_0 - w^\top \mu_1 \rVert_2^2}{w^\top \Sigma_0 w + w^\top \Sigma_1 w}. \tag{3.32}$$
double J(const arma::vec& w, const TwoClasses& c) {
    const double gap = arma::dot(w, c.mu0) - arma::dot(w, c.mu1);
    return gap * gap / (arma::dot(w, c.Sigma0 * w) + arma::dot(w, c.Sigma1 * w));
}

/// The denominator is $w^\top (\Sigma_0 + \Sigma_1) w$. Its matrix is the **within-class scatter
/// matrix** (类内散度矩阵):
///
/// $$\begin{aligned} S_w &= \Sigma_0 + \Sigma_1
/// \\ &= \sum_{x \in X_0} (x - \mu_0)(x - \mu_0)^\top + \sum_{x \in X_1} (x - \mu_1)(x - \mu_1)^\top.
/// \end{aligned} \tag{3.33}$$
arma::mat within_scatter(const TwoClasses& c) {
    return c.Sigma0 + c.Sigma1;
}

/// The numerator is $\big(w^\top (\mu_0 - \mu_1)\big)^2 = w^\top (\mu_0 - \mu_1)(\mu_0 - \mu_1)^\top w$,
/// by the same transposing. Its matrix is the **between-class scatter matrix** (类间散度矩阵):
///
/// $$S_b = (\mu_0 - \mu_1)(\mu_0 - \mu_1)^\top. \tag{3.34}$$
arma::mat between_scatter(const TwoClasses& c) {
    return (c.mu0 - c.mu1) * (c.mu0 - c.mu1).t();
}

/// So (3.32) is the **generalised Rayleigh quotient** (广义瑞利商) of the two matrices:
///
/// $$J = \frac{w^\top S_b w}{w^\top S_w w}. \tag{3.35}$$
double J(const arma::vec& w, const arma::mat& S_b, const arma::mat& S_w) {
    return arma::dot(w, S_b * w) / arma::dot(w, S_w * w);
}

/// @output scatter-matrices
///
/// Replacing $w$ by $\alpha w$ multiplies both parts by $\alpha^2$. So $J$ depends only on the line,
/// and with two features it is a function of one angle.
///
/// @output j-in-every-direction
///
/// @figure criterion
///
/// ## The best direction (最优投影方向)
///
/// Until further notice $S_w$ is invertible, so that $w^\top S_w w > 0$ for all $w \ne 0$. Since the
/// length of $w$ is free, we may choose it to make the denominator 1.
arma::vec constrained(const arma::vec& w, const arma::mat& S_w) {
    return w / std::sqrt(arma::dot(w, S_w * w));
}

/// Every line has such a $w$, and on it $J$ is just the numerator. To maximise $J$ is then to solve
///
/// $$\min_w\; -w^\top S_b w \quad \text{subject to} \quad w^\top S_w w = 1. \tag{3.36}$$
///
/// A [Lagrange multiplier](primer.md#lagrange-multipliers) (拉格朗日乘子) $\lambda$ joins the two
/// parts into $L(w, \lambda) = -w^\top S_b w + \lambda\,(w^\top S_w w - 1)$.
double lagrangian(const arma::vec& w, double lambda, const arma::mat& S_b, const arma::mat& S_w) {
    return -arma::dot(w, S_b * w) + (lambda * (arma::dot(w, S_w * w) - 1));
}

/// For a symmetric $S$, the [gradient](primer.md#matrix-derivatives) of $w^\top S w$ is $2Sw$. So
/// $\partial L/\partial w = -2 S_b w + 2\lambda S_w w$, which vanishes when
///
/// $$S_b w = \lambda S_w w. \tag{3.37}$$
arma::vec stationarity(const arma::vec& w, double lambda, const arma::mat& S_b,
                       const arma::mat& S_w) {
    return S_b * w - lambda * S_w * w;
}

/// @figure lagrange
///
/// Multiply (3.37) by $w^\top$ to see what the multiplier is: $\lambda = w^\top S_b w / w^\top S_w w = J$.
/// The quotient rule on (3.35) leads to the same equation without a constraint:
///
/// $$\frac{\partial J}{\partial w}
/// = \frac{2 S_b w\,(w^\top S_w w) - (w^\top S_b w)\,2 S_w w}{(w^\top S_w w)^2}
/// = \frac{2\,(S_b w - J S_w w)}{w^\top S_w w}.$$
arma::vec dJ_dw(const arma::vec& w, const arma::mat& S_b, const arma::mat& S_w) {
    return 2 * stationarity(w, J(w, S_b, S_w), S_b, S_w) / arma::dot(w, S_w * w);
}

/// By (3.34), $S_b w = (\mu_0 - \mu_1)\,\big[(\mu_0 - \mu_1)^\top w\big]$, and the bracket is a
/// number. Whatever $w$ is, $S_b w$ points along $\mu_0 - \mu_1$. The book writes
///
/// $$S_b w = \lambda\,(\mu_0 - \mu_1). \tag{3.38}$$
arma::vec between_times(const arma::vec& w, const TwoClasses& c) {
    const double lambda = arma::dot(c.mu0 - c.mu1, w);
    return lambda * (c.mu0 - c.mu1);
}

/// Why may the $\lambda$ of (3.37) serve again? The bracket grows in proportion to $w$, while the
/// multiplier is $J$ and stays as it is. So exactly one multiple of $w$ makes the two equal, and the
/// book has silently changed to it. (A bracket of zero means $J = 0$, the worst direction.) A
/// multiple of a solution of (3.37) is still a solution. For this one, (3.37) reads
/// $\lambda (\mu_0 - \mu_1) = \lambda S_w w$, and $\lambda$ cancels:
///
/// $$w = S_w^{-1} (\mu_0 - \mu_1). \tag{3.39}$$
arma::vec fisher_direction(const TwoClasses& c) {
    const arma::mat inverse = arma::inv(within_scatter(c));
    return inverse * (c.mu0 - c.mu1);
}

/// That change of length has a price: this $w$ does *not* meet the constraint of (3.36). Instead
/// $w^\top S_w w = w^\top (\mu_0 - \mu_1)$, which is the bracket, and we made that equal to $J$.
///
/// It is the maximum. The constraint is an ellipsoid, closed and bounded, so a maximum exists. It
/// has to satisfy (3.37), and all other solutions of (3.37) have $J = 0$.
///
/// @output best-direction
///
/// The obvious guess, $w = \mu_0 - \mu_1$, is right only if that is an eigenvector of $S_w$, as it
/// is for round classes. Otherwise $S_w^{-1}$ turns it away from where the classes are long.
///
/// @figure means-alone
///
/// The book advises taking the inverse from a
/// [singular value decomposition](primer.md#generalised-eigenvalues) (奇异值分解): if
/// $S_w = U \Sigma V^\top$, with $U$ and $V$ orthogonal and this $\Sigma$ diagonal, then
/// $S_w^{-1} = V \Sigma^{-1} U^\top$.
arma::vec fisher_direction_by_svd(const TwoClasses& c) {
    arma::mat U;
    arma::vec sigma;
    arma::mat V;
    arma::svd(U, sigma, V, within_scatter(c));
    return V * ((U.t() * (c.mu0 - c.mu1)) / sigma);
}

/// ### Sums, not covariances (散度不是协方差)
///
/// A library's `cov` divides by $m_i - 1$. Adding two such matrices gives each *class* the same say
/// in the shape of the scatter, where (3.33) gives each *sample* the same say. With classes of one
/// size that only rescales $w$, so the mistake survives most tests.
arma::vec direction_from_covariances(TwoClasses c, double m0, double m1) {
    c.Sigma0 /= m0 - 1;
    c.Sigma1 /= m1 - 1;
    return fisher_direction(c);
}

/// @output sums-not-covariances
///
/// ### Classifying (分类)
///
/// The book gives a sample the class whose projected mean is nearer to its own projection.
arma::uvec nearest_projected_mean(const arma::mat& X, const arma::vec& w, const TwoClasses& c) {
    const arma::vec z = X * w;
    return arma::abs(z - arma::dot(w, c.mu1)) < arma::abs(z - arma::dot(w, c.mu0));
}

} // namespace melon::lda
