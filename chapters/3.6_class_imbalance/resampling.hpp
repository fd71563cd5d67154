#pragma once

#include <melon/design/random.hpp>

#include <armadillo>

#include <vector>

namespace melon::class_imbalance {

/// The numbers of the rows of each class. Of two equal classes, the positive one counts as rare.
struct Sides {
    arma::uvec rare;
    arma::uvec common;
};

/// For targets of 0 and 1. Throws InputError unless both occur.
Sides sides_of(const arma::vec& y);

/// The rare rows and as many common ones, in the table's order.
arma::uvec undersample(const Sides& sides, Random& random);

/// How many undersampled tables it takes to use every common row.
arma::uword members_to_cover(const Sides& sides);

/// That many undersampled tables, none of which takes a common row again while another is unused.
std::vector<arma::uvec> easy_ensemble(const Sides& sides, arma::uword members, Random& random);

/// For each row that the rare class lacks, a position in `sides.rare`, in ascending order. All
/// positions occur equally often, to within one.
arma::uvec parents(const Sides& sides, Random& random);

/// Every row of the table, and then copies of rare rows until the classes are equal.
arma::uvec oversample(const Sides& sides, Random& random);

} // namespace melon::class_imbalance
