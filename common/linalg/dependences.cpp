#include <melon/base/input_error.hpp>
#include <melon/design/typical.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linalg/gram.hpp>

namespace melon {

Dependences dependences_as_rounded(const Design& X, const arma::vec& sensitivity,
                                   const arma::vec& ridge) {
    Dependences found;
    const double m = X.total_weight();
    arma::mat gram;
    arma::vec squares;
    if (X.n_features() > X.n_rows() && !arma::any(ridge)) {
        const Spread columns = spread(X);
        found.mean = columns.mean;
        squares = m * arma::square(columns.sd);
    } else {
        Scatter columns = scatter(X);
        found.mean = columns.mean;
        gram = std::move(columns.matrix);
        squares = gram.diag();
    }
    const arma::vec size = arma::sqrt(arma::abs(squares) + m * arma::square(found.mean));
    if (!size.is_finite()) {
        throw InputError("The features must be finite, and at most 1e100 in size.");
    }
    found.factor = factor(X.centred(found.mean), gram, size % sensitivity, ridge);
    return found;
}

Dependences find_dependences(const Design& X, const arma::vec& ridge) {
    const arma::vec once = arma::ones(X.n_features());
    Dependences found = dependences_as_rounded(X, once, ridge);
    if (found.factor.dependent.is_empty() || remoteness(X).max() <= remote::in_dependences) {
        return found;
    }
    const Design drawn_in(tamed(X, remote::in_dependences));
    Dependences of_tamed = dependences_as_rounded(drawn_in.weighted(X.row_weights()), once, ridge);
    return of_tamed.factor.rank() >= found.factor.rank() ? of_tamed : found;
}

/// Weight that moves between dependent features leaves wᵀ(x - mean) as it is, so the intercept only
/// has to keep the score at the mean.
arma::mat Dependences::shortest(const arma::mat& B) const {
    const arma::mat W = B.head_rows(mean.n_elem);
    const arma::mat least = factor.least_norm(W);
    return arma::join_cols(least, B.tail_rows(1) + mean.t() * (W - least));
}

} // namespace melon
