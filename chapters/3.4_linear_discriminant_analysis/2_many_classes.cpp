#include <melon/linear_discriminant_analysis/many_classes.hpp>

#include <vector>

namespace melon::lda {

/// ## Many classes (多分类 LDA)
///
/// With $N$ classes there is no single difference of means, so we start from the spread of all the samples.
/// Let $\boldsymbol\mu$ be the mean of all $m$ samples. The classes are now numbered $i = 1, \dots, N$, and $k$
/// counts the samples. The scatter of all samples around $\boldsymbol\mu$ is the **total scatter matrix** (全局散度矩阵).
/// We shall split it into two parts. The part $\mathbf S_b$ is not (3.34): it is whatever remains after $\mathbf S_w$, and
/// we find its formula in (3.43).
///
/// $$\begin{aligned} \mathbf S_t &= \mathbf S_b + \mathbf S_w \\ &= \sum_{k=1}^m (\boldsymbol x_k - \boldsymbol\mu)(\boldsymbol x_k - \boldsymbol\mu)^\top. \end{aligned} \tag{3.40}$$
///
/// If the rows of a matrix $\mathbf D$ are the deviations, the sum of their outer products is
/// $\mathbf D^\top \mathbf D$: entry $(j, l)$ of both is column $j$ of $\mathbf D$ times column $l$.
arma::mat total_scatter(const arma::mat& X) {
    const arma::mat D = X.each_row() - arma::mean(X);
    return D.t() * D;
}

/// The scatter within the classes is, as in (3.33), a sum over them,
///
/// $$\mathbf S_w = \sum_{i=1}^N \mathbf S_{w_i}, \tag{3.41}$$
arma::mat within_scatter(const arma::mat& X, const arma::uvec& y) {
    arma::mat S_w(X.n_cols, X.n_cols);
    for (const arma::uword i : arma::uvec(arma::unique(y))) {
        S_w += class_scatter_matrix(X.rows(arma::find(y == i)));
    }
    return S_w;
}

/// in which each class is measured from its own mean. So $\mathbf S_{w_i}$ is a new name for $\boldsymbol\Sigma_i$:
///
/// $$\mathbf S_{w_i} = \sum_{\boldsymbol x \in X_i} (\boldsymbol x - \boldsymbol\mu_i)(\boldsymbol x - \boldsymbol\mu_i)^\top. \tag{3.42}$$
arma::mat class_scatter_matrix(const arma::mat& X_i) {
    const arma::rowvec mu_i = arma::mean(X_i);
    const arma::mat D = X_i.each_row() - mu_i;
    return D.t() * D;
}

/// To find what is left of $\mathbf S_t$, take the part of its sum that belongs to class $i$. Write
/// $\boldsymbol a_i = \boldsymbol\mu_i - \boldsymbol\mu$ for the vector from the mean of all samples to the mean
/// of the class.
///
/// @steps $\sum_{\boldsymbol x \in X_i} (\boldsymbol x - \boldsymbol\mu)(\boldsymbol x - \boldsymbol\mu)^\top$
/// $= \sum_{\boldsymbol x \in X_i} \big((\boldsymbol x - \boldsymbol\mu_i) + \boldsymbol a_i\big)\big((\boldsymbol x - \boldsymbol\mu_i) + \boldsymbol a_i\big)^\top$
///     subtract and add $\boldsymbol\mu_i$
/// $= \mathbf S_{w_i} + \sum_{\boldsymbol x \in X_i} (\boldsymbol x - \boldsymbol\mu_i)\,\boldsymbol a_i^\top + \sum_{\boldsymbol x \in X_i} \boldsymbol a_i\,(\boldsymbol x - \boldsymbol\mu_i)^\top + \sum_{\boldsymbol x \in X_i} \boldsymbol a_i \boldsymbol a_i^\top$
///     [transpose term by term](primer.md#transposes), and multiply out into four sums. The first is (3.42)
/// $= \mathbf S_{w_i} + \sum_{\boldsymbol x \in X_i} \boldsymbol a_i \boldsymbol a_i^\top$
///     $\boldsymbol a_i$ comes out of the two middle sums. That leaves
///     $\sum_{\boldsymbol x \in X_i} (\boldsymbol x - \boldsymbol\mu_i)$, and [deviations add up to zero](primer.md#sums)
/// $= \mathbf S_{w_i} + m_i\,\boldsymbol a_i \boldsymbol a_i^\top$
///     the same term, $m_i$ times
///
/// Add this up over the classes. The left sides make $\mathbf S_t$, and the $\mathbf S_{w_i}$ make
/// $\mathbf S_w$. So what is left is
///
/// $$\begin{aligned} \mathbf S_b &= \mathbf S_t - \mathbf S_w \\ &= \sum_{i=1}^N m_i\,(\boldsymbol\mu_i - \boldsymbol\mu)(\boldsymbol\mu_i - \boldsymbol\mu)^\top. \end{aligned} \tag{3.43}$$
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

/// For two classes this is [a multiple](#two-of-many) of (3.34), which leads to the same direction.
///
/// ### Several directions at once (投影矩阵)
///
/// One line is often not enough to separate many classes. So take $d'$ directions
/// $\boldsymbol w_1, \dots, \boldsymbol w_{d'}$ as the columns of a $d \times d'$ matrix $\mathbf W$. (The mark on $d'$ makes
/// a new name, not a derivative.) Let $\mathbf S$ be either scatter matrix. Entry $(j, j)$ of $\mathbf W^\top \mathbf S \mathbf W$
/// is $\boldsymbol w_j^\top \mathbf S \boldsymbol w_j$, the scatter along direction $j$. The **trace** (迹),
/// written $\operatorname{tr}$, is the sum of the diagonal, so it adds up the scatter along all the directions. The book's
/// aim is
///
/// $$\max_{\mathbf W} \frac{\operatorname{tr}(\mathbf W^\top \mathbf S_b \mathbf W)}{\operatorname{tr}(\mathbf W^\top \mathbf S_w \mathbf W)}. \tag{3.44}$$
double trace_ratio(const arma::mat& W, const arma::mat& S_b, const arma::mat& S_w) {
    return arma::trace(W.t() * S_b * W) / arma::trace(W.t() * S_w * W);
}

/// As in (3.36) we add a constraint, now $\mathbf W^\top \mathbf S_w \mathbf W = \mathbf I$. Its diagonal says that every
/// direction has the scatter $\boldsymbol w_j^\top \mathbf S_w \boldsymbol w_j = 1$. Its zeros stop two directions from
/// repeating each other. Unlike (3.36), this constraint [changes the answer](#trace-ratio).
///
/// The denominator is then $\operatorname{tr} \mathbf I = d'$, and it remains to maximise the numerator,
/// $\sum_j \boldsymbol w_j^\top \mathbf S_b \boldsymbol w_j$. Leave out the zeros for a moment. Then each column has its own
/// term and its own constraint, which is the problem (3.36), with its own multiplier $\lambda_j$. So by (3.37),
/// $\mathbf S_b \boldsymbol w_j = \lambda_j \mathbf S_w \boldsymbol w_j$. Set these columns side by side:
///
/// $$\mathbf S_b \mathbf W = \lambda \mathbf S_w \mathbf W. \tag{3.45}$$
///
/// The book's single $\lambda$ stands for one per column; in full,
/// $\mathbf S_b \mathbf W = \mathbf S_w \mathbf W \boldsymbol\Lambda$ where $\boldsymbol\Lambda$ has the $\lambda_j$
/// on its diagonal and zeros elsewhere. Multiplying by it on the right multiplies column $j$ by $\lambda_j$.
/// The equation is a [generalised eigenproblem](primer.md#generalised-eigenvalues)
/// (广义特征值问题): the $\lambda_j$ are its eigenvalues, and the $\boldsymbol w_j$ its eigenvectors. As before, $\lambda_j$ is
/// the $J$ of direction $j$. The primer shows that the eigenvectors also give the zeros that we left out. It also shows
/// that the $d'$ largest eigenvalues give the largest trace, $\lambda_1 + \dots + \lambda_{d'}$.
///
/// Multiplying by $\mathbf S_w^{-1}$ on the left gives
/// $\mathbf S_w^{-1} \mathbf S_b \boldsymbol w_j = \lambda_j \boldsymbol w_j$. So the $\boldsymbol w_j$ are ordinary
/// [eigenvectors](primer.md#eigenvalues) of $\mathbf S_w^{-1} \mathbf S_b$.
///
/// This paragraph matters only for the code. $\mathbf S_w^{-1} \mathbf S_b$ **is in general not symmetric**, and a
/// routine for symmetric matrices gives wrong answers on it. So, [as in the primer](primer.md#generalised-eigenvalues), write
/// $\mathbf S_w = \mathbf R^\top \mathbf R$ and $\boldsymbol u = \mathbf R\boldsymbol w$. Then
/// $\mathbf R^{-\top} \mathbf S_b \mathbf R^{-1} \boldsymbol u = \lambda \boldsymbol u$, where $\mathbf R^{-\top}$ is the
/// inverse of $\mathbf R^\top$. This new matrix is symmetric.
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
/// By (3.43), every $\mathbf S_b \boldsymbol w$ is a combination of the $N$ vectors
/// $\boldsymbol\mu_i - \boldsymbol\mu$, because each $(\boldsymbol\mu_i - \boldsymbol\mu)^\top \boldsymbol w$ is a number.
/// Now $\sum_i m_i \boldsymbol\mu_i$ and $m \boldsymbol\mu$ are both the sum of all samples, so
/// $\sum_i m_i (\boldsymbol\mu_i - \boldsymbol\mu) = \boldsymbol 0$. Any one of the $N$ vectors is therefore a combination of
/// the others. So $\mathbf S_b$ has [rank](primer.md#inverses) at most $N - 1$: two means lie on a line, and three in
/// a plane. If $\lambda_j \ne 0$, then $\boldsymbol w_j = \mathbf S_w^{-1} \mathbf S_b \boldsymbol w_j / \lambda_j$, which is
/// $\mathbf S_w^{-1}$ times a combination of those $N - 1$ vectors. So at most $N - 1$ such eigenvectors are independent,
/// and the other eigenvalues are zero. An eigenvector with $\lambda = 0$ is useless. All the class means
/// have the same projection on it, because
/// $\boldsymbol w^\top \mathbf S_b \boldsymbol w = \sum_i m_i \big(\boldsymbol w^\top (\boldsymbol\mu_i - \boldsymbol\mu)\big)^2$
/// is zero. So we replace $\boldsymbol x$, with $d$ features, by $\mathbf W^\top \boldsymbol x$, with only
/// $d' \le N - 1$. Because this uses the labels, it is called *supervised* dimension reduction. Its classic uses are
/// face recognition and text classification, which have thousands of features and far fewer classes. Any later method then has less
/// to compute, and we can draw the result.
///
/// @output fewer-dimensions
///
/// @figure iris
///
/// @figure wine
///
/// @figure digits
///
/// ### Optional: two classes again (选读：二分类是特例) {#two-of-many}
///
/// **For two classes (3.43) is not (3.34).** Write $\boldsymbol a = \boldsymbol\mu_0 - \boldsymbol\mu_1$, so
/// that (3.34) is $\boldsymbol a \boldsymbol a^\top$.
///
/// @steps $\boldsymbol\mu = \frac{m_0 \boldsymbol\mu_0 + m_1 \boldsymbol\mu_1}{m}$
///     the mean of all $m = m_0 + m_1$ samples
/// $\boldsymbol\mu_0 - \boldsymbol\mu = \frac{m_1}{m}\,\boldsymbol a$
///     subtract it from $\boldsymbol\mu_0$
/// $\boldsymbol\mu_1 - \boldsymbol\mu = -\frac{m_0}{m}\,\boldsymbol a$
///     and from $\boldsymbol\mu_1$
/// $\mathbf S_b = \frac{m_0 m_1^2 + m_1 m_0^2}{m^2}\,\boldsymbol a \boldsymbol a^\top$
///     put both into (3.43)
/// $= \frac{m_0 m_1}{m}\,\boldsymbol a \boldsymbol a^\top$
///     the numerator is $m_0 m_1 m$
///
/// The factor leaves the best direction alone and changes the value of $J$. Only this $\mathbf S_b$ satisfies
/// (3.40).
///
/// The split also ties LDA to [section 3.2](3.2.md). Fit least squares to the labels $y \in \{0, 1\}$, with
/// the centred rows $\mathbf D$ as its $\mathbf X$. By (3.11) its weights $\boldsymbol v$ solve
/// $\mathbf D^\top \mathbf D \boldsymbol v = \mathbf D^\top \boldsymbol y$, which is
/// $\mathbf S_t \boldsymbol v = \sum_k (\boldsymbol x_k - \boldsymbol\mu)\,y_k = m_1 (\boldsymbol\mu_1 - \boldsymbol\mu)$,
/// since only class 1 counts in the sum. The right side is a multiple of
/// $\boldsymbol\mu_0 - \boldsymbol\mu_1$, and so is $\mathbf S_b \boldsymbol v$ by (3.38). Hence so is
/// $\mathbf S_w \boldsymbol v = \mathbf S_t \boldsymbol v - \mathbf S_b \boldsymbol v$: the weights
/// $\boldsymbol v$ are a multiple of (3.39).
///
/// @output two-of-many
///
/// ### Optional: (3.45) does not maximise (3.44) as printed (选读：迹比问题) {#trace-ratio}
///
/// In (3.36) the constraint cost nothing, because $J$ ignores the length of $\boldsymbol w$. With two columns
/// it does cost something. Scale the eigenvectors so that
/// $\boldsymbol w_j^\top \mathbf S_w \boldsymbol w_j = s_j$. By (3.45),
/// $\boldsymbol w_j^\top \mathbf S_b \boldsymbol w_j = \lambda_j s_j$, and so (3.44) is
///
/// $$\frac{\operatorname{tr}(\mathbf W^\top \mathbf S_b \mathbf W)}{\operatorname{tr}(\mathbf W^\top \mathbf S_w \mathbf W)} = \frac{s_1 \lambda_1 + s_2 \lambda_2}{s_1 + s_2},$$
///
/// a weighted mean, which depends on the lengths. On iris $\lambda_1 = 32.1919$ and $\lambda_2 = 0.2854$. The
/// constraint makes (3.44) equal to 16.2387, and unit vectors make it 15.0605. With no constraint at all, the
/// best $\mathbf W$ repeats $\boldsymbol w_1$ in both columns and reaches $\lambda_1$, which is useless.
///
/// The natural way to forbid that is $\mathbf W^\top \mathbf W = \mathbf I$, and it has a different answer.
/// Let $\rho$ be the ratio of the $\mathbf W$ in hand, so that
/// $\operatorname{tr} \mathbf W^\top (\mathbf S_b - \rho \mathbf S_w) \mathbf W = 0$. Among orthonormal
/// matrices this trace is [largest](primer.md#generalised-eigenvalues) for the top eigenvectors $\mathbf V$
/// of $\mathbf S_b - \rho \mathbf S_w$. If it is positive there, dividing by
/// $\operatorname{tr} \mathbf V^\top \mathbf S_w \mathbf V$ shows that $\mathbf V$ has a ratio above $\rho$,
/// and we repeat from $\mathbf V$. If it is zero, no orthonormal matrix has a ratio above $\rho$, and we have
/// the global maximum.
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
