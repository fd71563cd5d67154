#pragma once

#include <melon/table/formats/records.hpp>
#include <melon/table/formats/row.hpp>
#include <melon/table/formats/source.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace melon::table {

/// The first records of a file, split by the separator that suits them best.
struct Sample {
    Separator separator;
    std::vector<Row> rows;
    std::size_t end_line; ///< where the text after them starts
    std::size_t end_offset;
};

Sample take_sample(const Source& source, std::optional<Separator> separator = {});

/// The most frequent number of cells, single cells aside; the later one in a tie. 1 if there is none.
std::size_t usual_width(std::span<const Row> rows);

} // namespace melon::table
