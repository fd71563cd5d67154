#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace melon::table {

/// One of a file's first records, kept to judge its layout by.
struct Row {
    std::vector<std::string> cells;
    std::size_t line;
    std::size_t offset;
};

std::size_t filled_cells(const Row& row);
/// Up to the last cell that is not empty.
std::size_t filled_length(const Row& row);
bool has_number(const Row& row);
bool has_only_numbers(const Row& row);

/// Whether a row has `width` cells, apart from empty ones after them.
template <class Cells>
bool fits(const Cells& cells, std::size_t width) {
    return cells.size() >= width &&
           std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(width), cells.end(),
                       [](const auto& cell) { return cell.empty(); });
}

} // namespace melon::table
