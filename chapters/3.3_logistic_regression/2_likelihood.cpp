#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/sigmoid.hpp>

namespace melon::logistic_regression {

/// ## The output as a probability (后验概率)
///
/// As in [section 3.2](3.2.md), we append $b$ to the weights. That vector was $\hat{\boldsymbol w}$, but the
/// book now calls it $\boldsymbol\beta$. So let $\boldsymbol\beta = (\boldsymbol w; b)$ and
/// $\hat{\boldsymbol x} = (\boldsymbol x; 1)$, so that
/// $\boldsymbol w^\top \boldsymbol x + b = \boldsymbol\beta^\top \hat{\boldsymbol x}$, and let the
/// $\hat{\boldsymbol x}_i^\top$ be the rows of $\mathbf X$. We now *declare* the output to be the **posterior
/// probability** (后验概率) of class 1, written $p(y = 1 \mid \boldsymbol x)$: the
/// [probability](primer.md#probability) of class 1 among samples with the attributes $\boldsymbol x$. From here
/// on, $y$ is the label, 0 or 1, and no longer the output. Then (3.19) reads
///
/// $$\ln \frac{p(y = 1 \mid \boldsymbol x)}{p(y = 0 \mid \boldsymbol x)} = \boldsymbol w^\top \boldsymbol x + b. \tag{3.22}$$
arma::vec posterior_log_odds(const arma::mat& X, const arma::vec& beta) {
    return X * beta;
}

/// Write $p$ for the probability of class 1, so that class 0 has $1 - p$, and $z$ for the score. Solve for
/// $p$:
///
/// @steps $\ln \frac{p}{1 - p} = z$   by (3.22)
/// $\frac{p}{1 - p} = e^z$            the [exponential](primer.md#logarithms) undoes the logarithm
/// $p = (1 - p)\,e^z$                 multiply both sides by $1 - p$
/// $p = e^z - p\,e^z$                 multiply out
/// $p + p\,e^z = e^z$                 move the terms with $p$ to the left
/// $p\,(1 + e^z) = e^z$               take out $p$
///
/// Divide by the bracket, and write out $z$:
///
/// $$p(y = 1 \mid \boldsymbol x) = \frac{e^{\boldsymbol w^\top \boldsymbol x + b}}{1 + e^{\boldsymbol w^\top \boldsymbol x + b}}. \tag{3.23}$$
arma::vec p1(const arma::mat& X, const arma::vec& beta) {
    const arma::vec z = posterior_log_odds(X, beta);
    return arma::exp(z) / (1 + arma::exp(z));
}

/// That is $\sigma(z)$ of (3.17), with its numerator and denominator multiplied by $e^z$. Class 0 has the rest of the
/// probability:
///
/// @steps $1 - p = 1 - \frac{e^z}{1 + e^z}$   by (3.23)
/// $= \frac{1 + e^z - e^z}{1 + e^z}$          use a common denominator
///
/// The two $e^z$ cancel:
///
/// $$p(y = 0 \mid \boldsymbol x) = \frac{1}{1 + e^{\boldsymbol w^\top \boldsymbol x + b}}. \tag{3.24}$$
arma::vec p0(const arma::mat& X, const arma::vec& beta) {
    const arma::vec z = posterior_log_odds(X, beta);
    return 1 / (1 + arma::exp(z));
}

/// (3.22) is an *assumption* about the data, and it may be false. [An optional part](#gaussian-classes) at
/// the end of this page shows one case in which it is exactly true.
///
/// ## Maximum likelihood (极大似然法)
///
/// Which $\boldsymbol\beta$ is best? [Maximum likelihood](primer.md#maximum-likelihood) answers: the one
/// under which the labels that we saw are most probable. For one sample that probability is (3.23) if
/// $y_i = 1$ and (3.24) if $y_i = 0$. We write them $p_1(\hat{\boldsymbol x}_i; \boldsymbol\beta)$ and
/// $p_0(\hat{\boldsymbol x}_i; \boldsymbol\beta)$ to show what they depend on. Here the semicolon does not
/// stack: it separates the data from the model's parameters. One formula covers both labels, because its second
/// term is zero if $y_i = 1$, and its first is zero if $y_i = 0$:
///
/// $$p(y_i \mid \boldsymbol x_i; \boldsymbol w, b) = y_i\, p_1(\hat{\boldsymbol x}_i; \boldsymbol\beta) + (1 - y_i)\, p_0(\hat{\boldsymbol x}_i; \boldsymbol\beta). \tag{3.26}$$
arma::vec p_of_label(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    return y % p1(X, beta) + (1 - y) % p0(X, beta);
}

/// Write $p_i$ for $p_1(\hat{\boldsymbol x}_i; \boldsymbol\beta)$. Many texts give the same probability as a
/// product, $p_i^{y_i} (1 - p_i)^{1 - y_i}$. Any number to the power 0 is 1, so this is $p_i$ for
/// $y_i = 1$, and $1 - p_i$ for $y_i = 0$.
///
/// The samples are [independent](primer.md#probability), so their probabilities multiply. The probability of
/// all the labels is the **likelihood** (似然):
///
/// $$L = \prod_{i=1}^m p_i^{y_i} (1 - p_i)^{1 - y_i}.$$
///
/// If three samples have the labels 1, 0 and 1, and the model gives them 0.8, 0.3 and 0.5 as their $p_i$, then
/// the second has the factor $1 - 0.3 = 0.7$, and $L = 0.8 \cdot 0.7 \cdot 0.5 = 0.28$.
double likelihood(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    return arma::prod(p_of_label(X, y, beta));
}

/// Every factor is below 1. With one or two thousand of them the product is too small for a computer to store,
/// and becomes 0. It **underflows** (下溢): all models then look equally bad. The logarithm turns the product
/// into a sum, which stays in range and is easier to differentiate. As it is increasing, it does not move the
/// maximum. This is the **log-likelihood** (对数似然), which the book states before (3.26):
///
/// $$\ell(\boldsymbol w, b) = \sum_{i=1}^m \ln p(y_i \mid \boldsymbol x_i; \boldsymbol w, b). \tag{3.25}$$
double log_likelihood(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    return arma::accu(arma::log(p_of_label(X, y, beta)));
}

/// @figure underflow
///
/// ### The loss (损失函数)
///
/// To compute with (3.25), we need it in terms of $\boldsymbol\beta$. It is $\ln L$, so start from the product:
///
/// @steps $\ln L = \ln \prod_i p_i^{y_i} (1 - p_i)^{1 - y_i}$
/// $= \sum_i \ln\big(p_i^{y_i} (1 - p_i)^{1 - y_i}\big)$
///     the [logarithm](primer.md#logarithms) of a product is a sum
/// $= \sum_i \big(\ln p_i^{y_i} + \ln (1 - p_i)^{1 - y_i}\big)$
///     the same rule, for the two factors
/// $= \sum_i \big(y_i \ln p_i + (1 - y_i) \ln(1 - p_i)\big)$
///     an exponent comes down as a factor
///
/// Write $z_i = \boldsymbol\beta^\top \hat{\boldsymbol x}_i$ for the score of sample $i$. Take the two terms
/// in the bracket in turn:
///
/// @steps $y_i \ln p_i$
/// $= y_i \ln \frac{e^{z_i}}{1 + e^{z_i}}$            by (3.23)
/// $= y_i \big(\ln e^{z_i} - \ln(1 + e^{z_i})\big)$   the [logarithm](primer.md#logarithms) of a quotient is
///                                                    a difference
/// $= y_i \big(z_i - \ln(1 + e^{z_i})\big)$           $\ln$ undoes the exponential
/// $= y_i z_i - y_i \ln(1 + e^{z_i})$                 multiply out
/// $(1 - y_i) \ln(1 - p_i) = (1 - y_i) \ln \frac{1}{1 + e^{z_i}}$
///     now the second term, by (3.24)
/// $= (1 - y_i) \big(\ln 1 - \ln(1 + e^{z_i})\big)$   the logarithm of a quotient is a difference
/// $= -(1 - y_i) \ln(1 + e^{z_i})$                    $\ln 1 = 0$
/// $= -\ln(1 + e^{z_i}) + y_i \ln(1 + e^{z_i})$       multiply out
/// $\ln L = \sum_i \big(y_i z_i - y_i \ln(1 + e^{z_i}) - \ln(1 + e^{z_i}) + y_i \ln(1 + e^{z_i})\big)$
///     add the two terms
/// $= \sum_i \big(y_i z_i - \ln(1 + e^{z_i})\big)$
///     the two terms $y_i \ln(1 + e^{z_i})$ cancel
/// $= \sum_i \big(y_i \boldsymbol\beta^\top \hat{\boldsymbol x}_i - \ln(1 + e^{\boldsymbol\beta^\top \hat{\boldsymbol x}_i})\big)$
///     write out $z_i$
///
/// Optimisers are usually written to find a minimum, so we **change the sign**. The result is called the
/// **loss**. The book keeps the letter $\ell$, which confuses many readers: (3.25) is negative and is
/// maximised, and (3.27) is *minus* (3.25), positive and minimised. It is also called the cross-entropy (交叉熵).
///
/// $$\ell(\boldsymbol\beta) = \sum_{i=1}^m \Big(-y_i\, \boldsymbol\beta^\top \hat{\boldsymbol x}_i + \ln \big(1 + e^{\boldsymbol\beta^\top \hat{\boldsymbol x}_i}\big)\Big). \tag{3.27}$$
double loss(const arma::mat& X, const arma::vec& y, const arma::vec& beta) {
    const arma::vec z = X * beta;
    return arma::accu(-y % z + arma::log(1 + arma::exp(z)));
}

/// The book reaches it from the sum (3.26), and not from the product:
///
/// @steps $\ln p(y_i \mid \boldsymbol x_i; \boldsymbol w, b)$
/// $= \ln \frac{y_i e^{z_i} + 1 - y_i}{1 + e^{z_i}}$   put (3.23) and (3.24) into (3.26). They share a
///                                                     denominator
/// $= \ln(y_i e^{z_i} + 1 - y_i) - \ln(1 + e^{z_i})$   the logarithm of a quotient is a difference
/// $= y_i z_i - \ln(1 + e^{z_i})$                      the first logarithm is $\ln e^{z_i} = z_i$ if $y_i = 1$,
///                                                     and $\ln 1 = 0$ if $y_i = 0$. Both equal $y_i z_i$
///
/// @output loss
///
/// @figure loss

} // namespace melon::logistic_regression
