#pragma once

#include <melon/table/cells/tally.hpp>
#include <melon/table/formats/sample.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace melon::table {

struct Verdict {
    bool is_header;
    bool is_certain;
};

/// Whether the first of these rows names the columns of the others, going by the cells' types.
Verdict judge_header(std::span<const Row> rows, std::size_t width);

/// Whether these rows start with a header that its types give away.
bool starts_with_header(std::span<const Row> rows, std::size_t width);

/// Whether a row is the header, where the names to look for are known.
bool names_columns(const Row& row, std::span<const std::string> expected);

Tally tally_of(std::span<const Row> rows, std::size_t column);

/// Whether a column holds only distinct whole numbers, or only distinct words.
bool identifies_rows(std::span<const Row> rows, std::size_t column);

} // namespace melon::table
