#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/sigmoid.hpp>

namespace melon::logistic_regression {

/// ## The output as a probability (后验概率)
///
/// As in [section 3.2](3.2.md), let $\beta = (w; b)$ and $\hat x = (x; 1)$, so that
/// $w^\top x + b = \beta^\top \hat x$, and let the $\hat x_i^\top$ be the rows of $X$. We now *declare*
/// the output to be the **posterior probability** (后验概率) of class 1. Then (3.19) reads
///
/// $$\ln \frac{p(y = 1 \mid x)}{p(y = 0 \mid x)} = w^\top x + b. \tag{3.22}$$
arma::vec posterior_log_odds(const arma::mat& X, const arma::vec& beta) {
    return X * beta;
}

/// Call the two probabilities $p_1$ and $p_0 = 1 - p_1$, and the score $z$. Exponentiating gives
/// $p_1 = (1 - p_1)\, e^z$. Collecting $p_1$ on the left gives $p_1 (1 + e^z) = e^z$, so
///
/// $$p(y = 1 \mid x) = \frac{e^{w^\top x + b}}{1 + e^{w^\top x + b}}. \tag{3.23}$$
arma::vec p1(const arma::mat& X, const arma::vec& beta) {
    const arma::vec z = posterior_log_odds(X, beta);
    return arma::exp(z) / (1 + arma::exp(z));
}

/// That is $\sigma(z)$, multiplied above and below by $e^z$. What it leaves of 1 is
///
/// $$p(y = 0 \mid x) = \frac{1}{1 + e^{w^\top x + b}}. \tag{3.24}$$
arma::vec p0(const arma::mat& X, const arma::vec& beta) {
    const arma::vec z = posterior_log_odds(X, beta);
    return 1 / (1 + arma::exp(z));
}

/// A number between 0 and 1 is not thereby a probability. (3.22) is an *assumption* about the data,
/// and it may be false. It is exactly true in one important case. Let class $k$ have the share
/// $\pi_k$ of all samples, and be normal with mean $\mu_k$ and a covariance $\Sigma$ that both
/// classes have. Its density $f_k(x)$ is then a constant times
/// $\exp\big(-\frac12 (x - \mu_k)^\top \Sigma^{-1} (x - \mu_k)\big)$. By Bayes' rule
/// $p_1 / p_0 = \pi_1 f_1(x) / \big(\pi_0 f_0(x)\big)$. The constants cancel, and so do the two terms
/// $x^\top \Sigma^{-1} x$ when the exponents are multiplied out. What is left ends in a difference of
/// two squares, which factors because $\Sigma$ is symmetric:
///
/// $$\begin{aligned} \ln \frac{p_1}{p_0} &= \ln \frac{\pi_1}{\pi_0} + (\mu_1 - \mu_0)^\top \Sigma^{-1} x -
/// \tfrac12 \big(\mu_1^\top \Sigma^{-1} \mu_1 - \mu_0^\top \Sigma^{-1} \mu_0\big)
/// \\ &= \ln \frac{\pi_1}{\pi_0} + w^\top \Big(x - \frac{\mu_0 + \mu_1}{2}\Big),
/// \qquad w = \Sigma^{-1} (\mu_1 - \mu_0). \end{aligned}$$
arma::vec beta_of_gaussians(const arma::vec& mu0, const arma::vec& mu1, const arma::mat& Sigma,
                            double prior1) {
    const arma::vec w = arma::solve(Sigma, mu1 - mu0);
    const double b = log_odds(prior1) - (arma::dot(w, mu0 + mu1) / 2);
    return arma::join_cols(w, arma::vec{b});
}

/// [Section 3.4](3.4.md) meets this $w$ again. Logistic regression assumes less: only the conclusion,
/// and nothing about how $x$ is distributed.
///
/// @figure posterior
///
/// ## Maximum likelihood (极大似然法)
///
/// Which $\beta$ is best? [Maximum likelihood](primer.md#maximum-likelihood) answers: the one under
/// which the labels that we saw are most probable. For one sample that probability is $p_1$ if
/// $y_i = 1$ and $p_0$ if $y_i = 0$. We write them $p_1(\hat x_i; \beta)$ and $p_0(\hat x_i; \beta)$
/// to show what they depend on. The label itself can do the choosing, since it makes one term vanish:
///
/// $$p(y_i \mid x_i; w, b) = y_i\, p_1(\hat x_i; \beta) + (1 - y_i)\, p_0(\hat x_i; \beta). \tag{3.26}$$
arma::vec p_of_label(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    return y % p1(X, beta) + (1 - y) % p0(X, beta);
}

/// Other books write the product $p_1^{y_i} p_0^{1 - y_i}$. It is the same number: $p_1^1 p_0^0 = p_1$
/// when $y_i = 1$, and $p_1^0 p_0^1 = p_0$ when $y_i = 0$, and $y_i$ takes no other value.
///
/// The samples are independent, so the probability of all the labels, the **likelihood** (似然), is
/// $L = \prod_i p(y_i \mid x_i; w, b)$.
double likelihood(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    return arma::prod(p_of_label(X, y, beta));
}

/// Every factor is below 1. With a thousand or two of them the product falls below the smallest
/// double and **underflows** (下溢): all models then look equally bad. The logarithm turns the product
/// into a sum, which stays in range and is easier to differentiate. As it is increasing, it does not
/// move the maximum. This is the **log-likelihood** (对数似然), which the book states before (3.26):
///
/// $$\ell(w, b) = \sum_{i=1}^m \ln p(y_i \mid x_i; w, b). \tag{3.25}$$
double log_likelihood(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    return arma::accu(arma::log(p_of_label(X, y, beta)));
}

/// @figure underflow
///
/// ### The loss (损失函数)
///
/// Put (3.23) and (3.24) into (3.26). They share a denominator, so with $z_i = \beta^\top \hat x_i$,
///
/// $$\ln p(y_i \mid x_i) = \ln \big(y_i e^{z_i} + 1 - y_i\big) - \ln \big(1 + e^{z_i}\big).$$
///
/// The first logarithm is $\ln e^{z_i} = z_i$ if $y_i = 1$, and $\ln 1 = 0$ if $y_i = 0$. Either way it
/// is $y_i z_i$. The product form leads to the same place:
///
/// $$\begin{aligned} y_i \ln p_1 + (1 - y_i) \ln p_0
/// &= y_i \big(z_i - \ln(1 + e^{z_i})\big) - (1 - y_i) \ln(1 + e^{z_i})
/// \\ &= y_i z_i - \ln(1 + e^{z_i}). \end{aligned}$$
///
/// Optimisers minimise by custom, so we **change the sign**. The book keeps the letter $\ell$, which
/// trips many readers: (3.25) is negative and is maximised, and (3.27) is *minus* (3.25), positive and
/// minimised. It is also called the cross-entropy (交叉熵).
///
/// $$\ell(\beta) = \sum_{i=1}^m \Big(-y_i\, \beta^\top \hat x_i + \ln \big(1 + e^{\beta^\top \hat x_i}\big)\Big). \tag{3.27}$$
double loss(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    const arma::vec z = X * beta;
    return arma::accu(-y % z + arma::log(1 + arma::exp(z)));
}

/// @output loss
///
/// @figure loss

} // namespace melon::logistic_regression
