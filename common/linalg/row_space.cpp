#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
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

bool has_wild_value(const Design& design) {
    return 0 < sum_over_blocks(in_typical_distances(design), arma::uword{0},
                               [](const Block& block, arma::uword& count) {
                                   count += arma::accu(arma::abs(block.X) > limits::wild_distance);
                               });
}

Narrowed::Narrowed(const Design& design, const arma::vec& ridges)
    : ridge(ridges.min()), units{typical_values(design), arma::sqrt(ridge / ridges)},
      space(row_space(units.applied_to(design))) {}

arma::mat Narrowed::to_table(const arma::mat& B) const {
    return units.to_table(arma::join_cols(space.basis * B.head_rows(B.n_rows - 1), B.tail_rows(1)));
}

} // namespace melon
