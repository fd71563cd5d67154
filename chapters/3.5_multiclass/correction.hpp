#pragma once

#include <melon/design/random.hpp>
#include <melon/multiclass/codes.hpp>

#include <armadillo>

#include <optional>

namespace melon::multiclass {

/// Entry (k, l) counts the columns in which rows k and l have opposite signs.
arma::mat oppositions(const Code& M);

/// The least of those counts over all pairs of classes.
arma::uword min_distance(const Code& M);

/// How many wrong classifiers a binary code is sure to survive. A code with zeros, or with a
/// repeated row, promises nothing.
std::optional<arma::uword> correctable_errors(const Code& M);

/// The share of trials in which a binary code, with this many signs of a code word flipped at
/// random, still has that code word strictly nearest.
double share_corrected(const Code& M, arma::uword errors, arma::uword trials, Random& random);

} // namespace melon::multiclass
