#pragma once

#include <melon/design/design.hpp>

namespace melon {

/// A code for "missing", such as 1e20, may fill a row. The other rows are then lost in its rounding,
/// and the columns look alike. So every fit calls this first. It throws InputError if two attributes
/// are wild in one row: further from their medians than limits::wild_distance typical distances, or
/// cut off from the other values by a gap that their powers widen as far.
///
/// As a rule it reads only a few rows of the attributes whose `largest` is known.
void require_no_wild_rows(const Design& design);

} // namespace melon
