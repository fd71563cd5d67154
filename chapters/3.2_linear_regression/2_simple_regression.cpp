#include <melon/linear_regression/simple_regression.hpp>

#include <cmath>

namespace melon::linear_regression {

/// ## One attribute (一元线性回归)
///
/// With $d = 1$ the model is a line of slope $w$ and intercept $b$:
///
/// $$f(x_i) = w x_i + b, \quad \text{so that } f(x_i) \simeq y_i. \tag{3.3}$$
arma::vec f(const arma::vec& x, double w, double b) {
    return w * x + b;
}

/// As a rule no line passes through all the points, so we must say what "near" means. The
/// **residual** (残差) $y_i - f(x_i)$ is what the line misses at sample $i$. Squaring it keeps misses
/// above and below from cancelling, and gives a smooth function. The **method of least squares**
/// (最小二乘法) takes the line with the least total:
///
/// $$\begin{aligned} (w^*, b^*) &= \mathop{\arg\min}\limits_{(w, b)} E(w, b),
/// \\ E(w, b) &= \sum_{i=1}^m (y_i - w x_i - b)^2. \end{aligned} \tag{3.4}$$
double E(const arma::vec& x, const arma::vec& y, double w, double b) {
    return arma::accu(arma::square(y - f(x, w, b)));
}

/// $E$ is often called the mean squared error (均方误差), but it is a *sum*. The mean is $E/m$. It has
/// the same minimiser, and a gradient $m$ times smaller, which will matter when we come to ridge
/// regression and to gradient descent.
///
/// ### The two derivatives (两个偏导数)
///
/// By the chain rule, $u^2$ has the derivative $2u\,u'$. Here $u = y_i - w x_i - b$, whose derivative
/// by $w$ is $-x_i$. So
///
/// $$\begin{aligned} \frac{\partial E}{\partial w} &= \sum_i 2\,(y_i - w x_i - b)\cdot(-x_i)
/// \\ &= 2\sum_i \big(w x_i^2 - (y_i - b)\,x_i\big)
/// \\ &= 2\Big(w\sum_i x_i^2 - \sum_i (y_i - b)\,x_i\Big). \end{aligned} \tag{3.5}$$
double dE_dw(const arma::vec& x, const arma::vec& y, double w, double b) {
    return 2 * (w * arma::accu(x % x) - arma::accu((y - b) % x));
}

/// The derivative of $u$ by $b$ is $-1$, and $b$ summed over the $m$ samples is $mb$:
///
/// $$\begin{aligned} \frac{\partial E}{\partial b} &= \sum_i 2\,(y_i - w x_i - b)\cdot(-1)
/// \\ &= 2\Big(mb - \sum_i (y_i - w x_i)\Big). \end{aligned} \tag{3.6}$$
double dE_db(const arma::vec& x, const arma::vec& y, double w, double b) {
    const auto m = static_cast<double>(x.n_elem);
    return 2 * (m * b - arma::accu(y - w * x));
}

/// ### The closed form (闭式解)
///
/// Each term of $E$ is the square of a linear function, so $E$ is [convex](primer.md#convexity), and
/// it is least where both derivatives vanish. Write $\bar x = \frac1m\sum_i x_i$ and $\bar y$ likewise.
/// Setting (3.6) to zero and dividing by $2m$ gives
///
/// $$b = \frac1m \sum_i (y_i - w x_i) = \bar y - w \bar x. \tag{3.8}$$
double best_intercept(const arma::vec& x, const arma::vec& y, double w) {
    return arma::mean(y - w * x);
}

/// So whatever $w$ turns out to be, the line passes through $(\bar x, \bar y)$. Now set (3.5) to zero,
/// put in this $b$, and collect the terms in $w$ on the left:
///
/// $$\begin{aligned} w\sum_i x_i^2 &= \sum_i y_i x_i - (\bar y - w\bar x)\sum_i x_i,
/// \\ w\Big(\sum_i x_i^2 - \bar x\sum_i x_i\Big) &= \sum_i y_i x_i - \bar y\sum_i x_i. \end{aligned}$$
///
/// On the left, $\bar x\sum_i x_i = \frac1m(\sum_i x_i)^2$. On the right, $\bar y\sum_i x_i$ and $\bar
/// x\sum_i y_i$ are both $m\bar x\bar y$, so one may replace the other. Dividing,
///
/// $$w = \frac{\sum_i y_i\,(x_i - \bar x)}{\sum_i x_i^2 - \frac1m\big(\sum_i x_i\big)^2}. \tag{3.7}$$
double best_slope(const arma::vec& x, const arma::vec& y) {
    const auto m = static_cast<double>(x.n_elem);
    return arma::accu(y % (x - arma::mean(x))) /
           (arma::accu(x % x) - std::pow(arma::accu(x), 2) / m);
}

/// Without that replacement the numerator would be $\sum_i x_i(y_i - \bar y)$, so some texts seem to
/// have $x$ and $y$ swapped. Both are right. Deviations from a mean add up to zero, so subtracting
/// $\bar y\sum_i(x_i - \bar x) = 0$ from the one, or $\bar x\sum_i(y_i - \bar y) = 0$ from the other,
/// gives the same centred cross-product. The denominator is $\sum_i x_i(x_i - \bar x)$, which is the
/// numerator with $x$ in place of $y$, so it can be centred too:
///
/// $$w = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}{\sum_i (x_i - \bar x)^2}.$$
///
/// The slope is the covariance over the variance. It exists unless all the $x_i$ are equal.
double centred_slope(const arma::vec& x, const arma::vec& y) {
    return arma::as_scalar(arma::cov(x, y)) / arma::var(x);
}

/// @output one-attribute
///
/// @figure error-surface
///
/// ### Residuals are vertical (残差沿纵轴度量)
///
/// Least squares does not find the line that is nearest to the points, because a residual is measured
/// along the $y$ axis. To see the difference, take a line through $(\bar x, \bar y)$ at the angle
/// $\theta$. A point's distance from it is $(y_i - \bar y)\cos\theta - (x_i - \bar x)\sin\theta$. Write
/// $s_{xx}$, $s_{xy}$ and $s_{yy}$ for the variances and the covariance. Square the distance, take the
/// mean, and use the double-angle formulas:
///
/// $$\begin{aligned} & s_{yy}\cos^2\theta - 2s_{xy}\sin\theta\cos\theta + s_{xx}\sin^2\theta
/// \\ &= \tfrac12(s_{xx} + s_{yy}) - \tfrac12\big((s_{xx} - s_{yy})\cos2\theta + 2s_{xy}\sin2\theta\big). \end{aligned}$$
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
