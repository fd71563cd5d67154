#include <melon/logistic_regression/sigmoid.hpp>

#include <cmath>

namespace melon::logistic_regression {

/// # 3.3 Logistic regression (对数几率回归)
///
/// Despite its name, logistic regression classifies. The label $y$ is 0 or 1, a bad melon or a good one,
/// whereas a linear model gives a **score** $z = \boldsymbol w^\top \boldsymbol x + b$ that can be any real
/// number. As in (3.15), we pass the score through a function whose values lie between 0 and 1.
///
/// ## From a score to a class (从线性回归到分类)
///
/// The obvious choice is the **unit step** (单位阶跃函数). A positive score means class 1, a negative
/// score class 0, and zero is undecided:
///
/// $$y = \begin{cases} 0, & z < 0,
/// \\ 0.5, & z = 0,
/// \\ 1, & z > 0. \end{cases} \tag{3.16}$$
double unit_step(double z) {
    if (z == 0) {
        return 0.5;
    }
    return z < 0 ? 0 : 1;
}

/// It can classify, but it cannot be learnt by calculus. Its slope is zero everywhere except at the jump, so a
/// small change of $\boldsymbol w$ never tells us whether the model has improved. And it has no inverse, which
/// (3.15) needs. We want a smooth, rising function in its place, and take the **logistic function** (对数几率函数),
/// the best known of the S-shaped or **sigmoid** curves:
///
/// $$y = \sigma(z) = \frac{1}{1 + e^{-z}}. \tag{3.17}$$
double sigmoid(double z) {
    return 1 / (1 + std::exp(-z));
}

/// As $z$ grows, $e^{-z}$ shrinks towards 0 and $y$ nears 1. As $z$ falls, $e^{-z}$ grows without limit and
/// $y$ nears 0. At $z = 0$ it is $\frac12$. Since $e^{-z}$ is never zero and never infinite, $y$ is never
/// exactly 0 or 1. Its range is the *open* interval (开区间) $(0, 1)$, not $[0, 1]$: the model is never quite
/// certain.
///
/// @figure sigmoid
///
/// Two facts will be used many times, a symmetry and the slope:
///
/// @steps $1 - \sigma(z)$
/// $= \frac{1 + e^{-z}}{1 + e^{-z}} - \frac{1}{1 + e^{-z}}$
///     by (3.17), on a common denominator
/// $= \frac{e^{-z}}{1 + e^{-z}}$
///     subtract the numerators
/// $= \frac{1}{e^{z} + 1}$
///     multiply the numerator and the denominator by $e^z$, and use $e^{-z} e^z = 1$
/// $= \sigma(-z)$
///     by (3.17)
/// $\frac{\mathrm d}{\mathrm d z} \sigma(z) = -\frac{1}{(1 + e^{-z})^2} \cdot \frac{\mathrm d}{\mathrm d z} (1 + e^{-z})$
///     now the slope, by the [chain rule](primer.md#chain-rule): $1/u$ has the derivative $-u'/u^2$
/// $= \frac{e^{-z}}{(1 + e^{-z})^2}$
///     $e^{-z}$ has the derivative $-e^{-z}$, by the chain rule again. The two minus signs cancel
/// $= \frac{1}{1 + e^{-z}} \cdot \frac{e^{-z}}{1 + e^{-z}}$
///     split the fraction
/// $= \sigma(z)\big(1 - \sigma(z)\big)$
///     the second factor is $1 - \sigma(z)$, as above
///
/// Taking $\sigma$ for the $g^{-1}$ of (3.15) gives the model:
///
/// $$y = \frac{1}{1 + e^{-(\boldsymbol w^\top \boldsymbol x + b)}}. \tag{3.18}$$
double output(const arma::vec& x, const arma::vec& w, double b) {
    return 1 / (1 + std::exp(-(arma::dot(w, x) + b)));
}

/// @figure weight
///
/// ## Odds and log odds (几率与对数几率)
///
/// Which part of this model is linear? Solve (3.18) for the score $z$:
///
/// @steps $y = \frac{1}{1 + e^{-z}}$   by (3.18)
/// $\frac1y = 1 + e^{-z}$              take the reciprocal of both sides
/// $\frac{1 - y}{y} = e^{-z}$          subtract 1, which is $y/y$
/// $\frac{y}{1 - y} = e^{z}$           take the reciprocals again: $1/e^{-z} = e^z$
///
/// Take the [logarithm](primer.md#logarithms), which undoes the exponential, and write out $z$:
///
/// $$\ln \frac{y}{1 - y} = \boldsymbol w^\top \boldsymbol x + b. \tag{3.19}$$
double score_for(double y) {
    return std::log(y / (1 - y));
}

/// Read $y$ as the chance of class 1, and so $1 - y$ as the chance of class 0. Their ratio is the
/// **odds** (几率). At $y = 0.8$ they are $0.8/0.2 = 4$: class 1 is four times as likely as class 0. In general
/// the odds are
///
/// $$\frac{y}{1 - y} \tag{3.20}$$
double odds(double y) {
    return y / (1 - y);
}

/// The odds run from 0 to $\infty$, and are not symmetric: swapping the classes turns 4 into $\frac14$. Their
/// logarithm, the **log odds** or **logit** (对数几率), can be any real number, and swapping the classes only
/// changes its sign.
///
/// $$\ln \frac{y}{1 - y} \tag{3.21}$$
double log_odds(double y) {
    return std::log(odds(y));
}

/// So logistic regression is a linear model *of the log odds*, which explains its Chinese name and tells what
/// a weight means: raising $x_j$ by 1 adds $w_j$ to the log odds, so it multiplies the odds by $e^{w_j}$. The
/// boundary between the classes, where the odds are 1, is the plane
/// $\boldsymbol w^\top \boldsymbol x + b = 0$.
///
/// @output probability
///
/// @figure odds

} // namespace melon::logistic_regression
