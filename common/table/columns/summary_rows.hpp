#pragma once

#include <melon/table/reading/table.hpp>

namespace melon::table {

/// Refuses a row of totals or means at either end of the table, where no word among numbers has
/// given it away.
void refuse_summary_rows(Table& table);

} // namespace melon::table
