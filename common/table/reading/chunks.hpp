#pragma once

#include <melon/table/formats/sample.hpp>

#include <cstddef>
#include <vector>

namespace melon::table {

/// Whole records of a table's body, which one thread reads.
struct Chunk {
    std::size_t begin;
    std::size_t end;
    std::size_t rows = 0;
    std::size_t first_row = 0;
    std::size_t first_line = 0;
};

/// Cuts the text from the first row of `body` to the end of the file, and counts the rows.
std::vector<Chunk> cut_into_chunks(const Source& source, const Sample& body,
                                   std::size_t chunk_bytes);

} // namespace melon::table
