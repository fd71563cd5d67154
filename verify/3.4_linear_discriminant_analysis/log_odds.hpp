#pragma once

#include <melon/linear_discriminant_analysis/fit.hpp>

namespace melon::verify {

/// Of class 1 against class 0.
inline arma::vec log_odds(const lda::Fit& model, const Design& design) {
    return arma::diff(model.scores(design), 1, 1);
}

} // namespace melon::verify
