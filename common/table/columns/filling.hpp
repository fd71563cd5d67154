#pragma once

#include <melon/table/dataset.hpp>

namespace melon::table {

/// `design`, with the values of `unfilled`, the same rows with NaN in their gaps. A gap takes the
/// mean or the commonest level of `training`, and so does a level that `training` lacks.
Design filled(Design design, const Design& unfilled, const Design& training);

/// Fills the gaps of a dataset just read, and says with what.
void fill_gaps(Dataset& data, const Design& training);

} // namespace melon::table
