#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

namespace melon {

/// X = coordinates × basisᵀ, for a design with more columns than rows. Under a ridge the best weights
/// are a combination of the rows, so a model can be fitted to these few coordinates instead.
struct RowSpace {
    arma::mat basis;    ///< orthonormal columns, one for each row of X
    Design coordinates; ///< square, with the weights of the rows
};

RowSpace row_space(const Design& design);

} // namespace melon
