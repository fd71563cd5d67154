#pragma once

#include <armadillo>

#include <cstdint>
#include <random>

namespace melon {

inline constexpr std::uint64_t default_seed = 2016;

/// Random numbers that depend on the seed alone, and not on the standard library in use.
class Random {
public:
    /// Streams of one seed are independent: give each parallel task its own.
    explicit Random(std::uint64_t seed = default_seed, std::uint64_t stream = 0);

    /// One of 0, ..., n - 1.
    arma::uword below(arma::uword n);
    /// In [0, 1).
    double uniform();
    double normal();
    arma::mat uniform(arma::uword rows, arma::uword columns);
    arma::mat normal(arma::uword rows, arma::uword columns);
    /// `count` different ones of 0, ..., n - 1, in random order.
    arma::uvec sample(arma::uword n, arma::uword count);
    arma::uvec permutation(arma::uword n) { return sample(n, n); }

private:
    std::mt19937_64 engine_;
};

} // namespace melon
