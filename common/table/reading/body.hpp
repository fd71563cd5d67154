#pragma once

#include <melon/table/reading/chunks.hpp>
#include <melon/table/reading/table.hpp>

#include <span>

namespace melon::table {

/// Reads the chunks in parallel, straight into the columns' values, and tallies their cells.
Lines read_body(const Source& source, const Layout& layout, std::span<const Chunk> chunks,
                std::span<Column> columns);

} // namespace melon::table
