#pragma once

#include <melon/table/formats/row.hpp>

#include <cstddef>
#include <span>

namespace melon::table {

/// How many of a file's first rows are comments and titles, above a table of this width. A header
/// that is written as a comment loses its "#".
std::size_t count_rows_above(std::span<Row> rows, std::size_t width);

} // namespace melon::table
