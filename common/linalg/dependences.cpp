#include <melon/base/input_error.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linalg/gram.hpp>

namespace melon {

Dependences find_dependences(const Design& X, const arma::vec& ridge,
                             const arma::vec& sensitivity) {
    const GroupScatter sums =
        scatter_as_one_group(X, X.n_features() <= X.n_rows() || arma::any(ridge));
    const arma::vec mean = sums.anchors + sums.shifts;
    arma::vec size = arma::sqrt(sums.squares + X.total_weight() * arma::square(mean));
    if (!size.is_finite()) {
        throw InputError("The features must be finite, and at most 1e100 in size.");
    }
    if (!sensitivity.is_empty()) {
        size %= sensitivity;
    }
    return {factor(X.centred(mean), sums.matrix, size, ridge), mean};
}

/// Weight that moves between dependent features leaves wᵀ(x - mean) as it is, so the intercept only
/// has to keep the score at the mean.
arma::mat Dependences::shortest(const arma::mat& B) const {
    const arma::mat W = B.head_rows(mean.n_elem);
    const arma::mat least = factor.least_norm(W);
    return arma::join_cols(least, B.tail_rows(1) + mean.t() * (W - least));
}

} // namespace melon
