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
};

using Predictor = std::function<Prediction(const Design&)>;

} // namespace melon
