#include <melon/linalg/triangle.hpp>
#include <melon/multiclass/solver/softmax_passes.hpp>
#include <melon/multiclass/solver/softmax_step.hpp>

#include <memory>
#include <utility>

namespace melon::multiclass::softmax {
namespace {

// Keeps a scale positive where all curvature has underflowed.
constexpr double least_curvature = 1e-100;

// Solves with A scaled to a unit diagonal. It is only a guess, so a nudge may keep it regular.
LinearMap correlation_solver(arma::mat A) {
    const arma::vec scale = arma::sqrt(A.diag() + least_curvature);
    A.each_col() /= scale;
    A.each_row() /= scale.t();
    A.diag().fill(1 + (1e-13 * static_cast<double>(A.n_rows)));
    const auto R = std::make_shared<const arma::mat>(arma::chol(arma::symmatu(A)));
    return [R](const arma::mat& r) { return back_substitute(*R, forward_substitute(*R, r)); };
}

// Divides by the root of `diagonal` before and after `solve`. The classes' steps add up to zero.
LinearMap scaled_guess(const arma::mat& diagonal, const LinearMap& solve) {
    const arma::mat scale = arma::sqrt(diagonal + least_curvature);
    return [scale, solve](const arma::mat& r) -> arma::mat {
        const arma::mat step = solve((r.each_col() - arma::mean(r, 1)) / scale) / scale;
        return step.each_col() - arma::mean(step, 1);
    };
}

} // namespace

/// ### Newton's step without the Hessian
///
/// We minimise by Newton's method (3.29), whose step is $-\delta$, where $H\delta = g$ and $g$ is
/// the gradient. That $\delta$ is the lowest point of the bowl
/// $q(\delta) = \frac12 \delta^\top H \delta - g^\top \delta$, and **conjugate gradients**
/// (共轭梯度法) finds it from products with $H$ alone.
///
/// At $\delta$ the bowl falls along the residual $r = g - H\delta$. Along a direction $v$, the
/// slope of $q(\delta + \alpha v)$ is $\alpha\, v^\top H v - v^\top r$, which vanishes at
/// $\alpha = v^\top r / v^\top H v$. Going there leaves the residual $r' = r - \alpha H v$, with
/// $v^\top r' = 0$.
///
/// Let $G$, symmetric and positive definite, be a guess at $H^{-1}$ (a *preconditioner*). The first
/// direction is $Gr$. Each later one is $v' = Gr' + \gamma v$, with $\gamma$ chosen so that
/// $v^\top H v' = 0$: moving along $v'$ then leaves the slope along $v$ at zero, and no work is
/// undone.
///
/// Both numbers simplify. Since $v^\top r' = 0$, we have $v'^\top r' = r'^\top G r'$, and so in
/// every round $v^\top r = r^\top G r$. And $Gr$ is a combination of $v$ and the direction before
/// it. The slope is now zero along both, so $r'^\top G r = 0$. With $Hv = (r - r')/\alpha$, that
/// gives
///
/// $$\alpha = \frac{r^\top G r}{v^\top H v}, \qquad
/// \gamma = -\frac{r'^\top G H v}{v^\top H v} = \frac{r'^\top G r'}{r^\top G r}.$$
///
/// With $G = H^{-1}$ one round is enough; a rougher guess takes more rounds to the same answer.
bool conjugate_gradients(const LinearMap& H, const LinearMap& guess, const arma::mat& g,
                         double share, std::size_t budget, Solution& solution) {
    auto& [delta, r, products] = solution;
    const double aim = share * arma::dot(g, guess(g));
    arma::mat v = guess(r);
    double rGr = arma::dot(r, v);
    for (; rGr > aim && budget > 0; --budget, ++products) {
        const arma::mat Hv = H(v);
        const double vHv = arma::dot(v, Hv);
        if (vHv <= 0) { // only by rounding
            return false;
        }
        delta += (rGr / vHv) * v;
        r -= (rGr / vHv) * Hv;
        const arma::mat Gr = guess(r);
        const double previous = std::exchange(rGr, arma::dot(r, Gr));
        v = Gr + (rGr / previous) * v;
    }
    return rGr <= aim;
}

/// We keep four guesses. The cheapest takes $H$ for diagonal: on standardised features, class $k$
/// has about $c_k = \sum_i p_{ik}(1 - p_{ik})$ there, plus the ridge.
/// @fold The diagonal guess
LinearMap diagonal_guess(const arma::rowvec& curvature, const arma::vec& ridge) {
    arma::mat diagonal = arma::repmat(curvature, ridge.n_elem, 1);
    diagonal.each_col() += ridge;
    return scaled_guess(diagonal, [](const arma::mat& r) { return r; });
}
/// @unfold

/// The second knows how the features are correlated. It gives every class a share of
/// $\sum_k H_{kk}$ in proportion to $c_k$, and needs one matrix of the size of (3.31).
/// @fold The pooled guess
LinearMap pooled_guess(const Design& X, const arma::mat& B, const arma::rowvec& curvature,
                       const arma::vec& ridge) {
    arma::mat block = pooled_hessian(X, B) / static_cast<double>(B.n_cols);
    arma::mat diagonal = block.diag() * curvature / (arma::mean(curvature) + least_curvature);
    diagonal.each_col() += ridge;
    block.diag() += ridge;
    return scaled_guess(diagonal, correlation_solver(std::move(block)));
}
/// @unfold

/// The third gives every class its own block $H_{kk}$, and ignores how the classes pull on each other.
/// @fold The guess class by class
LinearMap classwise_guess(const Design& X, const arma::mat& B, const arma::vec& ridge) {
    arma::cube blocks = diagonal_blocks(X, B);
    arma::mat diagonal(arma::size(B));
    std::vector<LinearMap> solvers;
    for (arma::uword k = 0; k < B.n_cols; ++k) {
        blocks.slice(k).diag() += ridge;
        diagonal.col(k) = blocks.slice(k).diag();
        solvers.push_back(correlation_solver(blocks.slice(k)));
    }
    return scaled_guess(diagonal, [solvers](arma::mat r) {
        for (arma::uword k = 0; k < r.n_cols; ++k) {
            r.col(k) = solvers[k](r.col(k));
        }
        return r;
    });
}
/// @unfold

/// The last is $H$ itself, which is singular along the common shifts of all $\beta_k$. We keep
/// $\sum_k \beta_k = 0$ and never move that way, so we may give those directions any curvature. Adding
/// one and the same block to every $H_{kl}$ does it: a step whose parts add up to zero does not feel it.
/// @fold The whole Hessian as a guess
arma::mat regular_hessian(const Design& X, const arma::mat& B, const arma::vec& ridge) {
    arma::mat H = whole_hessian(X, B);
    H.diag() += arma::repmat(ridge, B.n_cols, 1);
    const arma::vec least = arma::min(arma::reshape(H.diag(), arma::size(B)), 1);
    H += arma::repmat(arma::diagmat(least), B.n_cols, B.n_cols);
    return H;
}

LinearMap whole_guess(const Design& X, const arma::mat& B, const arma::vec& ridge) {
    arma::mat H = regular_hessian(X, B, ridge);
    const arma::mat diagonal = arma::reshape(H.diag(), arma::size(B));
    return scaled_guess(
        diagonal, [solve = correlation_solver(std::move(H))](const arma::mat& r) -> arma::mat {
            return arma::reshape(solve(arma::vectorise(r)), arma::size(r));
        });
}
/// @unfold

} // namespace melon::multiclass::softmax
