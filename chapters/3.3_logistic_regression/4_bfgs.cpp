#include <melon/logistic_regression/bfgs.hpp>

namespace melon::logistic_regression {

/// ### Optional: BFGS, a quasi-Newton method (选读：拟牛顿法) {#bfgs}
///
/// With many features the Hessian is expensive. A quasi-Newton method, which goes beyond the book, does
/// without it, because gradients show the curvature at no extra cost. If a step $\boldsymbol s$ changed the
/// gradient by $\boldsymbol v$, then $\boldsymbol v \approx \mathbf H\boldsymbol s$. The method of Broyden,
/// Fletcher, Goldfarb and Shanno keeps an estimate $\mathbf B$ of $\mathbf H^{-1}$, and after each step
/// corrects it so that $\mathbf B'\boldsymbol v = \boldsymbol s$. With
/// $\rho = 1 / \boldsymbol v^\top \boldsymbol s$,
///
/// $$\mathbf B' = (\mathbf I - \rho\, \boldsymbol s \boldsymbol v^\top)\, \mathbf B\, (\mathbf I - \rho\, \boldsymbol v \boldsymbol s^\top) + \rho\, \boldsymbol s \boldsymbol s^\top.$$
///
/// Apply this to $\boldsymbol v$. As $\rho\,\boldsymbol s^\top \boldsymbol v = 1$, the right-hand bracket
/// gives zero, and the last term gives $\boldsymbol s$, as wanted.
/// Convexity makes $\boldsymbol v^\top \boldsymbol s \approx \boldsymbol s^\top \mathbf H \boldsymbol s$
/// positive. So if $\mathbf B$ is positive definite, neither term of
/// $\boldsymbol h^\top \mathbf B' \boldsymbol h$ is negative. The second is zero only if
/// $\boldsymbol s^\top \boldsymbol h = 0$, and then the first is
/// $\boldsymbol h^\top \mathbf B \boldsymbol h > 0$. So $\mathbf B'$ is positive definite too, and
/// $-\mathbf B'\boldsymbol g$ leads downhill.
///
/// Multiplied out with $\boldsymbol u = \mathbf B\boldsymbol v$, the update needs no product of two matrices:
///
/// $$\mathbf B' = \mathbf B - \rho\, (\boldsymbol s \boldsymbol u^\top + \boldsymbol u \boldsymbol s^\top) + \rho\, (1 + \rho\, \boldsymbol v^\top \boldsymbol u)\, \boldsymbol s \boldsymbol s^\top.$$
///
/// The code gathers the two terms that begin with $\boldsymbol s$, and adds both outer products at once.
arma::mat bfgs_update(arma::mat B, const arma::vec& s, const arma::vec& v) {
    const double rho = 1 / arma::dot(v, s);
    const arma::vec u = B * v;
    const arma::vec along_s = rho * ((1 + (rho * arma::dot(v, u))) * s - u);
    B += arma::join_rows(s, u) * arma::join_rows(along_s, -rho * s).t();
    return B;
}

/// It starts from $\mathbf B = \mathbf I$, so its first step is that of gradient descent. That step reveals
/// the loss's scale: before the first update, $\mathbf I$ is multiplied by the number $c$ that brings
/// $c\boldsymbol v$ nearest to $\boldsymbol s$, which is
/// $\boldsymbol v^\top \boldsymbol s / \boldsymbol v^\top \boldsymbol v$. A step so small that rounding hides
/// its curvature teaches nothing, and is skipped.
Direction bfgs_direction() {
    return [B = arma::mat(), last = Iterate()](const Iterate& at) mutable -> arma::vec {
        if (B.is_empty()) {
            B.eye(at.point.n_elem, at.point.n_elem);
        } else {
            const arma::vec s = at.point - last.point;
            const arma::vec v = at.gradient - last.gradient;
            if (arma::dot(v, s) > 0) {
                B *= last.step == 0 ? arma::dot(v, s) / arma::dot(v, v) : 1;
                B = bfgs_update(std::move(B), s, v);
            }
        }
        last = at;
        return -(B * at.gradient);
    };
}

/// @figure bfgs-steps

} // namespace melon::logistic_regression
