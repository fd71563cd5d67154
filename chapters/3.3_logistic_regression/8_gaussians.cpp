#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/sigmoid.hpp>

namespace melon::logistic_regression {

/// ## Optional: when the model is exactly right (选读：高斯分布下的后验概率) {#gaussian-classes}
///
/// The assumption (3.22) is exactly true in one important case. Let class $k$ have the share $\pi_k$ of all
/// samples, and be **Gaussian** (高斯分布): a bell-shaped cloud about its mean $\boldsymbol\mu_k$. Let both
/// clouds have the same shape, given by a symmetric covariance matrix $\boldsymbol\Sigma$. The density of
/// class $k$ is then a constant times $e^{-q_k/2}$, where $q_k$ is a squared distance from its mean:
/// $q_k = (\boldsymbol x - \boldsymbol\mu_k)^\top \boldsymbol\Sigma^{-1} (\boldsymbol x - \boldsymbol\mu_k)$.
/// Write $\boldsymbol w = \boldsymbol\Sigma^{-1} (\boldsymbol\mu_1 - \boldsymbol\mu_0)$. The log odds are
///
/// @steps $\ln \frac{p(y = 1 \mid \boldsymbol x)}{p(y = 0 \mid \boldsymbol x)} = \ln \frac{\pi_1 e^{-q_1/2}}{\pi_0 e^{-q_0/2}}$
///     [Bayes' rule](primer.md#probability), above and below. $p(\boldsymbol x)$ and the constant cancel
/// $= \ln \frac{\pi_1}{\pi_0} - \frac12 (q_1 - q_0)$
///     the rules of [logarithms](primer.md#logarithms)
/// $= \ln \frac{\pi_1}{\pi_0} + \boldsymbol w^\top \boldsymbol x - \frac12 (\boldsymbol\mu_1^\top \boldsymbol\Sigma^{-1} \boldsymbol\mu_1 - \boldsymbol\mu_0^\top \boldsymbol\Sigma^{-1} \boldsymbol\mu_0)$
///     multiply out the $q_k$. Their terms $\boldsymbol x^\top \boldsymbol\Sigma^{-1} \boldsymbol x$ cancel
/// $= \ln \frac{\pi_1}{\pi_0} + \boldsymbol w^\top \boldsymbol x - \frac12 \boldsymbol w^\top (\boldsymbol\mu_0 + \boldsymbol\mu_1)$
///     like $a^2 - b^2 = (a - b)(a + b)$, the bracket is
///     $(\boldsymbol\mu_1 - \boldsymbol\mu_0)^\top \boldsymbol\Sigma^{-1} (\boldsymbol\mu_1 + \boldsymbol\mu_0)$
///
/// That is (3.22), with the two terms that have no $\boldsymbol x$ as its $b$.
arma::vec beta_of_gaussians(const arma::vec& mu0, const arma::vec& mu1, const arma::mat& Sigma,
                            double prior1) {
    const arma::vec w = arma::solve(Sigma, mu1 - mu0);
    const double b = log_odds(prior1) - (arma::dot(w, mu0 + mu1) / 2);
    return arma::join_cols(w, arma::vec{b});
}

/// [Section 3.4](3.4.md) meets this $\boldsymbol w$ again. Logistic regression assumes less: only the
/// conclusion, and nothing about how $\boldsymbol x$ is distributed.
///
/// @figure posterior

} // namespace melon::logistic_regression
