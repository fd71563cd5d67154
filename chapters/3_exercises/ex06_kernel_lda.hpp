#pragma once

#include <melon/design/random.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

#include <functional>

namespace melon::exercises {

/// Entry (i, j) is κ(row i of A, row j of B).
using Kernel = std::function<arma::mat(const arma::mat& A, const arma::mat& B)>;

Kernel polynomial_kernel(double degree);
Kernel gaussian_kernel(double width);

struct KernelDiscriminant {
    Kernel kernel;
    arma::mat X;  ///< the training rows
    lda::Fit fit; ///< its directions are the α

    Prediction predict(const Design& design) const;
};

KernelDiscriminant kernel_lda(const Dataset& data, const Kernel& kernel, double ridge);

/// Two classes of `each` rows, on circles of radius 1 and 2, with normal noise of deviation 0.2.
Dataset two_rings(arma::uword each, Random& random);

} // namespace melon::exercises
