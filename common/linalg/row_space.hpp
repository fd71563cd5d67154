#pragma once

#include <melon/design/design.hpp>
#include <melon/design/scaling.hpp>

#include <armadillo>

namespace melon {

/// X = coordinates × basisᵀ, for a design with more columns than rows. Under a ridge the best weights
/// are a combination of the rows, so a model can be fitted to these few coordinates instead.
struct RowSpace {
    arma::mat basis;    ///< orthonormal columns, one for each row of X
    Design coordinates; ///< square, with the weights of the rows
};

RowSpace row_space(const Design& design);

/// Whether some value lies beyond limits::wild_distance. Finding the basis would round its row away.
bool has_wild_value(const Design& design);

/// A wide table with an intercept and a positive ridge on each feature, as a square table with a
/// single ridge. Both have the same best scores.
struct Narrowed {
    Narrowed(const Design& design, const arma::vec& ridges);

    /// The wide table's coefficients, from a column (w; b) for each score of the square one.
    arma::mat to_table(const arma::mat& B) const;

    double ridge;
    Scaling units; ///< in which every feature has that ridge
    RowSpace space;
};

} // namespace melon
