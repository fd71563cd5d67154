#include <melon/base/limits.hpp>
#include <melon/design/parallel.hpp>
#include <melon/linalg/factor.hpp>
#include <melon/linalg/least_norm.hpp>
#include <melon/linalg/triangle.hpp>

namespace melon {

arma::uvec Factor::entangled() const {
    const arma::uvec used = independent(arma::find(arma::any(dependence, 1)));
    return arma::sort(arma::join_cols(used, dependent));
}

arma::mat Factor::solve(const arma::mat& g) const {
    const SerialBlas serial_blas;
    arma::mat w(arma::size(g));
    w.rows(independent) = back_substitute(R, forward_substitute(R, g.rows(independent)));
    return w;
}

arma::mat Factor::least_norm(const arma::mat& w) const {
    return LeastNorm(*this)(w);
}

arma::mat Factor::null_space() const {
    const arma::uword q = dependent.n_elem;
    limits::require_memory(static_cast<double>((rank() + q) * q), "a basis of the null space");
    arma::mat basis(rank() + q, q);
    basis.rows(independent) = -dependence;
    for (arma::uword j = 0; j < q; ++j) {
        basis(dependent(j), j) = 1;
    }
    return basis;
}

} // namespace melon
