#include <melon/design/elementwise.hpp>
#include <melon/logistic_regression/stable.hpp>

#include <cmath>

namespace melon::logistic_regression {

/// ## Optional: the same in floating point (选读：浮点运算) {#floating-point}
///
/// Everything so far is exact mathematics, and on 17 melons it runs as printed. On a real table it
/// can fail in four ways. Anyone who programs it will meet the first two: $e^z$ overflows, and there
/// may be no minimiser at all. The others, a step that overshoots and a Hessian that loses its
/// digits, are left to [the default solver](3.3-solver.md#newton).
///
/// ### No overflow (避免上溢)
///
/// A [double](primer.md#floating-point) can hold numbers up to about $e^{709}$. For a score above about 709,
/// (3.23) is $\infty/\infty$ and (3.27) is infinite. Long before, from $z = 37$, $p_i$ rounds to exactly 1, so
/// $1 - p_i$ in (3.31) is 0 and not the small number that it should be.
///
/// @output scores-that-overflow
///
/// We avoid the infinities if we never raise $e$ to a positive power. We avoid the 0 if we compute $1 - p_i$ as
/// $\sigma(-z_i)$, without subtracting. Let $u = e^{-|z|}$, which lies in $(0, 1]$. For $z \ge 0$ (3.17) reads
/// $1/(1 + u)$. For $z < 0$, multiply it above and below by $e^z = u$ to get $u/(1 + u)$.
arma::vec logistic(const arma::vec& z) {
    arma::vec p = vector_exp(-arma::abs(z));
    for (arma::uword i = 0; i < p.n_elem; ++i) {
        p[i] = (z[i] < 0 ? p[i] : 1) / (1 + p[i]);
    }
    return p;
}

/// The two labels need not be treated apart either. Let $s_i = 2y_i - 1$, which is $\pm 1$, and
/// $\boldsymbol a_i = s_i \hat{\boldsymbol x}_i$. The **margin** (间隔)
/// $t_i = \boldsymbol a_i^\top\boldsymbol\beta$ is the score, signed so that it is positive when row $i$ is
/// classified correctly. Row $i$'s term of (3.27) is $\ln(1 + e^{z_i})$ if $y_i = 0$, and
/// $-z_i + \ln(1 + e^{z_i}) = \ln\big(e^{-z_i} (1 + e^{z_i})\big) = \ln(e^{-z_i} + 1)$ if $y_i = 1$. Both are
/// $\ln(1 + e^{-t_i})$. Write $q_i = \sigma(-t_i)$ for the probability given to the *wrong* class. It is
/// $1 - p_i$ if $y_i = 1$, and $p_i$ if $y_i = 0$. So for either label,
///
/// @steps $\ell(\boldsymbol\beta) = \sum_i \ln(1 + e^{-t_i})$
///     by (3.27)
/// $\boldsymbol g = -\sum_i q_i\,\boldsymbol a_i$
///     by (3.30), as $y_i - p_i = s_i q_i$
/// $\mathbf H = \sum_i q_i\,(1 - q_i)\,\boldsymbol a_i \boldsymbol a_i^\top$
///     by (3.31), as $p_i\,(1 - p_i) = q_i\,(1 - q_i)$ and $s_i^2 = 1$
///
/// If $t < 0$, take the large factor out of the logarithm: $\ln(1 + e^{-t}) = -t + \ln(e^{t} + 1)$.
/// So with $u = e^{-|t|}$ a row's loss is $\max(-t, 0) + \ln(1 + u)$, and $q(1 - q) = u/(1 + u)^2$.
/// Nothing is subtracted, so every term has all its digits, however small it is.
RowTerms row_terms(const arma::vec& margins) {
    const arma::vec u = vector_exp(-arma::abs(margins));
    RowTerms terms{vector_log1p(u), u, u};
    for (arma::uword i = 0; i < u.n_elem; ++i) {
        const double t = margins[i];
        const double share = 1 / (1 + u[i]);
        // Half the signs are surprises to the processor, so they are multiplied and not tested.
        const auto wrong = static_cast<double>(std::signbit(t));
        terms.loss[i] -= wrong * t;
        terms.miss[i] = (wrong + ((1 - wrong) * u[i])) * share;
        terms.curvature[i] = u[i] * share * share;
    }
    return terms;
}

} // namespace melon::logistic_regression
