#pragma once

#include <armadillo>

#include <functional>

namespace melon {

/// A function to minimise, or whose derivatives are to be checked. The Hessian may be left out.
struct Objective {
    std::function<double(const arma::vec&)> value;
    std::function<arma::vec(const arma::vec&)> gradient = {};
    std::function<arma::mat(const arma::vec&)> hessian = {};
};

} // namespace melon
