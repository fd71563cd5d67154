#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/linalg/compensated.hpp>
#include <melon/linalg/triangle.hpp>
#include <melon/logistic_regression/solver/coordinates.hpp>

namespace melon::logistic_regression {

/// ### Coordinates that keep their digits (数值稳定的坐标)
///
/// Put $\beta = T\gamma$ for any invertible $T$. The scores are $X\beta = Z\gamma$ with $Z = XT$, so
/// this is the same model on other features. By the chain rule the gradient becomes $T^\top g$ and
/// the Hessian $T^\top H T$, and Newton's step in $\gamma$ is
///
/// $$-(T^\top H T)^{-1} T^\top g = -T^{-1} H^{-1} g,$$
///
/// which $T$ maps back to the very step that (3.29) takes in $\beta$. Newton's method does not care
/// about coordinates; only rounding does. So we are free to choose the ones that suit rounding.
///
/// Units do no harm, since floating point keeps relative accuracy. Offsets do: a column of timestamps
/// is nearly a multiple of the column of ones. So each feature is centred: the rows of $Z$ are
/// $(x - c;\ 1)$, and $b = \gamma_{d+1} - c^\top w$. The centre $c$ is a median. One outlier would
/// drag a mean so far away that the other rows lost their digits in the subtraction.
/// @fold Between the two coordinates
arma::vec Coordinates::gamma(arma::vec beta) const {
    beta.back() += arma::dot(centre_, beta.head(centre_.n_elem));
    return beta;
}

arma::mat Coordinates::beta(const arma::mat& gamma) const {
    if (!T_.is_empty()) {
        return T_ * gamma;
    }
    arma::mat beta = gamma;
    beta.tail_rows(1) -= centre_.t() * gamma.head_rows(centre_.n_elem);
    return beta;
}
/// @unfold

/// Centring does not help if two columns are nearly copies, or if the only rows in doubt lie in a
/// thin slab. The Hessian $R^\top R$ is then ill-conditioned, and the cure is $T = R^{-1}$, which
/// turns it into $R^{-\top} R^\top R R^{-1} = I$. An inexact $R$ is good enough, since any $T$ is
/// valid. But $Z$ must really be $XT$, and that product cancels as many digits as we hope to win, so
/// it alone is computed in double length. Most tables never need this. Those that do are also predicted
/// from $Z\gamma$, since rounding $\beta$ would lose the same digits again.
/// @fold Changing coordinates
void Coordinates::whiten(const arma::mat& R) {
    T_ = beta(invert_triangle(R));
}

Design Coordinates::columns(const Design& X) const {
    if (T_.is_empty()) {
        return X.centred(centre_).with_constant();
    }
    limits::require_memory(static_cast<double>(X.n_rows() * T_.n_cols), "a copy of the table");
    arma::mat Z(X.n_rows(), T_.n_cols, arma::fill::none);
    for_each_block(X.with_constant(), [&](const Block& block) {
        const arma::vec zero(block.X.n_rows);
        const PreciseMatrix rows{std::move(block.X)};
        for (arma::uword k = 0; k < T_.n_cols; ++k) {
            Z(block.rows, k) = add_product(zero, rows, arma::vec(T_.col(k))).hi;
        }
    });
    return {std::move(Z)};
}
/// @unfold

} // namespace melon::logistic_regression
