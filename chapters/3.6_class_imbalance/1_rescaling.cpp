#include <melon/class_imbalance/rescaling.hpp>

#include <cmath>

namespace melon::class_imbalance {

/// # 3.6 Class imbalance (类别不平衡问题)
///
/// ## The trap: 998 against 2
///
/// So far we have taken for granted that the classes are of about the same size. Often they are
/// not: the faulty part, the fraud and the illness are rare, and they are what we are looking for.
/// Take 998 negative rows and 2 positive ones. The rule "always say negative" is right 99.8% of the
/// time, and is of no use at all.
///
/// Accuracy (精度), the share of all rows decided rightly, hides the failure because it weighs each
/// class by its size. So we score the classes apart. An *alarm* is a row that is called positive.
/// Let there be $m^+$ positive rows (正例) and $m^-$ negative ones (反例), $m$ in all.
///
/// | Measure | What it is | For "always negative" |
/// |---|---|---|
/// | recall (查全率) | the share of the positive rows that are found | 0 |
/// | specificity (特异度) | the share of the negative rows that are left alone | 1 |
/// | precision (查准率) | the share of the alarms that are true | no alarms |
/// | balanced accuracy (平衡精度) | the mean of recall and specificity | ½ |
///
/// Like the book, we speak as if the positive class were the rare one. Nothing below depends on it.
///
/// Logistic regression can arrive at just that useless rule. Here it does, when read in the usual
/// way, (3.46). The last line shows the remedy that we derive next.
///
/// @output trap
///
/// ## Moving the threshold (阈值移动)
///
/// A classifier such as (3.18) gives a number $y$, which we read as the probability that the sample
/// is positive. If we say "positive" we are wrong with probability $1-y$, and if we say "negative",
/// with probability $y$. To make the fewest mistakes, say "positive" when $1 - y < y$. In terms of
/// the odds (几率) of (3.20):
///
/// $$\text{positive if}\quad \frac{y}{1-y} > 1. \tag{3.46}$$
bool positive_at_even_odds(double y) {
    return y / (1 - y) > 1;
}

/// This is the familiar $y > 0.5$. Mind that 0.5 is a threshold on the *probability*. The score
/// $w^\top x + b$ is the logarithm of the odds, by (3.19), so its threshold is $\ln 1 = 0$.
///
/// There is nothing wrong with (3.46): it does make the fewest mistakes. But that is not what we
/// want. Let us ask for the best balanced accuracy instead. Write $p_+(x)$ and $p_-(x)$ for the
/// densities of $x$ within each class. If a rule says "positive" on the region $R$, its recall is
/// the chance that a positive row falls in $R$, and its specificity the chance that a negative one
/// does not:
///
/// $$\begin{aligned} \text{recall} + \text{specificity} &= \int_R p_+\,dx + \Big(1 - \int_R p_-\,dx\Big)
/// \\ &= 1 + \int_R (p_+ - p_-)\,dx. \end{aligned}$$
///
/// The integral is greatest when $R$ holds just those $x$ at which the integrand is positive:
/// $p_+(x)/p_-(x) > 1$. We do not know that ratio, but the classifier has learnt something close to
/// it. By Bayes' rule, $y = P(+)\,p_+(x)/p(x)$ and $1 - y = P(-)\,p_-(x)/p(x)$, where
/// $P(+) = m^+/m$ and $P(-) = m^-/m$ are the classes' shares of the training rows, and $p(x)$ is
/// the density of all rows together. Dividing one by the other cancels it:
///
/// $$\frac{y}{1-y} = \frac{p_+(x)}{p_-(x)} \cdot \frac{m^+}{m^-}.$$
///
/// The odds are the evidence in $x$, times the *observed odds* (观测几率) $m^+/m^-$. The evidence
/// exceeds 1 exactly when the odds exceed the observed odds, so the rule is
///
/// $$\text{positive if}\quad \frac{y}{1-y} > \frac{m^+}{m^-}. \tag{3.47}$$
bool positive_at_observed_odds(double y, double m_plus, double m_minus) {
    return y / (1 - y) > m_plus / m_minus;
}

/// ## Rescaling (再缩放)
///
/// We may also keep the rule (3.46) and change the number that goes into it. Multiply both sides of
/// (3.47) by $m^-/m^+$. The right side becomes 1, and we call the left side the odds of a new
/// probability $y'$:
///
/// $$\frac{y'}{1-y'} = \frac{y}{1-y} \times \frac{m^-}{m^+}. \tag{3.48}$$
///
/// Odds of $a/c$ belong to the probability $a/(a+c)$, which gives $y'$ itself.
double rescaled(double y, double m_plus, double m_minus) {
    const double a = y * m_minus;
    const double c = (1 - y) * m_plus;
    return a / (a + c);
}

/// $y'$ is what the classifier would have said had the classes been equally common. It is a means
/// of deciding, and no longer the chance that the sample is positive.
///
/// One rule now has four forms. Multiplying (3.47) out gives $y\,m^- > m^+ - y\,m^+$, that is
/// $y > m^+/m$: the threshold has moved from 0.5 to the positive class's share of the rows. And the
/// logarithm of (3.48), with (3.19), is
///
/// $$\ln\frac{y'}{1-y'} = w^\top x + \Big(b + \ln\frac{m^-}{m^+}\Big).$$
///
/// So rescaling adds $\ln(m^-/m^+)$ to the intercept and leaves $w$ alone: the boundary slides
/// towards the common class without turning. Equivalently, the old score must exceed
/// $\ln(m^+/m^-)$. In general, a threshold of $a/c$ on the odds is one of $a/(a+c)$ on $y$, and of
/// $\ln a - \ln c$ on the score.
Threshold threshold_at_odds(double above, double below) {
    return {.probability = above / (above + below), .score = std::log(above) - std::log(below)};
}

/// @output one-rule-in-four-forms
///
/// @figure rescaling
///
/// @figure trap
///
/// Two things are easily forgotten.
///
/// - **The aim has changed.** (3.47) buys recall with false alarms. It lowers the error that counts
///   both classes alike, and as a rule it *raises* the plain error rate, often by a great deal.
/// - **The sample must be unbiased (无偏采样).** We assumed that the rows of each class are typical
///   of it, and the book reads $m^+/m^-$ as the true odds in the world. If only the obvious cases
///   were ever recorded, no threshold repairs that. If the classes were merely collected at
///   different rates, (3.47) still aims at balanced accuracy, but $y$ is not the true probability,
///   and (3.46) and the costs below go wrong with it.

} // namespace melon::class_imbalance
