#pragma once

#include <melon/table/dataset.hpp>

namespace melon::table {

/// Copies of well-known tables go round with misprints. If the table is a built-in one but for a few
/// numbers, this adds a note that names them.
void note_misprints(Dataset& data);

} // namespace melon::table
