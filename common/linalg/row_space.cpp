#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/design/typical.hpp>
#include <melon/linalg/row_space.hpp>

namespace melon {

RowSpace row_space(const Design& design) {
    limits::require_memory(3 * static_cast<double>(design.n_rows() * design.n_features()),
                           "a basis of the rows");
    // Householder's QR keeps the digits of small features only if the large ones come first.
    const arma::uvec order =
        arma::stable_sort_index(arma::max(arma::abs(design.matrix())), "descend");
    arma::mat Q;
    arma::mat R;
    arma::qr_econ(Q, R, design.with_features(order).matrix().t());
    return {Q.rows(arma::sort_index(order)), Design(R.t()).weighted(design.row_weights())};
}

arma::uvec wild_features(const Design& design) {
    return arma::find(
        sum_over_blocks(in_typical_distances(design), arma::urowvec(design.n_features()),
                        [](const Block& block, arma::urowvec& count) {
                            count += arma::any(arma::abs(block.X) > limits::wild_distance, 0);
                        }));
}

Narrowed::Narrowed(const Design& design, const arma::vec& ridges, const arma::uvec& wild)
    : ridge_(ridges.min()), units_{typical_values(design), arma::sqrt(ridge_ / ridges)} {
    const Design X = units_.applied_to(design);
    arma::uvec tame = counting_from(0, X.n_features());
    tame.shed_rows(wild);
    const auto [Q, Z] = row_space(X.with_features(tame));
    space_.coordinates = Design(arma::join_rows(Z.matrix(), X.with_features(wild).matrix()))
                             .weighted(X.row_weights());
    space_.basis.zeros(X.n_features(), Q.n_cols + wild.n_elem);
    space_.basis(tame, counting_from(0, Q.n_cols)) = Q;
    space_.basis(wild, counting_from(Q.n_cols, wild.n_elem)) = arma::eye(wild.n_elem, wild.n_elem);
}

arma::mat Narrowed::widened(const arma::mat& B) const {
    return units_.to_table(
        arma::join_cols(space_.basis * B.head_rows(B.n_rows - 1), B.tail_rows(1)));
}

} // namespace melon
