#include <melon/base/text.hpp>
#include <melon/table/header.hpp>

#include <algorithm>
#include <set>
#include <unordered_set>

namespace melon::table {
namespace {

std::string_view cell_of(const Row& row, std::size_t column) {
    return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

/// What the first row has above the columns of the others.
struct Evidence {
    std::size_t words_over_numbers = 0;
    bool has_fractions = false;
    bool repeats_a_level = false;
    std::vector<double> numbers; ///< those that could be data
};

Evidence gather_evidence(const Row& first, std::span<const Row> body, std::size_t width) {
    Evidence evidence;
    for (std::size_t j = 0; j < width; ++j) {
        const std::string_view text = cell_of(first, j);
        const Cell cell = read_cell(text);
        const Tally below = tally_of(body, j);
        if (cell.is_number()) {
            evidence.numbers.push_back(cell.value);
        }
        if (below.is_numeric()) {
            evidence.words_over_numbers += cell.look == Look::word ? 1 : 0;
            evidence.has_fractions |= below[Look::whole] < below.numbers();
        } else if (cell.look == Look::word) {
            evidence.repeats_a_level |=
                std::ranges::any_of(body, [&](const Row& row) { return cell_of(row, j) == text; });
        }
    }
    return evidence;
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
    // A few words among numbers are taken for stray ones, whose refusal points to --header.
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
    std::set<std::string_view> distinct;
    for (const Row& row : rows) {
        distinct.insert(cell_of(row, column));
    }
    const Tally tally = tally_of(rows, column);
    return distinct.size() == rows.size() &&
           std::max(tally[Look::whole], tally[Look::word]) == rows.size();
}

} // namespace melon::table
