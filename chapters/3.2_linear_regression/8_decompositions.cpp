#include <melon/linalg/triangle.hpp>
#include <melon/linear_regression/decompositions.hpp>

#include <algorithm>

namespace melon::linear_regression {

/// ## Optional: in floating point (选读：浮点运算) {#floating-point}
///
/// A double keeps about 16 digits: each operation has a relative error below $\varepsilon \approx
/// 2\times10^{-16}$ (see the [primer](primer.md#floating-point)). How many of them reach the answer?
///
/// ### The SVD and the condition number (奇异值分解与条件数) {#svd}
///
/// Every matrix has a **singular value decomposition** (SVD) $\mathbf X = \mathbf U\boldsymbol\Sigma\mathbf
/// V^\top$, where $\mathbf U$ and $\mathbf V$ have orthonormal columns and $\boldsymbol\Sigma$ is
/// diagonal, with $\sigma_1 \ge \sigma_2 \ge \dots \ge 0$. It says that $\mathbf X$ stretches the
/// direction $\boldsymbol v_j$ by $\sigma_j$ and turns it into $\boldsymbol u_j$. In the coordinates
/// $c_j = \boldsymbol v_j^\top\hat{\boldsymbol w}$, then, $\mathbf X\hat{\boldsymbol w} = \sum_j \sigma_j
/// c_j\boldsymbol u_j$. Split $\boldsymbol y$ likewise, into its parts along the $\boldsymbol u_j$ and a
/// remainder $\boldsymbol y_\perp$ at right angles to them all. By Pythagoras,
///
/// $$E = \sum_j (\boldsymbol u_j^\top \boldsymbol y - \sigma_j c_j)^2 + \lVert \boldsymbol y_\perp \rVert^2.$$
///
/// Where $\sigma_j > 0$, the choice $c_j = \boldsymbol u_j^\top\boldsymbol y/\sigma_j$ makes the square
/// vanish. Where $\sigma_j = 0$ any $c_j$ will do, and zero is shortest. This is the pseudo-inverse, with a
/// sum over the $j$ that have $\sigma_j > 0$:
///
/// $$\mathbf X^+\boldsymbol y = \sum_j \frac{\boldsymbol u_j^\top\boldsymbol y}{\sigma_j}\,\boldsymbol v_j.$$
arma::vec solve_by_svd(const arma::mat& X, const arma::vec& y) {
    arma::mat U;
    arma::vec sigma;
    arma::mat V;
    arma::svd_econ(U, sigma, V, X);
    const double rounding = arma::datum::eps * arma::accu(sigma);
    const arma::uvec j = arma::find(sigma > rounding);
    return V.cols(j) * ((U.cols(j).t() * y) / sigma(j));
}

/// Rounding disturbs $\mathbf X\hat{\boldsymbol w}$ by about $\varepsilon\sigma_1\|\hat{\boldsymbol
/// w}\|$, and the formula divides that by as little as $\sigma_{\min}$. So the answer's relative error is
/// about $\varepsilon\kappa$, where $\kappa = \sigma_1/\sigma_{\min}$ is the **condition number**
/// (条件数). Columns that are nearly dependent make it large, and $\log_{10}\kappa$ digits are lost.
///
/// Now look at (3.11). Since $\mathbf U^\top\mathbf U = \mathbf I$,
///
/// $$\mathbf X^\top\mathbf X = \mathbf V\boldsymbol\Sigma^2\mathbf V^\top,$$
///
/// whose condition number is $\kappa^2$. Merely storing this matrix disturbs it by
/// $\varepsilon\sigma_1^2$, and inverting it divides by $\sigma_{\min}^2$. **The formula as printed
/// loses twice the digits**, and at $\kappa = 10^8$ it has none left.
///
/// ### The QR decomposition (正交三角分解)
///
/// The cure is never to form $\mathbf X^\top\mathbf X$. Making the columns orthonormal one after another
/// gives $\mathbf X = \mathbf Q\mathbf R$, with $\mathbf Q^\top\mathbf Q = \mathbf I$ and $\mathbf R$ upper
/// triangular: it has only zeros below its diagonal. That costs much less than the SVD.
///
/// @steps $\mathbf R^\top \mathbf Q^\top \mathbf Q \mathbf R \hat{\boldsymbol w} = \mathbf R^\top \mathbf Q^\top \boldsymbol y$
///     put $\mathbf X = \mathbf Q \mathbf R$ into the normal equations
/// $\mathbf R^\top \mathbf R \hat{\boldsymbol w} = \mathbf R^\top \mathbf Q^\top \boldsymbol y$
///     $\mathbf Q^\top \mathbf Q = \mathbf I$
/// $\mathbf R \hat{\boldsymbol w} = \mathbf Q^\top \boldsymbol y$
///     for independent columns $\mathbf R^\top$ has an inverse, and cancels
///
/// The last row of this system has only one unknown, so we solve it first. The row above then has one new
/// unknown, and so on. Since $\mathbf R^\top\mathbf R = \mathbf X^\top\mathbf X$, $\mathbf R$ has the singular
/// values of $\mathbf X$, and its condition number is only $\kappa$.
arma::vec solve_by_qr(const arma::mat& X, const arma::vec& y) {
    arma::mat Q;
    arma::mat R;
    arma::qr_econ(Q, R, X);
    return back_substitute(R, Q.t() * y);
}

/// One $\kappa^2$ remains. Both methods solve exactly a problem whose matrix is off by some
/// $\boldsymbol\Delta$ of size $\varepsilon\sigma_1$. The true residual $\boldsymbol r$ is not orthogonal
/// to those columns, so the answer moves by $(\mathbf X^\top\mathbf X)^{-1}\boldsymbol\Delta^\top\boldsymbol
/// r$, which can reach $\varepsilon\kappa^2\|\boldsymbol r\|/\sigma_1$. They keep their advantage only
/// while the fit is close.
///
/// So melon's default does more: it centres the columns, which makes $\kappa$ smaller, factors them, and
/// then refines the answer by solving for its own error. [The solver's page](3.2-solver.md) tells how.

} // namespace melon::linear_regression
