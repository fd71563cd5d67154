#include <melon/linear_discriminant_analysis/bayes.hpp>
#include <melon/linear_discriminant_analysis/many_classes.hpp>

#include <cmath>
#include <numbers>

namespace melon::lda {

/// ## The Bayes classifier that it equals (贝叶斯最优分类)
///
/// So far nothing was assumed about the data. Now suppose that class $i$ has the prior probability
/// (先验概率) $\pi_i$, and is Gaussian with mean $\mu_i$ and a covariance $\Sigma$ that all classes
/// share. We estimate $\pi_i$ by $m_i/m$, $\mu_i$ by the class mean, and $\Sigma$ by $S_w/(m - N)$.
/// The divisor is not $m$ because each class's deviations sum to zero, which leaves $m_i - 1$ of
/// them free.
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

/// The density of meeting class $i$ at $x$ is the prior times the Gaussian density:
///
/// $$p(x, i) = \frac{\pi_i}{\sqrt{\det(2\pi\Sigma)}}
/// \exp\Big(-\tfrac12 (x - \mu_i)^\top \Sigma^{-1} (x - \mu_i)\Big).$$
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

/// Bayes' rule gives the posterior probability (后验概率) $p(i \mid x) = p(x, i) / \sum_k p(x, k)$.
/// Answering $i$ is wrong with probability $1 - p(i \mid x)$, so no classifier errs less often than
/// the one that picks the largest posterior.
arma::mat posterior(const arma::mat& X, const GaussianClasses& g) {
    const arma::mat p = joint_density(X, g);
    return p.each_col() / arma::sum(p, 1);
}

/// Take the logarithm of the ratio of two posteriors. Each exponent multiplies out to
/// $-\frac12 x^\top \Sigma^{-1} x + \mu_i^\top \Sigma^{-1} x - \frac12 \mu_i^\top \Sigma^{-1} \mu_i$.
/// The first term cancels, *because the covariance is shared*, and what is left is linear. It factors
/// as it did in [section 3.3](3.3.md):
///
/// $$\ln \frac{p(1 \mid x)}{p(0 \mid x)}
/// = (\mu_1 - \mu_0)^\top \Sigma^{-1} \Big(x - \frac{\mu_0 + \mu_1}{2}\Big) + \ln \frac{\pi_1}{\pi_0}.$$
arma::vec bayes_boundary(const GaussianClasses& g) {
    const arma::vec w = arma::solve(g.Sigma, g.mu.col(1) - g.mu.col(0));
    const arma::vec midpoint = (g.mu.col(0) + g.mu.col(1)) / 2;
    const double b = std::log(g.priors(1) / g.priors(0)) - arma::dot(w, midpoint);
    return arma::join_cols(w, arma::vec{b});
}

/// Since $\Sigma^{-1} = (m - 2)\,S_w^{-1}$ and the means have changed places, the weights are
/// $-(m - 2)$ times (3.39). With equal priors the boundary passes through the midpoint of the means,
/// which is the book's rule. Unequal priors move it towards the rarer class, without turning it. The
/// formula is also (3.22): logistic regression fits the same model, without assuming anything about
/// how $x$ is distributed.
///
/// @output bayes-classifier
///
/// @figure bayes
///
/// @figure priors
///
/// For $N$ classes, let the square matrix $V$ hold all $d$ solutions of (3.45). From
/// $V^\top S_w V = I$ follows $S_w = V^{-\top} V^{-1}$, that is, $S_w^{-1} = VV^\top$. So the
/// exponent is $-\frac{m - N}{2} \lVert V^\top (x - \mu_i) \rVert^2$: plain distance between
/// projections. The columns with $\lambda = 0$ add the same to every class, and may go. So the
/// reduction to $N - 1$ dimensions loses nothing that this classifier uses.

} // namespace melon::lda
