#include <melon/exercises/ex10_rescaling_many_classes.hpp>

namespace melon::exercises {

/// ## Exercise 3.10: when is rescaling optimal with many classes? (多分类的再缩放) {#exercise-3.10}
///
/// *With two classes, rescaling by (3.48) gives the decisions of least expected cost. Under what
/// condition is that still so with $N$ classes, if only the costs of the mistakes are considered?*
///
/// Let $\mathit{cost}_{ij} > 0$ be the cost of calling a sample of class $i$ class $j$, and $\mathit{cost}_{ii} = 0$. If a
/// sample is of class $i$ with probability $p_i$, we expect the answer $j$ to cost
///
/// $$R_j = \sum_i p_i\, \mathit{cost}_{ij},$$
///
/// and the optimal answer is the one with the least $R_j$.
arma::mat expected_costs(const arma::mat& P, const arma::mat& cost) {
    return P * cost;
}

/// Rescaling is more modest. It gives each class one weight $w_j > 0$, and answers with the greatest
/// $w_j p_j$. For two classes that is (3.48), with $w_+/w_- = \mathit{cost}^+/\mathit{cost}^-$.
arma::uvec rescaled_choices(const arma::mat& P, const arma::vec& w) {
    return arma::index_max(P * arma::diagmat(w), 1);
}

/// Call the cost of its answer, less the least cost, its *regret*. We ask when there are weights for which
/// the regret is zero whatever $\boldsymbol p$ may be.
arma::vec rescaling_regret(const arma::mat& P, const arma::mat& cost, const arma::vec& w) {
    const arma::mat R = expected_costs(P, cost);
    const arma::uvec chosen = rescaled_choices(P, w);
    arma::vec regret(P.n_rows);
    for (arma::uword r = 0; r < P.n_rows; ++r) {
        regret(r) = R(r, chosen(r)) - R.row(r).min();
    }
    return regret;
}

/// **A necessary condition.** Take a sample that can only be of class $i$ or $j$. Rescaling changes
/// its answer from one to the other where $w_i p_i = w_j p_j$. The cheaper of the two answers
/// changes where $R_j = p_i\, \mathit{cost}_{ij}$ equals $R_i = p_j\, \mathit{cost}_{ji}$. Both must happen at the
/// same ratio $p_j/p_i$, so
///
/// $$\frac{w_i}{w_j} = \frac{\mathit{cost}_{ij}}{\mathit{cost}_{ji}} \quad\text{for every pair } i, j.$$
///
/// That is $N(N-1)/2$ linear equations $\mathit{cost}_{ji}\,w_i - \mathit{cost}_{ij}\,w_j = 0$ in $N$ unknowns. They have a
/// solution other than zero only if their matrix has rank below $N$, which is the condition of Zhou
/// and Liu (2006). It is easy to test: the pairs with class 1 already fix all the weights, and the
/// other pairs either agree or do not. The equations say that the matrix of the $\mathit{cost}_{ij}/w_i$ is symmetric.
std::optional<arma::vec> consistent_weights(const arma::mat& cost) {
    arma::vec w = cost.col(0) / cost.row(0).t();
    w(0) = 1;
    const arma::mat per_weight = cost.each_col() / w;
    if (arma::approx_equal(per_weight, per_weight.t(), "reldiff", 1e-12)) {
        return w;
    }
    return std::nullopt;
}

/// **It is not sufficient.** Symmetric costs always meet it, with equal weights. Take the costs
///
/// $$\mathbf C = \begin{pmatrix} 0 & 1 & 10 \\ 1 & 0 & 1 \\ 10 & 1 & 0 \end{pmatrix},
/// \qquad \boldsymbol p = (0.45,\ 0.15,\ 0.40).$$
///
/// Rescaling answers with the likeliest class, the first. But $\mathbf R = (4.15,\ 0.85,\ 4.65)$: the best
/// answer is the *least* likely class, a safe middle way between two that it is ruinous to confuse.
///
/// **The whole condition.** Suppose that the regret is always zero. Look at the border between the answers
/// $i$ and $j$: the $\boldsymbol p$ with $w_i p_i = w_j p_j$, at which every other $p_k$ is small. On one
/// side $i$ is optimal and on the other $j$, so on the border the two cost the same:
///
/// $$\begin{aligned} 0 = R_j - R_i &= p_i\, \mathit{cost}_{ij} - p_j\, \mathit{cost}_{ji}
/// \\ &\quad + \sum_{k \ne i, j} p_k\,(\mathit{cost}_{kj} - \mathit{cost}_{ki}). \end{aligned}$$
///
/// The first two terms cancel, by the necessary condition. The $p_k$ can be any small numbers, so each
/// bracket is zero: $\mathit{cost}_{kj} = \mathit{cost}_{ki}$. That holds for all $i$ and $j$ other than $k$, so **the cost of
/// a mistake must depend on the true class alone**, $\mathit{cost}_{kj} = c_k$. And that is also enough, for then
///
/// $$R_j = \sum_{k \ne j} p_k c_k = \sum_k p_k c_k - c_j p_j$$
///
/// is least where $c_j p_j$ is greatest, which is rescaling with $\boldsymbol w = \boldsymbol c$. With two
/// classes there is only one way to be wrong about a sample, so the condition always holds.
///
/// To see it, we try every $\boldsymbol p$ on a grid over the triangle $p_1 + p_2 + p_3 = 1$.
/// @fold The grid
arma::mat probability_triangle(arma::uword steps) {
    arma::umat counts(3, 0);
    for (arma::uword first = 0; first <= steps; ++first) {
        for (arma::uword second = 0; first + second <= steps; ++second) {
            counts = arma::join_rows(counts, arma::uvec{first, second, steps - first - second});
        }
    }
    return arma::conv_to<arma::mat>::from(counts.t()) / static_cast<double>(steps);
}
/// @unfold

/// @output rescaling-with-three-classes
///
/// @figure rescaling-regret

} // namespace melon::exercises
