#include <melon/logistic_regression/bfgs.hpp>

namespace melon::logistic_regression {

/// ### BFGS, a quasi-Newton method (拟牛顿法)
///
/// With many features the Hessian is dear. A quasi-Newton method, which goes beyond the book, does
/// without it, because gradients reveal curvature for free. If a step $s$ changed the gradient by
/// $v$, then $v \approx Hs$. The method of Broyden, Fletcher, Goldfarb and Shanno keeps an estimate
/// $B$ of $H^{-1}$, and after each step corrects it so that $B'v = s$. With $\rho = 1 / v^\top s$,
///
/// $$B' = (I - \rho\, s v^\top)\, B\, (I - \rho\, v s^\top) + \rho\, s s^\top.$$
///
/// Apply this to $v$. The right-hand bracket gives $v - \rho\, v\, (s^\top v) = 0$, and the last term
/// gives $s$, as wanted. Convexity makes $v^\top s \approx s^\top H s$ positive. So if $B$ is
/// positive definite, neither term of $h^\top B' h$ is negative. The second is zero only if
/// $s^\top h = 0$, and then the first is $h^\top B h > 0$. So $B'$ is positive definite too, and
/// $-B'g$ leads downhill.
///
/// Multiplied out with $u = Bv$, the update needs no product of two matrices:
///
/// $$B' = B - \rho\, (s u^\top + u s^\top) + \rho\, (1 + \rho\, v^\top u)\, s s^\top.$$
///
/// The code gathers the two terms that begin with $s$, and adds both outer products at once.
arma::mat bfgs_update(arma::mat B, const arma::vec& s, const arma::vec& v) {
    const double rho = 1 / arma::dot(v, s);
    const arma::vec u = B * v;
    const arma::vec along_s = rho * ((1 + (rho * arma::dot(v, u))) * s - u);
    B += arma::join_rows(s, u) * arma::join_rows(along_s, -rho * s).t();
    return B;
}

/// It starts from $B = I$, so its first step is that of gradient descent. That step reveals the loss's
/// scale: before the first update, $I$ is multiplied by the number $c$ that brings $cv$ nearest to $s$, which
/// is $v^\top s / v^\top v$. A step so small that rounding hides its curvature teaches nothing, and is skipped.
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

} // namespace melon::logistic_regression
