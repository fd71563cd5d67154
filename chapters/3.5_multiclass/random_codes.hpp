#pragma once

#include <melon/design/random.hpp>
#include <melon/multiclass/codes.hpp>

#include <armadillo>

#include <cstdint>
#include <optional>

namespace melon::multiclass {

enum class Density {
    dense,  ///< a binary code
    sparse, ///< a ternary one, about half of it zeros
};

/// A random code in which some column opposes every pair of classes. No column has an empty side,
/// and none repeats or negates another while unused ones are left. Throws InputError if the length
/// is too small for N classes, or past the limit.
Code random_code(arma::uword N, Density density, std::optional<arma::uword> length = {},
                 std::uint64_t seed = default_seed);

} // namespace melon::multiclass
