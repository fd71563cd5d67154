#include <melon/linear_discriminant_analysis/many_classes.hpp>

#include <vector>

namespace melon::lda {

/// ## Many classes (多分类 LDA)
///
/// With $N$ classes there is no single difference of means, so we start from the other end. Let
/// $\mu$ be the mean of all $m$ samples. Their scatter about it, labels ignored, is the **total
/// scatter matrix** (全局散度矩阵), and we are about to split it in two:
///
/// $$S_t = S_b + S_w = \sum_{i=1}^m (x_i - \mu)(x_i - \mu)^\top. \tag{3.40}$$
///
/// If the rows of a matrix $D$ are the deviations, the sum of their outer products is $D^\top D$.
arma::mat total_scatter(const arma::mat& X) {
    const arma::mat D = X.each_row() - arma::mean(X);
    return D.t() * D;
}

/// The scatter within the classes is, as in (3.33), a sum over them,
///
/// $$S_w = \sum_{i=1}^N S_{w_i}, \tag{3.41}$$
arma::mat within_scatter(const arma::mat& X, const arma::uvec& y) {
    arma::mat S_w(X.n_cols, X.n_cols);
    for (const arma::uword i : arma::uvec(arma::unique(y))) {
        S_w += class_scatter_matrix(X.rows(arma::find(y == i)));
    }
    return S_w;
}

/// in which each class is measured about its own mean:
///
/// $$S_{w_i} = \sum_{x \in X_i} (x - \mu_i)(x - \mu_i)^\top. \tag{3.42}$$
arma::mat class_scatter_matrix(const arma::mat& X_i) {
    const arma::rowvec mu_i = arma::mean(X_i);
    const arma::mat D = X_i.each_row() - mu_i;
    return D.t() * D;
}

/// To find what is left of $S_t$, write $x - \mu = (x - \mu_i) + (\mu_i - \mu)$ and multiply out:
///
/// $$\begin{aligned} \sum_{x \in X_i} (x - \mu)(x - \mu)^\top
/// = S_{w_i} &+ m_i (\mu_i - \mu)(\mu_i - \mu)^\top
/// \\ &+ \Big[\sum_{x \in X_i} (x - \mu_i)\Big] (\mu_i - \mu)^\top
/// \\ &+ (\mu_i - \mu) \Big[\sum_{x \in X_i} (x - \mu_i)\Big]^\top.
/// \end{aligned}$$
///
/// Deviations from a mean sum to zero, so both brackets vanish. Adding up the classes leaves
///
/// $$S_b = S_t - S_w = \sum_{i=1}^N m_i\,(\mu_i - \mu)(\mu_i - \mu)^\top. \tag{3.43}$$
arma::mat between_scatter(const arma::mat& X, const arma::uvec& y) {
    const arma::rowvec mu = arma::mean(X);
    arma::mat S_b(X.n_cols, X.n_cols);
    for (const arma::uword i : arma::uvec(arma::unique(y))) {
        const arma::mat X_i = X.rows(arma::find(y == i));
        const arma::vec gap = (arma::mean(X_i) - mu).t();
        S_b += static_cast<double>(X_i.n_rows) * gap * gap.t();
    }
    return S_b;
}

/// **For two classes this is not (3.34).** There $\mu = (m_0 \mu_0 + m_1 \mu_1)/m$, so
/// $\mu_0 - \mu = \frac{m_1}{m}(\mu_0 - \mu_1)$ and $\mu_1 - \mu = -\frac{m_0}{m}(\mu_0 - \mu_1)$, and
///
/// $$\begin{aligned} S_b &= \frac{m_0 m_1^2 + m_1 m_0^2}{m^2}\,(\mu_0 - \mu_1)(\mu_0 - \mu_1)^\top
/// \\ &= \frac{m_0 m_1}{m}\,(\mu_0 - \mu_1)(\mu_0 - \mu_1)^\top. \end{aligned}$$
///
/// The factor leaves the best direction alone and changes the value of $J$. Only this $S_b$
/// satisfies (3.40).
///
/// The split also ties LDA to [section 3.2](3.2.md). Fit least squares to the labels
/// $y \in \{0, 1\}$, with the centred rows $D$ as its $X$. By (3.11) its weights $v$ solve
/// $D^\top D v = D^\top y$, which is $S_t v = \sum_k (x_k - \mu)\,y_k = m_1 (\mu_1 - \mu)$, since
/// only class 1 counts in the sum. The right side is a multiple of $\mu_0 - \mu_1$, and so is $S_b v$
/// by (3.38). Hence so is $S_w v = S_t v - S_b v$: the weights $v$ are a multiple of (3.39).
///
/// @output two-of-many
///
/// ### Several directions at once (投影矩阵)
///
/// Put $d'$ directions in the columns of $W$. Entry $(j, j)$ of $W^\top S W$ is $w_j^\top S w_j$, so
/// its trace (迹), the sum of the diagonal, adds up the scatter along all of them. The book's aim is
///
/// $$\max_W \frac{\operatorname{tr}(W^\top S_b W)}{\operatorname{tr}(W^\top S_w W)}. \tag{3.44}$$
double trace_ratio(const arma::mat& W, const arma::mat& S_b, const arma::mat& S_w) {
    return arma::trace(W.t() * S_b * W) / arma::trace(W.t() * S_w * W);
}

/// As in (3.36) we fix the denominator, now by $W^\top S_w W = I$: every direction has scatter 1, and
/// no two are correlated within the classes. The denominator is then $d'$, and it remains to maximise
/// the numerator. Give the constraint $w_j^\top S_w w_j = 1$ the multiplier $\lambda_j$. The gradient
/// in $w_j$ is then that of (3.37), column by column:
///
/// $$S_b W = \lambda S_w W. \tag{3.45}$$
///
/// The book's single $\lambda$ stands for one per column; in full, $S_b W = S_w W \Lambda$ with
/// $\Lambda$ diagonal. This is a [generalised eigenproblem](primer.md#generalised-eigenvalues)
/// (广义特征值问题). The primer shows that its vectors meet the rest of the constraint by
/// themselves, and that those of the $d'$ largest eigenvalues give the largest trace,
/// $\lambda_1 + \dots + \lambda_{d'}$.
///
/// They are eigenvectors of $S_w^{-1} S_b$, but **that matrix is not symmetric**, and a routine for
/// symmetric matrices gives wrong answers on it. So factor $S_w = R^\top R$ and put $u = Rw$. Then
/// $R^{-\top} S_b R^{-1} u = \lambda u$, which is symmetric.
Eigenpairs discriminants(const arma::mat& S_b, const arma::mat& S_w, arma::uword count) {
    const arma::mat R_inverse = arma::inv(arma::trimatu(arma::chol(S_w)));
    arma::vec ascending;
    arma::mat U;
    arma::eig_sym(ascending, U, arma::symmatu(R_inverse.t() * S_b * R_inverse));
    return {arma::reverse(ascending.tail(count)), R_inverse * arma::fliplr(U.tail_cols(count))};
}

/// @output three-classes
///
/// ### Reducing dimension (监督降维)
///
/// By (3.43), every $S_b w$ is a combination of the $N$ vectors $\mu_i - \mu$. They are dependent,
/// since $\sum_i m_i (\mu_i - \mu) = 0$. So $S_b$ has rank at most $N - 1$, and at most $N - 1$
/// eigenvalues are not zero. Along every further eigenvector all the class means coincide, because
/// $w^\top S_b w = \sum_i m_i \big(w^\top (\mu_i - \mu)\big)^2$ is zero. The map $x \mapsto W^\top x$
/// therefore takes $d$ features to $d' \le N - 1$, and because it uses the labels it is *supervised*
/// dimension reduction. Faces and texts, with thousands of features and far fewer classes, are its
/// classic uses: whatever follows has less to compute, and we can look.
///
/// @output fewer-dimensions
///
/// @figure iris
///
/// @figure wine
///
/// @figure digits
///
/// ### (3.45) does not maximise (3.44) as printed (迹比问题)
///
/// In (3.36) the constraint cost nothing, because $J$ ignores the length of $w$. With two columns it
/// does cost something. Scale the eigenvectors so that $w_j^\top S_w w_j = s_j$. By (3.45),
/// $w_j^\top S_b w_j = \lambda_j s_j$, and so (3.44) is
///
/// $$\frac{s_1 \lambda_1 + s_2 \lambda_2}{s_1 + s_2},$$
///
/// a weighted mean, which depends on the lengths. On iris $\lambda_1 = 32.1919$ and
/// $\lambda_2 = 0.2854$. The constraint makes (3.44) equal to 16.2387, and unit vectors make it
/// 15.0605. With no constraint at all, the best $W$ repeats $w_1$ in both columns and reaches
/// $\lambda_1$, which is useless.
///
/// The natural way to forbid that is $W^\top W = I$, and it has a different answer. Let $\rho$ be the
/// ratio of the $W$ in hand, so that $\operatorname{tr} W^\top (S_b - \rho S_w) W = 0$. Among
/// orthonormal matrices this trace is [largest](primer.md#generalised-eigenvalues) for the top
/// eigenvectors $V$ of $S_b - \rho S_w$. If it is positive there, dividing by
/// $\operatorname{tr} V^\top S_w V$ shows that $V$ has a ratio above $\rho$, and we repeat from $V$.
/// If it is zero, no orthonormal matrix has a ratio above $\rho$, and we have the global maximum.
OrthonormalOptimum best_orthonormal(const arma::mat& S_b, const arma::mat& S_w, arma::uword count) {
    const arma::mat I = arma::eye(arma::size(S_w));
    arma::mat W = discriminants(S_b, I, count).W;
    std::vector<double> ratios{trace_ratio(W, S_b, S_w)};
    while (true) {
        const arma::mat V = discriminants(S_b - ratios.back() * S_w, I, count).W;
        const double rho = trace_ratio(V, S_b, S_w);
        if (!(rho > ratios.back())) {
            return {W, ratios};
        }
        W = V;
        ratios.push_back(rho);
    }
}

/// On iris it reaches 23.7636. That does not make it the better projection. A column with almost no
/// scatter hardly lowers the ratio, however useless it is, and the answer changes with the units. The
/// projections from (3.45) are the same in any units, and they are the ones that a classifier needs,
/// as we see next.
///
/// @output trace-ratio
///
/// @figure trace-ratio

} // namespace melon::lda
