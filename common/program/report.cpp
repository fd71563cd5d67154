#include <melon/base/text.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/program/report.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ostream>

namespace melon {
namespace {

constexpr std::size_t equation_width = 10;
constexpr std::size_t name_width = 34;
constexpr std::size_t indent = 2;
constexpr std::size_t gap = 2;

std::string padded(const std::string& text, std::size_t width, bool to_the_right = false) {
    const std::string spaces(width - std::min(width, display_width(text)), ' ');
    return to_the_right ? spaces + text : text + spaces;
}

std::string rule(std::string_view stroke, std::size_t length) {
    return fmt::to_string(fmt::join(std::vector(length, stroke), ""));
}

bool looks_numeric(const std::string& cell) {
    return cell.find_first_not_of("0123456789+-.,e% ") == std::string::npos || cell == "–" ||
           cell == "∞";
}

/// Narrows the widest columns until all fit the page, though none so far as to cut a number.
std::vector<std::size_t> column_widths(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t j = 0; j < row.size(); ++j) {
            widths[j] = std::clamp(display_width(row[j]), widths[j], Report::width - indent - gap);
        }
    }
    constexpr std::size_t narrowest = 24;
    while (!widths.empty() && std::ranges::max(widths) > narrowest &&
           std::accumulate(widths.begin(), widths.end(), gap * widths.size()) > Report::width) {
        --*std::ranges::max_element(widths);
    }
    return widths;
}

std::string table_line(const Row& row, const std::vector<std::size_t>& widths,
                       const std::vector<bool>& numeric) {
    std::string line(indent, ' ');
    std::size_t used = indent;
    for (std::size_t j = 0; j < row.size(); ++j) {
        const std::size_t room_for_ellipsis = j + 1 < widths.size() ? gap + 1 : 0;
        if (used + widths[j] + room_for_ellipsis > Report::width) {
            return line + "…";
        }
        line += padded(shortened(row[j], widths[j]), widths[j], numeric[j]) + std::string(gap, ' ');
        used += widths[j] + gap;
    }
    return line.erase(line.find_last_not_of(' ') + 1);
}

} // namespace

std::string shown(double number, int digits) {
    if (std::isinf(number)) {
        return number > 0 ? "∞" : "-∞";
    }
    return std::isnan(number) ? "–" : fmt::format("{:.{}g}", number == 0 ? 0.0 : number, digits);
}

std::string shown(const arma::vec& numbers, int digits) {
    constexpr arma::uword most = 16;
    std::vector<std::string> parts;
    for (arma::uword i = 0; i < std::min(numbers.n_elem, most); ++i) {
        parts.push_back(shown(numbers(i), digits));
    }
    if (numbers.n_elem > most) {
        parts.push_back(fmt::format("… {} more", numbers.n_elem - most));
    }
    return fmt::format("({})", fmt::join(parts, ", "));
}

std::string counted_rows(double count) {
    return count_text(count, true) + (count == 1 ? " row" : " rows");
}

Value count_value(double count) {
    return are_whole(arma::vec{count}) ? Value(static_cast<std::int64_t>(count)) : Value(count);
}

Value count_value(const arma::mat& counts) {
    return are_whole(counts) ? Value(arma::conv_to<arma::imat>::from(counts)) : Value(counts);
}

std::string percent(double share) {
    // Neither a few mistakes nor a few successes may vanish in the rounding.
    const double nearest_end = std::min(share, 1 - share);
    const int decimals = nearest_end > 0 && nearest_end < 1e-3
                             ? std::min(8, static_cast<int>(-std::log10(nearest_end)) - 1)
                             : 1;
    return fmt::format("{:.{}f}%", 100 * share, decimals);
}

void Report::begin(Last kind) {
    if (last_ != Last::nothing && (kind != Last::value || last_ != Last::value)) {
        *text_ << '\n';
    }
    last_ = kind;
}

void Report::hanging(std::string_view lead, std::string_view words) {
    const std::size_t margin = display_width(lead);
    std::string start(lead);
    for (const std::string& line : wrapped(printable(words), width - margin)) {
        *text_ << std::exchange(start, std::string(margin, ' ')) << line << '\n';
    }
}

void Report::title(std::string_view words) {
    say(words);
    *text_ << rule("═", width) << '\n';
}

void Report::step(std::string_view heading) {
    say(heading);
    *text_ << rule("─", std::min(width, display_width(heading))) << '\n';
}

void Report::say(std::string_view paragraph) {
    begin(Last::paragraph);
    hanging("", paragraph);
}

void Report::notice(std::string_view paragraph) {
    begin(Last::paragraph);
    hanging("Notice: ", paragraph);
}

void Report::value(std::string_view equation, std::string_view name, std::string_view words) {
    begin(Last::value);
    const std::string number = equation.empty() ? "" : fmt::format("  ({})", equation);
    const std::string lead = padded(number, equation_width);
    const std::string label = printable(name);
    if (display_width(label) + gap > name_width || words.empty()) {
        hanging(lead, label);
        hanging(padded("", equation_width + name_width), words);
    } else {
        hanging(lead + padded(label, name_width), words);
    }
}

void Report::value(std::string_view equation, std::string_view name, double number) {
    value(equation, name, shown(number));
}

void Report::value(std::string_view equation, std::string_view name, const arma::vec& numbers) {
    value(equation, name, shown(numbers));
}

void Report::matrix(std::string_view equation, std::string_view name, const arma::mat& numbers) {
    constexpr arma::uword most_rows = 10;
    constexpr std::size_t room = width - equation_width - name_width;
    const arma::mat corner = arma::resize(numbers, std::min(numbers.n_rows, most_rows),
                                          std::min<arma::uword>(numbers.n_cols, room / 3));
    std::size_t cell = 1;
    corner.for_each([&](double x) { cell = std::max(cell, display_width(shown(x))); });
    const arma::uword columns = std::min<arma::uword>(corner.n_cols, room / (cell + gap));
    for (arma::uword i = 0; i < corner.n_rows; ++i) {
        Row cells;
        for (arma::uword j = 0; j < columns; ++j) {
            cells.push_back(padded(shown(corner(i, j)), cell, true));
        }
        value(i == 0 ? equation : "", i == 0 ? name : "", fmt::to_string(fmt::join(cells, "  ")));
    }
    if (corner.n_rows < numbers.n_rows || columns < numbers.n_cols) {
        value("", "", fmt::format("… a corner of {} × {}", numbers.n_rows, numbers.n_cols));
    }
}

void Report::table(const Row& header, const std::vector<Row>& rows, std::size_t most) {
    begin(Last::paragraph);
    std::vector<Row> lines{header};
    lines.insert(lines.end(), rows.begin(),
                 rows.begin() + static_cast<std::ptrdiff_t>(std::min(rows.size(), most)));
    for (Row& line : lines) {
        std::ranges::transform(line, line.begin(), printable);
    }
    const std::vector<std::size_t> widths = column_widths(lines);
    std::vector<bool> numeric(widths.size());
    for (std::size_t j = 0; j < widths.size(); ++j) {
        numeric[j] = std::all_of(lines.begin() + 1, lines.end(), [j](const Row& row) {
            return j >= row.size() || looks_numeric(row[j]);
        });
    }
    for (const Row& line : lines) {
        *text_ << table_line(line, widths, numeric) << '\n';
    }
    if (rows.size() > most) {
        *text_ << "  … and " << counted(rows.size() - most, "more row") << '\n';
    }
}

void Report::warn(std::string warning) {
    if (std::ranges::find(warnings_, warning) == warnings_.end()) {
        warnings_.push_back(std::move(warning));
    }
}

void Report::figure(const std::string& name, std::function<Figure()> make) {
    figures_.push_back({figure_prefix_ + name, std::move(make)});
}

} // namespace melon
