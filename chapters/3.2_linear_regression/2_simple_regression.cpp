#include <melon/linear_regression/simple_regression.hpp>

#include <cmath>

namespace melon::linear_regression {

/// ## One attribute (一元线性回归)
///
/// With $d = 1$ the model is a line of slope $w$ and intercept (截距) $b$. Each $x_i$ is now one number, that of
/// sample $i$, and $\simeq$ means *is close to*:
///
/// $$\begin{gathered} f(x_i) = w x_i + b, \\ \text{so that } f(x_i) \simeq y_i. \end{gathered} \tag{3.3}$$
arma::vec f(const arma::vec& x, double w, double b) {
    return w * x + b;
}

/// As a rule no line passes through all the points, so we must say what "near" means. The **residual** (残差)
/// $y_i - f(x_i)$ is what the line misses at sample $i$. Squaring it keeps misses above and below from
/// cancelling, and gives a smooth function. The **method of least squares** (最小二乘法) takes the line with the
/// least total $E$. The sign $\arg\min$ means the place where $E$ is least:
///
/// $$\begin{aligned} (w^*, b^*) &= \mathop{\arg\min}\limits_{(w, b)} E(w, b),
/// \\ E(w, b) &= \sum_{i=1}^m (y_i - w x_i - b)^2. \end{aligned} \tag{3.4}$$
double E(const arma::vec& x, const arma::vec& y, double w, double b) {
    return arma::accu(arma::square(y - f(x, w, b)));
}

/// @figure misses
///
/// Take the three points $(1, 2)$, $(2, 7)$ and $(3, 6)$, and try the line with $w = 1$ and $b = 2$:
///
/// @steps $E(1, 2)$
/// $= (2 - 1 - 2)^2 + (7 - 2 - 2)^2 + (6 - 3 - 2)^2$   the [sum](primer.md#sums) has one term for each point
/// $= 1 + 9 + 1 = 11$                                  the residuals are $-1$, $3$ and $1$
///
/// $E$ is often called the mean squared error (均方误差), but it is a *sum*. The mean is $E/m$. It has the same
/// **minimiser**, the $(w, b)$ where it is least. But its derivatives are those of $E$ divided by $m$, so a
/// text that uses the mean has an extra $\frac1m$ in its formulas.
///
/// ### The two derivatives (两个偏导数)
///
/// At the lowest point of $E$, its slope is zero along $w$ and along $b$. So we need the two [partial
/// derivatives](primer.md#partial-derivatives). First $w$, with $b$ held constant:
///
/// @steps $\frac{\partial E}{\partial w} = \sum_i \frac{\partial}{\partial w} (y_i - w x_i - b)^2$
///     differentiate the sum term by term
/// $= \sum_i 2\,(y_i - w x_i - b) \cdot \frac{\partial}{\partial w} (y_i - w x_i - b)$
///     the [chain rule](primer.md#chain-rule): $u^2$ has the derivative $2u\,u'$
/// $= \sum_i 2\,(y_i - w x_i - b) \cdot (-x_i)$
///     only $-w x_i$ contains $w$
/// $= 2 \sum_i (w x_i - y_i + b)\,x_i$
///     take out the 2, and move the minus sign into the bracket
/// $= 2 \sum_i \big(w x_i^2 - (y_i - b)\,x_i\big)$
///     multiply out
///
/// [Split the sum](primer.md#sums), and take $w$ out of its first part:
///
/// $$\frac{\partial E}{\partial w} = 2\Big(w\sum_{i=1}^m x_i^2 - \sum_{i=1}^m (y_i - b)\,x_i\Big). \tag{3.5}$$
double dE_dw(const arma::vec& x, const arma::vec& y, double w, double b) {
    return 2 * (w * arma::accu(x % x) - arma::accu((y - b) % x));
}

/// @figure slope
///
/// Now $b$, with $w$ held constant:
///
/// @steps $\frac{\partial E}{\partial b} = \sum_i 2\,(y_i - w x_i - b) \cdot \frac{\partial}{\partial b} (y_i - w x_i - b)$
///     the [chain rule](primer.md#chain-rule), term by term
/// $= \sum_i 2\,(y_i - w x_i - b) \cdot (-1)$
///     only $-b$ contains $b$
/// $= 2 \sum_i \big(b - (y_i - w x_i)\big)$
///     take out the 2, and move the minus sign into the bracket
/// $= 2\Big(\sum_i b - \sum_i (y_i - w x_i)\Big)$
///     [split the sum](primer.md#sums)
///
/// The first sum adds the same $b$ for each of the $m$ samples, which makes $mb$:
///
/// $$\frac{\partial E}{\partial b} = 2\Big(mb - \sum_{i=1}^m (y_i - w x_i)\Big). \tag{3.6}$$
double dE_db(const arma::vec& x, const arma::vec& y, double w, double b) {
    const auto m = static_cast<double>(x.n_elem);
    return 2 * (m * b - arma::accu(y - w * x));
}

/// @figure intercept
///
/// ### The closed form (闭式解)
///
/// Each term of $E$ is the square of a linear function, so $E$ is [convex](primer.md#convexity): a bowl,
/// which is lowest where both derivatives are zero. We solve for $b$ first, as it is the easier. Write
/// $\bar x = \frac1m\sum_i x_i$ for the mean of the $x_i$, and $\bar y$ likewise.
///
/// @steps $2\Big(mb - \sum_i (y_i - w x_i)\Big) = 0$     set (3.6) to zero
/// $mb = \sum_i (y_i - w x_i)$                           divide by 2, and move the sum to the right
/// $b = \frac1m \sum_i (y_i - w x_i)$                    divide by $m$
/// $= \frac1m \sum_i y_i - w \cdot \frac1m \sum_i x_i$   [split the sum](primer.md#sums), and take out $w$
///
/// These are the two means, so
///
/// $$b = \frac1m \sum_{i=1}^m (y_i - w x_i) = \bar y - w \bar x. \tag{3.8}$$
double best_intercept(const arma::vec& x, const arma::vec& y, double w) {
    return arma::mean(y - w * x);
}

/// So whatever $w$ is, the best line passes through $(\bar x, \bar y)$. Now set the derivative by $w$ to
/// zero:
///
/// @steps $2\Big(w\sum_i x_i^2 - \sum_i (y_i - b)\,x_i\Big) = 0$
///     by (3.5)
/// $w\sum_i x_i^2 = \sum_i (y_i - b)\,x_i$
///     divide by 2, and move the second sum to the right
/// $w\sum_i x_i^2 = \sum_i y_i x_i - b\sum_i x_i$
///     [split the sum](primer.md#sums), and take out $b$
///
/// That still contains $b$. Put in (3.8), and collect the terms with $w$:
///
/// @steps $w\sum_i x_i^2 = \sum_i y_i x_i - \Big(\frac1m \sum_i (y_i - w x_i)\Big) \sum_i x_i$
///     put in $b$
/// $w\sum_i x_i^2 = \sum_i y_i x_i - (\bar y - w\bar x)\sum_i x_i$
///     write it with the means
/// $w\sum_i x_i^2 = \sum_i y_i x_i - \bar y\sum_i x_i + w\bar x\sum_i x_i$
///     multiply out
/// $w\sum_i x_i^2 - w\bar x\sum_i x_i = \sum_i y_i x_i - \bar y\sum_i x_i$
///     move the last term to the left
/// $w\Big(\sum_i x_i^2 - \bar x\sum_i x_i\Big) = \sum_i y_i x_i - \bar y\sum_i x_i$
///     take out $w$
/// $w\Big(\sum_i x_i^2 - \bar x\sum_i x_i\Big) = \sum_i y_i x_i - \bar x\sum_i y_i$
///     $\bar y\sum_i x_i$ and $\bar x\sum_i y_i$ are both $m\bar x\bar y$, since $\sum_i x_i = m\bar x$
///     and $\sum_i y_i = m\bar y$
/// $w\Big(\sum_i x_i^2 - \bar x\sum_i x_i\Big) = \sum_i y_i\,(x_i - \bar x)$
///     join the sums on the right, and take out $y_i$
/// $w\Big(\sum_i x_i^2 - \frac1m\big(\sum_i x_i\big)^2\Big) = \sum_i y_i\,(x_i - \bar x)$
///     on the left, $\bar x = \frac1m\sum_i x_i$
///
/// Divide by the bracket:
///
/// $$w = \frac{\sum_{i=1}^m y_i\,(x_i - \bar x)}{\sum_{i=1}^m x_i^2 - \frac1m\big(\sum_{i=1}^m x_i\big)^2}. \tag{3.7}$$
double best_slope(const arma::vec& x, const arma::vec& y) {
    const auto m = static_cast<double>(x.n_elem);
    return arma::accu(y % (x - arma::mean(x))) /
           (arma::accu(x % x) - std::pow(arma::accu(x), 2) / m);
}

/// The points $(1, 2)$, $(2, 7)$ and $(3, 6)$ have $\bar x = 2$ and $\bar y = 5$. So
///
/// @steps $w = \frac{2 \cdot (-1) + 7 \cdot 0 + 6 \cdot 1}{(1 + 4 + 9) - \frac13 \cdot 6^2} = 2$
///     by (3.7)
/// $b = 5 - 2 \cdot 2 = 1$
///     by (3.8)
/// $E(2, 1) = (-1)^2 + 2^2 + (-1)^2 = 6$
///     less than the 11 of our first try
///
/// @output one-attribute
///
/// @figure error-surface
///
/// ### Other forms of the slope (斜率的其他写法)
///
/// Some texts have $\sum_i x_i\,(y_i - \bar y)$ as the numerator of (3.7), and seem to have swapped $x$ and
/// $y$. Both are right, because both equal a form that treats $x$ and $y$ alike:
///
/// @steps $\sum_i (x_i - \bar x)(y_i - \bar y)$
/// $= \sum_i y_i\,(x_i - \bar x) - \bar y \sum_i (x_i - \bar x)$
///     multiply out the second bracket
/// $= \sum_i y_i\,(x_i - \bar x)$
///     [deviations add up to zero](primer.md#sums)
/// $= \sum_i x_i\,(y_i - \bar y)$
///     start again, and do the same two steps with the first bracket
///
/// The denominator of (3.7) is
///
/// @steps $\sum_i x_i^2 - \frac1m\big(\sum_i x_i\big)^2$
/// $= \sum_i x_i^2 - \bar x\sum_i x_i$
///     $\frac1m\sum_i x_i = \bar x$
/// $= \sum_i x_i\,(x_i - \bar x)$
///     join the sums, and take out $x_i$
///
/// That is the numerator with $x$ in place of $y$, so it can be written in the same way:
///
/// $$w = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}{\sum_i (x_i - \bar x)^2}.$$
///
/// The numerator divided by $m$ is called the **covariance** (协方差) of $x$ and $y$. So the slope is this
/// covariance divided by the variance of $x$. It exists unless all the $x_i$ are equal.
double centred_slope(const arma::vec& x, const arma::vec& y) {
    return arma::as_scalar(arma::cov(x, y)) / arma::var(x);
}

/// ### Optional: residuals are vertical (选读：残差沿纵轴度量) {#vertical-residuals}
///
/// Least squares does not find the line that is nearest to the points, because a residual is measured along
/// the $y$ axis. To see the difference, take a line through $(\bar x, \bar y)$ at the angle $\theta$. A
/// point's signed distance from it is $(y_i - \bar y)\cos\theta - (x_i - \bar x)\sin\theta$. Write $s_{xx}$
/// and $s_{yy}$ for the variances, and $s_{xy}$ for the covariance. The mean squared distance is
///
/// @steps $\frac1m \sum_i \big((y_i - \bar y)\cos\theta - (x_i - \bar x)\sin\theta\big)^2$
/// $= s_{yy}\,(\cos\theta)^2 - 2s_{xy}\sin\theta\cos\theta + s_{xx}\,(\sin\theta)^2$
///     multiply out, and take the mean of each term
/// $= s_{yy}\frac{1 + \cos(2\theta)}{2} - s_{xy}\sin(2\theta) + s_{xx}\frac{1 - \cos(2\theta)}{2}$
///     the double-angle formulas (倍角公式)
/// $= \frac{s_{xx} + s_{yy}}{2} - \frac12\big((s_{xx} - s_{yy})\cos(2\theta) + 2s_{xy}\sin(2\theta)\big)$
///     collect the terms with $\theta$
///
/// The last bracket is the inner product of $(s_{xx} - s_{yy},\ 2s_{xy})$ with the unit vector
/// $(\cos2\theta, \sin2\theta)$. So the mean is least when the two point the same way. That gives
/// $2\theta$, and the slope is $\tan\theta$.
double perpendicular_slope(const arma::vec& x, const arma::vec& y) {
    const arma::mat s = arma::cov(arma::join_rows(x, y));
    return std::tan(std::atan2(2 * s(0, 1), s(0, 0) - s(1, 1)) / 2);
}

/// For the melons' sugar against their density, this slope is 0.2695, and that of (3.7) is 0.1407. To
/// predict $y$ from $x$ we want the second, since the error of a prediction is vertical.
///
/// @figure line

} // namespace melon::linear_regression
