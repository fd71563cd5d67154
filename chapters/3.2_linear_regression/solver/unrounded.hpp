#pragma once

#include <melon/linalg/basis.hpp>
#include <melon/linalg/precise_scores.hpp>

#include <memory>

namespace melon::linear_regression {

struct Unrounded {
    std::shared_ptr<const Basis> basis;
    PreciseVector coefficients;

    arma::mat scores(const Design& design) const;
    /// The same model in the design's own features, which holds nothing of the fitted rows. Empty
    /// if the basis is those features, or if only the basis can allow for the rounding of the rows.
    PreciseScores multiplied_out(const Design& fitted) const;
};

} // namespace melon::linear_regression
