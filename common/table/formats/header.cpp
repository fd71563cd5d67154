#include <melon/base/text.hpp>
#include <melon/table/formats/header.hpp>

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_set>

namespace melon::table {
namespace {

std::string_view cell_of(const Row& row, std::size_t column) {
    return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

/// What the first row has above the columns of the others.
struct Evidence {
    std::size_t words_over_numbers = 0; ///< or over dates
    std::size_t words_over_other_levels = 0;
    bool has_fractions = false;
    bool repeats_a_level = false;
    std::vector<double> numbers; ///< those that could be data
    std::size_t odd_numbers = 0; ///< those of them that are unlike their column
};

bool is_unlike(Cell cell, std::span<const Row> body, std::size_t j, const Tally& below) {
    const auto lies = [&](auto compare) {
        return std::ranges::none_of(body, [&](const Row& row) {
            return compare(read_cell(cell_of(row, j)).value, cell.value);
        });
    };
    return (cell.look == Look::whole && 2 * below.wholes() < below.numbers()) ||
           lies(std::less_equal()) || lies(std::greater_equal());
}

std::size_t distinct_cells(std::span<const Row> rows, std::size_t column) {
    std::set<std::string_view> distinct;
    for (const Row& row : rows) {
        distinct.insert(cell_of(row, column));
    }
    return distinct.size();
}

Evidence gather_evidence(const Row& first, std::span<const Row> body, std::size_t width) {
    Evidence evidence;
    for (std::size_t j = 0; j < width; ++j) {
        const std::string_view text = cell_of(first, j);
        const Cell cell = read_cell(text);
        const Tally below = tally_of(body, j);
        if (cell.is_number()) {
            evidence.numbers.push_back(cell.value);
            evidence.odd_numbers += is_unlike(cell, body, j, below) ? 1 : 0;
        }
        if (below.holds_dates()) {
            evidence.repeats_a_level |= cell.look == Look::date;
            evidence.words_over_numbers += cell.is_word() && cell.look != Look::date ? 1 : 0;
        } else if (below.is_numeric()) {
            evidence.words_over_numbers += cell.is_word() ? 1 : 0;
            evidence.has_fractions |= below.wholes() < below.numbers();
        } else if (cell.is_word()) {
            const bool recurs =
                std::ranges::any_of(body, [&](const Row& row) { return cell_of(row, j) == text; });
            evidence.repeats_a_level |= recurs;
            evidence.words_over_other_levels +=
                !recurs && 2 * distinct_cells(body, j) <= body.size() ? 1 : 0;
        }
    }
    return evidence;
}

/// Wavelengths or doses beside the target's name: they run one way, and are unlike the data.
bool measures_columns(const Evidence& found) {
    const std::vector<double>& numbers = found.numbers;
    const bool runs_one_way =
        std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() ||
        std::ranges::adjacent_find(numbers, std::less_equal()) == numbers.end();
    return found.words_over_numbers + found.words_over_other_levels > 0 && runs_one_way &&
           (found.odd_numbers == numbers.size() || numbers.size() > 7);
}

/// pandas numbers unnamed columns 0, 1, 2, ..., and statistical offices name them by year.
bool counts_columns(const std::vector<double>& numbers) {
    const auto breaks_off = [](double a, double b) { return b != a + 1; };
    return numbers.size() > 1 && std::ranges::adjacent_find(numbers, breaks_off) == numbers.end() &&
           (numbers.front() == 0 || (numbers.front() >= 1900 && numbers.front() <= 2100));
}

} // namespace

Verdict judge_header(std::span<const Row> rows, std::size_t width) {
    const Evidence found = gather_evidence(rows.front(), rows.subspan(1), width);
    if (found.numbers.empty()) {
        return {found.words_over_numbers > 0 || !found.repeats_a_level,
                found.words_over_numbers > 0};
    }
    if (rows.size() > 1 && counts_columns(found.numbers) && !found.repeats_a_level) {
        return {found.numbers.size() > 2 || found.has_fractions || found.words_over_numbers > 0,
                false};
    }
    if (found.words_over_numbers <= found.numbers.size() && !found.repeats_a_level &&
        measures_columns(found)) {
        return {true, false};
    }
    // A few words among numbers are taken for stray ones, whose refusal points to `header`.
    const bool is_header = found.words_over_numbers >= found.numbers.size();
    return {is_header, !is_header || found.words_over_numbers > found.numbers.size()};
}

bool starts_with_header(std::span<const Row> rows, std::size_t width) {
    if (rows.empty() || !fits(rows.front().cells, width)) {
        return false;
    }
    const Verdict verdict = judge_header(rows, width);
    return verdict.is_header && verdict.is_certain;
}

bool names_columns(const Row& row, std::span<const std::string> expected) {
    std::unordered_set<std::string> cells;
    for (const std::string& cell : row.cells) {
        cells.insert(case_folded(cell));
    }
    const auto is_there = [&](const std::string& name) {
        return cells.contains(case_folded(name));
    };
    const auto tells = [&](const std::string& name) {
        return is_there(name) && !read_cell(name).is_number();
    };
    return std::ranges::all_of(expected, is_there) || std::ranges::any_of(expected, tells);
}

Tally tally_of(std::span<const Row> rows, std::size_t column) {
    Tally tally;
    for (const Row& row : rows) {
        tally.add(read_cell(cell_of(row, column)));
    }
    return tally;
}

bool identifies_rows(std::span<const Row> rows, std::size_t column) {
    const Tally tally = tally_of(rows, column);
    return distinct_cells(rows, column) == rows.size() &&
           std::max(tally.wholes(), tally.words()) == rows.size();
}

} // namespace melon::table
