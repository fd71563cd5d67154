#pragma once

#include <melon/table/table.hpp>

#include <vector>

namespace melon::table {

/// Refuses the first column of numbers that holds anything else.
void require_clean_numbers(Table& table);

/// The features worth fitting. Row numbers, names, dates and empty spacers are left out, and `data`
/// says so.
std::vector<Column*> screen_features(Table& table, Dataset& data);

} // namespace melon::table
