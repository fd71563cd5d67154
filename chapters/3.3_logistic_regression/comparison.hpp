#pragma once

#include <melon/optimise/descent.hpp>

#include <armadillo>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace melon::logistic_regression {

enum class Method { gradient_descent, bfgs, newton };

Direction direction_of(Method method, const Objective& objective);

using Path = std::vector<Iterate>;

/// Every iterate of a method on (3.27) as printed.
Path path_of(Method method, const arma::mat& X, const arma::vec& y, DescentOptions options = {});

/// The first step whose loss is within 1e-10 of `best`, or else the path's length.
std::size_t steps_to_arrive(const Path& path, double best);

/// The multiplications in one step, for m rows and n = d + 1 coefficients.
double work_per_step(Method method, double m, double n);

struct Effort {
    std::size_t steps = 0;
    double multiplications = 0;
};

/// What a method spends on a made-up table of m rows and d correlated features.
Effort effort(Method method, arma::uword m, arma::uword d, std::uint64_t seed);

} // namespace melon::logistic_regression
