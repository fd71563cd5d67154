#pragma once

#include <melon/table/reading/table.hpp>

namespace melon::table {

/// Whether most cells are dates or times, or all are numbers such as 20220301, or the name says so of
/// text or of numbers such as 44621.
bool holds_dates(const Column& column);

/// Turns a column of dates into numbers: the days since 1 January 1970.
void count_days(const Table& table, Column& column);

} // namespace melon::table
