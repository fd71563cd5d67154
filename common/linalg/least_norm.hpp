#pragma once

#include <melon/linalg/factor.hpp>

#include <armadillo>

namespace melon {

/// Factor::least_norm, prepared once for many vectors. Small entries keep their digits too, however
/// the columns' units differ.
class LeastNorm {
public:
    /// Leaves every vector as it is.
    LeastNorm() = default;
    explicit LeastNorm(const Factor& factor);

    arma::mat operator()(arma::mat w) const;

private:
    void exchange(arma::uword i, arma::uword j);
    void balance();

    // Vectors have the same image under Z just when they have the same w(basic) + C w(free).
    arma::uvec basic_;
    arma::uvec free_;
    arma::uvec dependent_; ///< those that are not free either are columns of zeros
    arma::mat C_;
    arma::mat R_; ///< the Cholesky factor of I + CCᵀ or of I + CᵀC, whichever is smaller
};

} // namespace melon
