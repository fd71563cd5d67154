#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

// A code for "missing", such as 1e20, may fill a row. The other rows are then lost in its rounding,
// and all the columns look alike. Distances are in the units of in_typical_distances().

namespace melon {

/// The one guard, which every fit calls first. Throws InputError if two
/// values of one row lie beyond limits::wild_distance.
void require_no_wild_rows(const Design& design);

/// The table with each row beyond the distance moved along its line to a typical row, until it is an
/// ordinary one. A row that repeats the wild values of another keeps its difference from that one instead.
/// Neither changes any dependence among the columns.
arma::mat tamed(const Design& design, double distances);

/// The rows in which two or more features are beyond the distance.
arma::uvec rows_with_wild_pair(const Design& design, double distances);

/// Throws InputError, citing the row's two wildest values.
[[noreturn]] void refuse_wild_row(const Design& design, arma::uword row);

} // namespace melon
