#include <melon/base/text.hpp>
#include <melon/table/cells/spelling.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/columns/summary_rows.hpp>
#include <melon/table/formats/header.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::table {
namespace {

constexpr auto totals = words("total", "totals", "grandtotal", "subtotal", "合计", "总计", "小计");
/// These may as well be levels, so they need more evidence.
constexpr auto captions =
    words("sum", "all", "average", "avg", "mean", "overall", "summe", "gesamt", "somme");
/// Likewise, as the start of a label: 平均分, 最高值.
constexpr auto caption_starts =
    words("平均", "均值", "总和", "总分", "求和", "汇总", "标准差", "最高", "最低", "最大", "最小");

/// A row, and those that it may sum up: all above it, or for the first row all below.
struct Suspect {
    arma::uword row;
    arma::span others;

    double count() const { return static_cast<double>(others.b - others.a + 1); }
};

/// How many numeric columns have the others' sum over `divisor` in this row; none unless all do.
std::size_t columns_adding_up(Table& table, const Suspect& suspect, double divisor, double slack) {
    std::size_t count = 0;
    for (const Column& column : table.columns()) {
        const double own = column.values[suspect.row];
        if (column.is_text || std::isnan(own)) {
            continue;
        }
        double sum = 0;
        bool repeats = false; // as a huge code does, beside which the rest of the sum is nothing
        for (arma::uword row = suspect.others.a; row <= suspect.others.b; ++row) {
            sum += std::isnan(column.values[row]) ? 0 : column.values[row];
            repeats = repeats || column.values[row] == own;
        }
        if (std::abs(own - (sum / divisor)) > slack * std::abs(own)) {
            return 0;
        }
        count += own != 0 && (!repeats || divisor > 1) ? 1 : 0;
    }
    return count;
}

bool has_summary_label(Table& table, const Suspect& suspect, std::size_t j,
                       const std::string& text) {
    const std::vector<Row>& sample = table.layout().body.rows;
    const std::string key = spelling_key(text);
    std::string_view word = key;
    take_back(word, words(":"));
    const bool is_total = is_among(word, totals);
    if (!is_total && !is_among(word, captions) && !take_front(word, caption_starts)) {
        return false;
    }
    const std::size_t line = table.lines().of(suspect.row);
    const auto has_it_too = [&](const Row& row) {
        return row.line != line && row.cells[j] == text;
    };
    const arma::uword neighbour = suspect.row == 0 ? 1 : suspect.row - 1;
    if (std::ranges::any_of(sample, has_it_too) || table.cells_of(neighbour)[j] == text) {
        return false;
    }
    constexpr double as_shown = 0.02;
    return is_total || (suspect.row > 0 && identifies_rows(sample, j)) ||
           columns_adding_up(table, suspect, 1, as_shown) > 0 ||
           columns_adding_up(table, suspect, suspect.count(), as_shown) > 0;
}

void refuse_if_summary(Table& table, const Suspect& suspect) {
    constexpr std::string_view remedy =
        "which is no sample. Remove it; if it is a sample, move it to the middle";
    const std::size_t line = table.lines().of(suspect.row);
    const std::vector<std::string> cells = table.cells_of(suspect.row);
    for (std::size_t j = 0; j < cells.size(); ++j) {
        if (has_summary_label(table, suspect, j, cells[j])) {
            refuse(place(table.source(), line, table.layout().names[j]),
                   fmt::format("{} marks a row of totals or means, {}", cited(cells[j]), remedy));
        }
    }
    // Fewer rows, such as 1, 2, 3, 6, add up by chance.
    if (suspect.count() >= 8 && columns_adding_up(table, suspect, 1, 1e-9) > 1) {
        refuse(place(table.source(), line),
               fmt::format("its numbers are the sums of the others, so it is a row of totals, {}",
                           remedy));
    }
}

/// A sample has an identifier like the others', so a word without a digit labels something else.
void refuse_word_among_identifiers(const Table& table, const Column& column) {
    if (column.tally.words() == 0) {
        return;
    }
    table.scan(0, [&](const Records& records) {
        const std::string_view text = records.cells()[column.wanted.index];
        if (std::ranges::none_of(text, is_digit) &&
            table.layout().missing.among_numbers(text, read_cell(text)).is_word()) {
            refuse(place(table.source(), records.line(), column.name),
                   fmt::format("{} stands among numbered rows, so it marks a row of totals, means "
                               "or notes. Remove the row; if it is a sample, give it a number",
                               cited(text)));
        }
        return true;
    });
}

} // namespace

void refuse_summary_rows(Table& table) {
    for (const Column& column : table.features()) {
        if (column.verdict.role == Role::identifier && !column.is_text) {
            refuse_word_among_identifiers(table, column);
        }
    }
    const arma::uword m = table.n_rows();
    if (m < 2) {
        return;
    }
    for (arma::uword row = m - std::min<arma::uword>(m - 1, 3); row < m; ++row) {
        refuse_if_summary(table, {row, arma::span(0, row - 1)});
    }
    refuse_if_summary(table, {0, arma::span(1, m - 1)});
}

} // namespace melon::table
