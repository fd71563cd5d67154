#include <melon/logistic_regression/solver/basis.hpp>

namespace melon::logistic_regression {

/// ### Dependent columns (线性相关的列)
///
/// If some combination of the features is constant, a whole line of $\beta$ gives the same scores,
/// and $H$ is singular everywhere. As in [section 3.2](3.2.md), we fit a largest set of independent
/// features, and then report the $\beta$ of least $\lVert w \rVert$ among those with the same
/// scores. A ridge on every feature makes $H$ positive definite, and leaves nothing to decide.
/// @fold Finding the independent features
Basis find_basis(const Design& X, const arma::vec& ridge) {
    if (arma::all(ridge > 0)) {
        const arma::uword d = X.n_features();
        Basis basis{{.factor = {}, .mean = arma::vec(d)}};
        basis.factor.independent = arma::find(ridge);
        basis.factor.dependence.set_size(d, 0);
        return basis;
    }
    return {find_dependences(X, ridge)};
}
/// @unfold

/// Weight that moves between dependent features leaves $w^\top(x - \bar x)$ as it is. So the
/// intercept only has to keep the score at the mean, $w^\top \bar x + b$, unchanged.
/// @fold To the independent features, and back
arma::vec Basis::reduced(const arma::vec& beta) const {
    const arma::vec w = beta.head(mean.n_elem);
    const arma::vec kept = w(factor.independent) + factor.dependence * w(factor.dependent);
    arma::vec moved = w;
    moved(factor.independent) -= kept;
    return arma::join_cols(kept, arma::vec{beta.back() + arma::dot(mean, moved)});
}

arma::vec Basis::completed(const arma::vec& beta) const {
    arma::vec all(mean.n_elem + 1);
    all(factor.independent) = beta.head(factor.rank());
    all.back() = beta.back();
    return shortest(all);
}
/// @unfold

} // namespace melon::logistic_regression
