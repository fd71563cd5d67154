#include <melon/base/limits.hpp>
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

} // namespace melon
