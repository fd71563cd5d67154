#include <melon/linear_discriminant_analysis/bayes.hpp>
#include <melon/linear_discriminant_analysis/many_classes.hpp>

#include <cmath>
#include <numbers>

namespace melon::lda {

/// ## Optional: LDA as a Bayes classifier (选读：贝叶斯最优分类) {#bayes}
///
/// So far nothing was assumed about the data. Now suppose that class $i$ has the prior probability (先验概率)
/// $\pi_i$, and is [Gaussian](3.3.md#gaussian-classes) with mean $\boldsymbol\mu_i$ and a covariance
/// $\boldsymbol\Sigma$ that all classes share. We estimate $\pi_i$ by $m_i/m$, $\boldsymbol\mu_i$ by the
/// class mean, and $\boldsymbol\Sigma$ by $\mathbf S_w/(m - N)$. The divisor is not $m$ because each class's
/// deviations sum to zero, which leaves $m_i - 1$ of them free.
GaussianClasses estimate_gaussians(const arma::mat& X, const arma::uvec& y) {
    const arma::uword N = y.max() + 1;
    GaussianClasses g{.mu = arma::mat(X.n_cols, N),
                      .Sigma = within_scatter(X, y) / static_cast<double>(X.n_rows - N),
                      .priors = arma::vec(N)};
    for (arma::uword i = 0; i < N; ++i) {
        const arma::mat X_i = X.rows(arma::find(y == i));
        g.mu.col(i) = arma::mean(X_i).t();
        g.priors(i) = static_cast<double>(X_i.n_rows) / static_cast<double>(X.n_rows);
    }
    return g;
}

/// With the squared distance
/// $q_i = (\boldsymbol x - \boldsymbol\mu_i)^\top \boldsymbol\Sigma^{-1} (\boldsymbol x - \boldsymbol\mu_i)$,
/// the density of class $i$ and $\boldsymbol x$ together is the prior times the Gaussian density. Under the root, $\pi$ is
/// $3.14\ldots$ and $\det$ is the determinant (行列式). All that matters is that the root is the same for every class.
///
/// $$p(\boldsymbol x, i) = \frac{\pi_i}{\sqrt{\det(2\pi \boldsymbol\Sigma)}}\,e^{-q_i/2}.$$
arma::mat joint_density(const arma::mat& X, const GaussianClasses& g) {
    const arma::mat inverse = arma::inv(g.Sigma);
    const double normaliser = std::sqrt(arma::det(2 * std::numbers::pi * g.Sigma));
    arma::mat p(X.n_rows, g.priors.n_elem);
    for (arma::uword i = 0; i < p.n_cols; ++i) {
        const arma::mat D = X.each_row() - g.mu.col(i).t();
        p.col(i) = g.priors(i) / normaliser * arma::exp(-arma::sum((D * inverse) % D, 1) / 2);
    }
    return p;
}

/// [Bayes' rule](primer.md#probability) gives the posterior probability (后验概率)
/// $p(i \mid \boldsymbol x) = p(\boldsymbol x, i) / \sum_k p(\boldsymbol x, k)$. Answering $i$ is wrong with
/// probability $1 - p(i \mid \boldsymbol x)$, so no classifier errs less often than the one that picks the
/// largest posterior.
arma::mat posterior(const arma::mat& X, const GaussianClasses& g) {
    const arma::mat p = joint_density(X, g);
    return p.each_col() / arma::sum(p, 1);
}

/// Take the logarithm of the ratio of two posteriors. They have the same denominator, so their ratio is
/// $p(\boldsymbol x, 1)/p(\boldsymbol x, 0)$. The squares of $\boldsymbol x$ in $q_0$ and $q_1$
/// cancel, *because the covariance is shared*, and what is left is linear:
///
/// @steps $\ln \frac{p(\boldsymbol x, 1)}{p(\boldsymbol x, 0)} = \ln \frac{\pi_1}{\pi_0} - \frac12 (q_1 - q_0)$
///     the square roots cancel
/// $= \ln \frac{\pi_1}{\pi_0} + (\boldsymbol\mu_1 - \boldsymbol\mu_0)^\top \boldsymbol\Sigma^{-1} \Big(\boldsymbol x - \frac{\boldsymbol\mu_0 + \boldsymbol\mu_1}{2}\Big)$
///     by the steps of [section 3.3](3.3.md#gaussian-classes)
arma::vec bayes_boundary(const GaussianClasses& g) {
    const arma::vec w = arma::solve(g.Sigma, g.mu.col(1) - g.mu.col(0));
    const arma::vec midpoint = (g.mu.col(0) + g.mu.col(1)) / 2;
    const double b = std::log(g.priors(1) / g.priors(0)) - arma::dot(w, midpoint);
    return arma::join_cols(w, arma::vec{b});
}

/// Since $\boldsymbol\Sigma^{-1} = (m - 2)\,\mathbf S_w^{-1}$ and the means have changed places, the weights
/// are $-(m - 2)$ times (3.39). With equal priors the boundary passes through the midpoint of the means,
/// which is the rule of the nearest projected mean. Unequal priors move it towards the rarer class, without
/// turning it. The formula is also (3.22): logistic regression fits the same model, without assuming anything
/// about how $\boldsymbol x$ is distributed.
///
/// @output bayes-classifier
///
/// @figure bayes
///
/// @figure priors
///
/// For $N$ classes, let the square matrix $\mathbf V$ hold all $d$ solutions of (3.45). From
/// $\mathbf V^\top \mathbf S_w \mathbf V = \mathbf I$ follows
/// $\mathbf S_w = \mathbf V^{-\top} \mathbf V^{-1}$, that is, $\mathbf S_w^{-1} = \mathbf V\mathbf V^\top$.
/// So the exponent is $-\frac{m - N}{2} \lVert \mathbf V^\top (\boldsymbol x - \boldsymbol\mu_i) \rVert^2$:
/// plain distance between projections. The columns with $\lambda = 0$ add the same to every class, and may
/// go. So the reduction to $N - 1$ dimensions loses nothing that this classifier uses.

} // namespace melon::lda
