#include <melon/class_imbalance/rescaling.hpp>

#include <cmath>

namespace melon::class_imbalance {

/// # 3.6 Class imbalance (类别不平衡问题)
///
/// ## The trap: 998 against 2
///
/// So far we have assumed that the classes are of about the same size. Often they are
/// not: the faulty part, the fraud and the illness are rare, and they are what we are looking for.
/// Take 998 negative rows and 2 positive ones. The rule "always say negative" is right 99.8% of the
/// time, and is of no use at all.
///
/// Accuracy (精度), the share of all rows decided rightly, hides the failure because it weighs each
/// class by its size. So we measure each class separately. An *alarm* is a row that is called positive,
/// and it is a *false alarm* if the row is really negative.
/// Let there be $m^+$ positive rows (正例) and $m^-$ negative ones (反例), $m$ in all. The raised signs are labels, not powers.
///
/// | Measure | What it is | For "always negative" |
/// |---|---|---|
/// | recall (查全率) | the share of the positive rows that are found | 0 |
/// | specificity (特异度) | the share of the negative rows that are called negative | 1 |
/// | precision (查准率) | the share of the alarms that are true | no alarms |
/// | balanced accuracy (平衡精度) | the mean of recall and specificity | ½ |
///
/// Like the book, we speak as if the positive class were the rare one. Nothing below depends on it.
///
/// Logistic regression can arrive at just that useless rule. It does so below, under the usual rule (3.46):
/// say "positive" if the output is above 0.5. The last line below shows the remedy that we derive next.
///
/// @output trap
///
/// ## Moving the threshold (阈值移动)
///
/// A classifier such as (3.18) gives a number $y$, which we read as the probability that the sample is
/// positive. If we say "positive" we are wrong with probability $1-y$, and if we say "negative", with
/// probability $y$. To make the fewest mistakes, say "positive" when
///
/// @steps $y > 1 - y$   "negative" is more likely to be wrong
/// $y > 0.5$            add $y$ to both sides, and divide by 2
///
/// Or divide the first line by $1 - y$. The left side is then $y/(1 - y)$, the odds (几率) of (3.20):
///
/// $$\text{positive if}\quad \frac{y}{1-y} > 1. \tag{3.46}$$
bool positive_at_even_odds(double y) {
    return y / (1 - y) > 1;
}

/// Note that 0.5 is a threshold on the *probability*. The score $\boldsymbol w^\top \boldsymbol x + b$ is the
/// logarithm of the odds, by (3.19), so its threshold is $\ln 1 = 0$.
///
/// There is nothing wrong with (3.46): it does make the fewest mistakes. But that is not what we want. Let us
/// ask for the best balanced accuracy instead, or, which is the same, the largest sum of recall and
/// specificity. Each positive row that we find adds $1/m^+$ to the recall. Each negative row that we call
/// negative adds $1/m^-$ to the specificity. With 2 positive rows and 998 negative ones, a positive row is worth
/// 499 negative ones.
///
/// Now take a row that is positive with probability $y$. If we say "positive", we gain $1/m^+$ with
/// probability $y$. If we say "negative", we gain $1/m^-$ with probability $1 - y$. So "positive" is the
/// better answer when
///
/// @steps $y \cdot \frac{1}{m^+} > (1 - y) \cdot \frac{1}{m^-}$
///     its [expected](primer.md#probability) gain is larger
/// $y > (1 - y) \cdot \frac{m^+}{m^-}$
///     multiply both sides by $m^+$
///
/// Divide by $1 - y$. The odds must exceed the *observed odds* (观测几率) of the training rows, $m^+/m^-$:
///
/// $$\text{positive if}\quad \frac{y}{1-y} > \frac{m^+}{m^-}. \tag{3.47}$$
bool positive_at_observed_odds(double y, double m_plus, double m_minus) {
    return y / (1 - y) > m_plus / m_minus;
}

/// ## Rescaling (再缩放)
///
/// We may also keep the rule (3.46) and change the number that goes into it. Multiply both sides of
/// (3.47) by $m^-/m^+$. The right side becomes 1, and we call the left side the odds of a new
/// probability $y'$. (The mark makes a new name here, not a derivative.)
///
/// $$\frac{y'}{1-y'} = \frac{y}{1-y} \times \frac{m^-}{m^+}. \tag{3.48}$$
///
/// To find $y'$ itself, write $a = y\,m^-$ and $c = (1 - y)\,m^+$.
///
/// @steps $\frac{y'}{1 - y'} = \frac ac$
///     by (3.48)
/// $c\,y' = a\,(1 - y')$
///     multiply by both denominators
/// $c\,y' = a - a\,y'$
///     multiply out
/// $a\,y' + c\,y' = a$
///     add $a\,y'$ to both sides
/// $(a + c)\,y' = a$
///     take out $y'$
/// $y' = \frac{a}{a + c}$
///     divide by $a + c$
/// $= \frac{0.01 \cdot 998}{0.01 \cdot 998 + 0.99 \cdot 2} \approx 0.834$
///     for example, with $y = 0.01$ and 998 rows against 2
double rescaled(double y, double m_plus, double m_minus) {
    const double a = y * m_minus;
    const double c = (1 - y) * m_plus;
    return a / (a + c);
}

/// $y'$ is what the classifier would have said if the classes had been equally common. We use it only
/// to decide. It is no longer the chance that the sample is positive.
///
/// One rule now has four forms: (3.47), (3.48) and two more. The third is a threshold on $y$:
///
/// @steps $y\,m^- > (1 - y)\,m^+$   multiply (3.47) by both denominators
/// $y\,m^- > m^+ - y\,m^+$          multiply out
/// $y\,m^- + y\,m^+ > m^+$          add $y\,m^+$ to both sides
/// $y\,(m^- + m^+) > m^+$           take out $y$
/// $y > \frac{m^+}{m}$              divide by the bracket, which is $m$
///
/// So the threshold has moved from 0.5 to the positive class's share of the rows. The fourth form is a new
/// score:
///
/// @steps $\ln\frac{y'}{1 - y'} = \ln\frac{y}{1 - y} + \ln\frac{m^-}{m^+}$
///     the [logarithm](primer.md#logarithms) of the product (3.48) is a sum
/// $= \boldsymbol w^\top \boldsymbol x + \Big(b + \ln\frac{m^-}{m^+}\Big)$
///     by (3.19)
///
/// So rescaling adds $\ln(m^-/m^+)$ to the intercept and leaves $\boldsymbol w$ alone: the boundary slides
/// towards the common class without turning. Equivalently, the old score must exceed $\ln(m^+/m^-)$. In
/// general, for any positive $r$ and $s$, the odds exceed $r/s$ just when $y$ exceeds $r/(r+s)$, and just when the score
/// exceeds $\ln r - \ln s$.
Threshold threshold_at_odds(double above, double below) {
    return {.probability = above / (above + below), .score = std::log(above) - std::log(below)};
}

/// @output one-rule-in-four-forms
///
/// @figure rescaling
///
/// @figure trap
///
/// @figure imbalance
///
/// Two things are easily forgotten.
///
/// - **The aim has changed.** (3.47) finds more positive rows, and makes more false alarms. It raises the
///   balanced accuracy, but it usually *lowers* the plain accuracy, often by a large amount.
/// - **The sample must be unbiased (无偏采样).** We assumed that the rows of each class are typical of it, and
///   the book reads $m^+/m^-$ as the true odds in the world. If only the obvious cases were ever recorded, no
///   threshold repairs that. If the classes were merely collected at different rates, (3.47) still aims at
///   balanced accuracy, but $y$ is not the true probability, and (3.46) and the costs below go wrong with it.

} // namespace melon::class_imbalance
