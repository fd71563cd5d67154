#include <melon/table/cells/cell.hpp>
#include <melon/table/formats/row.hpp>

namespace melon::table {
namespace {

bool shows_number(const std::string& cell) {
    return read_cell(cell).is_number();
}

} // namespace

std::size_t filled_cells(const Row& row) {
    return row.cells.size() - static_cast<std::size_t>(std::ranges::count(row.cells, ""));
}

std::size_t filled_length(const Row& row) {
    std::size_t length = row.cells.size();
    while (length > 0 && row.cells[length - 1].empty()) {
        --length;
    }
    return length;
}

bool has_number(const Row& row) {
    return std::ranges::any_of(row.cells, shows_number);
}

bool has_only_numbers(const Row& row) {
    return std::ranges::all_of(row.cells, shows_number);
}

} // namespace melon::table
