#include <melon/table/cells/words.hpp>
#include <melon/table/formats/header.hpp>
#include <melon/table/formats/titles.hpp>

#include <algorithm>

namespace melon::table {
namespace {

/// In "# of rooms", and in a row that has several, the mark means "number".
bool is_comment(const Row& row) {
    const auto is_marked = [](const std::string& cell) { return cell.starts_with("# "); };
    const std::string_view first = row.cells.front();
    const bool names_a_count =
        row.cells.size() > 1 && (is_among(first.substr(0, 5), words("# of ")) ||
                                 std::ranges::count_if(row.cells, is_marked) > 1);
    return (first == "#" || is_marked(row.cells.front())) && !names_a_count;
}

/// The number of comments at the top. The last may be the header, as NumPy writes it: "# x y".
std::size_t count_comments(std::span<Row> rows, std::size_t width) {
    const auto count =
        static_cast<std::size_t>(std::ranges::find_if_not(rows, is_comment) - rows.begin());
    if (count == 0 || count == rows.size()) {
        return 0;
    }
    std::vector<std::string>& last = rows[count - 1].cells;
    if (last.front() != "#") {
        last.front().erase(0, 2);
    } else if (filled_length(rows[count - 1]) > width) {
        last.erase(last.begin());
    }
    return fits(last, width) && !starts_with_header(rows.subspan(count), width) ? count - 1 : count;
}

/// Titles may be as wide as the table if a blank line sets them apart from a header.
bool follows_wide_title(std::span<const Row> rows, std::size_t title, std::size_t i,
                        std::size_t width) {
    const auto has_gap_above = [&](std::size_t k) {
        return k < rows.size() && rows[k].line > rows[k - 1].line + 1;
    };
    return has_gap_above(i) && !has_gap_above(i + 1) && !has_number(rows[i]) &&
           rows[i].cells != rows[title].cells && starts_with_header(rows.subspan(i), width) &&
           tally_of(rows.subspan(title + 1, i - title - 1), width - 1).numbers() == 0 &&
           !has_only_numbers(rows[title]);
}

/// Headings that span columns leave gaps above the row that names them. A name that spans both rows
/// is moved down.
bool joins_two_rows(std::span<Row> rows, std::size_t width) {
    if (rows.size() < 3 || has_number(rows[1]) || !starts_with_header(rows.subspan(1), width)) {
        return false;
    }
    const std::vector<std::string>& upper = rows[0].cells;
    std::vector<std::string>& lower = rows[1].cells;
    bool fills_a_gap = false;
    for (std::size_t j = 0; j < width; ++j) {
        fills_a_gap = fills_a_gap || (upper[j].empty() && !lower[j].empty());
    }
    for (std::size_t j = 0; j < width && fills_a_gap; ++j) {
        lower[j] = lower[j].empty() ? upper[j] : lower[j];
    }
    return fills_a_gap;
}

/// A row that could be a faulty part of it is no title.
std::size_t count_titles(std::span<Row> rows, std::size_t width) {
    const auto is_lone = [&](const Row& row) {
        return width > 1 && filled_length(row) == 1 && !has_number(row);
    };
    const std::size_t usual_fill =
        filled_cells(*std::ranges::max_element(rows.subspan(rows.size() / 2), {}, filled_cells));
    const auto is_full = [&](const Row& row) {
        return fits(row.cells, width) && !is_lone(row) && 2 * filled_cells(row) > usual_fill;
    };
    const auto first_full =
        static_cast<std::size_t>(std::ranges::find_if(rows, is_full) - rows.begin());
    for (std::size_t i = first_full + 1; i < std::min(rows.size(), first_full + 3); ++i) {
        if (is_full(rows[i]) && follows_wide_title(rows, first_full, i, width)) {
            return i;
        }
    }
    if (joins_two_rows(rows.subspan(first_full), width)) {
        return first_full + 1;
    }
    if (first_full < rows.size() && judge_header(rows.subspan(first_full), width).is_header) {
        return first_full;
    }
    const auto lone =
        static_cast<std::size_t>(std::ranges::find_if_not(rows, is_lone) - rows.begin());
    return lone == rows.size() ? 0 : lone;
}

} // namespace

std::size_t count_rows_above(std::span<Row> rows, std::size_t width) {
    const std::size_t comments = count_comments(rows, width);
    return comments + count_titles(rows.subspan(comments), width);
}

} // namespace melon::table
