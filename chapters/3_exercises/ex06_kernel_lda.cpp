#include <melon/exercises/ex06_kernel_lda.hpp>

#include <numbers>

namespace melon::exercises {

/// ## Exercise 3.6: LDA with a curved boundary (核线性判别分析) {#exercise-3.6}
///
/// *LDA does well only where a hyperplane can part the classes. Change it so that it also copes
/// where none can.*
///
/// Take one class in a ring around another. Their means all but coincide, so (3.39) has nothing to
/// work with.
Dataset two_rings(arma::uword each, Random& random) {
    const arma::uvec outer = arma::regspace<arma::uvec>(0, (2 * each) - 1) >= each;
    const arma::vec radius = 1 + arma::conv_to<arma::vec>::from(outer);
    const arma::vec angle = 2 * std::numbers::pi * random.uniform(2 * each, 1);
    const arma::mat noise = 0.2 * random.normal(2 * each, 2);
    return {.design = arma::join_rows(radius % arma::cos(angle), radius % arma::sin(angle)) + noise,
            .classes = {"0", "1"},
            .labels = outer};
}

/// As in [section 3.1](3.1.md), map each sample to new features $\boldsymbol\phi(\boldsymbol x)$, and do LDA
/// on those. With $x_1^2$ and $x_2^2$ among them, a circle is a hyperplane. A rich $\boldsymbol\phi$ has very
/// many features, but we shall need only their inner products, the **kernel** (核函数)
/// $\kappa(\boldsymbol x, \boldsymbol z) = \boldsymbol\phi(\boldsymbol x)^\top \boldsymbol\phi(\boldsymbol z)$.
/// Multiplying out $(1 + \boldsymbol x^\top \boldsymbol z)^p$ shows that it is the kernel of all monomials up
/// to degree $p$, each with a constant factor. With one feature and $p = 2$, for example, $1 + 2xz + x^2 z^2$
/// is the inner product for $\boldsymbol\phi(x) = (1;\ \sqrt2\,x;\ x^2)$.
Kernel polynomial_kernel(double degree) {
    return [degree](const arma::mat& A, const arma::mat& B) -> arma::mat {
        return arma::pow(1 + A * B.t(), degree);
    };
}

/// The Gaussian kernel $e^{-\lVert \boldsymbol x - \boldsymbol z \rVert^2 / 2\sigma^2}$ is
/// $e^{\boldsymbol x^\top \boldsymbol z / \sigma^2}$ times a factor in $\boldsymbol x$ and one in
/// $\boldsymbol z$. By the exponential series, its $\boldsymbol\phi$ has monomials of every degree.
Kernel gaussian_kernel(double width) {
    return [width](const arma::mat& A, const arma::mat& B) -> arma::mat {
        arma::mat squared(A.n_rows, B.n_rows);
        for (arma::uword j = 0; j < B.n_rows; ++j) {
            squared.col(j) = arma::sum(arma::square(A.each_row() - B.row(j)), 1);
        }
        return arma::exp(-squared / (2 * width * width));
    };
}

/// Split $\boldsymbol w$ into a combination of the training samples' $\boldsymbol\phi(\boldsymbol x_j)$ and a
/// part at right angles to all of them. The second part changes no training sample's projection, so it does
/// not change (3.32), and we may drop it. Then
///
/// $$\boldsymbol w = \sum_{j=1}^m \alpha_j \boldsymbol\phi(\boldsymbol x_j), \qquad
/// \boldsymbol w^\top \boldsymbol\phi(\boldsymbol x) = \sum_{j=1}^m \alpha_j \kappa(\boldsymbol x_j, \boldsymbol x) = \boldsymbol\alpha^\top \boldsymbol k(\boldsymbol x),$$
///
/// where $\boldsymbol k(\boldsymbol x)$ lists the $m$ kernel values of $\boldsymbol x$. So projecting
/// $\boldsymbol\phi(\boldsymbol x)$ on $\boldsymbol w$ is projecting $\boldsymbol k(\boldsymbol x)$ on
/// $\boldsymbol\alpha$, and (3.32) is made of projections alone. With $\bar{\boldsymbol k}_i$ the mean of
/// $\boldsymbol k(\boldsymbol x)$ over class $i$, it becomes
///
/// $$J(\boldsymbol\alpha) = \frac{\big(\boldsymbol\alpha^\top (\bar{\boldsymbol k}_0 - \bar{\boldsymbol k}_1)\big)^2}{\boldsymbol\alpha^\top \mathbf S \boldsymbol\alpha},
/// \qquad \mathbf S = \sum_i \sum_{\boldsymbol x \in X_i} \big(\boldsymbol k(\boldsymbol x) - \bar{\boldsymbol k}_i\big)\big(\boldsymbol k(\boldsymbol x) - \bar{\boldsymbol k}_i\big)^\top.$$
///
/// **Kernel LDA is plain LDA on the rows of the kernel matrix**, with $\mathbf S$ as its $\mathbf S_w$. That
/// table has $m$ rows and $m$ columns. Each class's deviations sum to zero, so $\mathbf S$ has rank at most
/// $m - 2$, and is singular. A rich kernel can then fit any labels with an $\boldsymbol\alpha$ that has no
/// scatter at all. A ridge $L$ gives every $\boldsymbol\alpha$ some scatter, which rules this out, and
/// (3.39) gives $\boldsymbol\alpha = (\mathbf S + L\mathbf I)^{-1} (\bar{\boldsymbol k}_0 - \bar{\boldsymbol k}_1)$.
KernelDiscriminant kernel_lda(const Dataset& data, const Kernel& kernel, double ridge) {
    const arma::mat X = data.design.matrix();
    return {kernel, X, lda::fit(kernel(X, X), data.labels, {.ridge = ridge})};
}

/// The price is that a prediction needs all the training samples, and the fit an $m \times m$ matrix.
Prediction KernelDiscriminant::predict(const Design& design) const {
    return fit.predict(kernel(design.matrix(), X));
}

/// @output kernels-on-two-rings
///
/// @figure kernel-lda

} // namespace melon::exercises
