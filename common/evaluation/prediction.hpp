#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

#include <functional>

namespace melon {

/// What a model says of some rows. It fills in the parts that it has.
struct Prediction {
    arma::vec values = {};
    arma::uvec labels = {};
    arma::mat probabilities = {}; ///< a column per class
    arma::mat projections = {};   ///< a column per direction
    arma::mat shares = {};        ///< a column per feature: what it adds to the value
    arma::vec log_odds = {};      ///< of class 1, from a two-class model without probabilities
};

/// A two-class model calls its positive class 1. This puts that class where the table has it.
inline Prediction with_positive_at(arma::uword positive, Prediction prediction) {
    if (positive == 0) {
        prediction.labels = 1 - prediction.labels;
        prediction.probabilities.swap_cols(0, 1);
    }
    return prediction;
}

using Predictor = std::function<Prediction(const Design&)>;

} // namespace melon
