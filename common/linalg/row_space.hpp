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

/// The features with a value beyond limits::wild_distance.
arma::uvec wild_features(const Design& design);

/// A wide table with an intercept and a positive ridge on each feature, as a nearly square table with
/// a single ridge. Both have the same best scores.
class Narrowed {
public:
    /// The `wild` features stay as they are: in a basis, they would round the rest of their rows away.
    Narrowed(const Design& design, const arma::vec& ridges, const arma::uvec& wild);

    const Design& table() const { return space_.coordinates; }
    double ridge() const { return ridge_; }
    /// The wide table's coefficients, from a column (w; b) for each score of the narrow one.
    arma::mat widened(const arma::mat& B) const;

private:
    double ridge_;
    Scaling units_; ///< in which every feature has that ridge
    RowSpace space_;
};

} // namespace melon
