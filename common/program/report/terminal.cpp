#include <melon/base/text.hpp>
#include <melon/program/report/terminal.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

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

/// Narrows the widest columns until all fit the page, though none so far as to cut a number.
std::vector<std::size_t> column_widths(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t j = 0; j < row.size(); ++j) {
            widths[j] = std::clamp(display_width(row[j]), widths[j], terminal_width - indent - gap);
        }
    }
    constexpr std::size_t narrowest = 24;
    while (!widths.empty() && std::ranges::max(widths) > narrowest &&
           std::accumulate(widths.begin(), widths.end(), gap * widths.size()) > terminal_width) {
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
        if (used + widths[j] + room_for_ellipsis > terminal_width) {
            return line + "…";
        }
        line += padded(shortened(row[j], widths[j]), widths[j], numeric[j]) + std::string(gap, ' ');
        used += widths[j] + gap;
    }
    return line.erase(line.find_last_not_of(' ') + 1);
}

std::string hanging(std::string lead, std::string_view words) {
    const std::size_t margin = display_width(lead);
    std::string text;
    for (const std::string& line : wrapped(printable(words), terminal_width - margin)) {
        text += std::exchange(lead, std::string(margin, ' ')) + line + '\n';
    }
    return text;
}

std::string lines_of(const block::Title& title) {
    return hanging("", title.text) + rule("═", terminal_width) + '\n';
}

std::string lines_of(const block::Step& step) {
    return hanging("", step.title) +
           rule("─", std::min(terminal_width, display_width(step.title))) + '\n';
}

std::string lines_of(const block::Paragraph& paragraph) {
    return hanging(paragraph.is_notice ? "Notice: " : "", paragraph.text);
}

std::string lines_of(const block::Quantity& quantity) {
    const auto& [equation, name, cells] = quantity;
    const std::string margin = padded("", equation_width + name_width);
    const std::string label = printable(name);
    std::string lead = padded(equation.empty() ? "" : "  (" + equation + ")", equation_width);
    std::string text;
    if (display_width(label) + gap > name_width || cells.front().front().empty()) {
        text = hanging(std::exchange(lead, margin), label);
    } else {
        lead += padded(label, name_width);
    }
    std::size_t widest = 0;
    for (const Row& row : cells) {
        for (const std::string& cell : row) {
            widest = std::max(widest, display_width(cell));
        }
    }
    for (Row row : cells) {
        for (std::string& cell : row) {
            cell = padded(cell, widest, true);
        }
        text += hanging(std::exchange(lead, margin), fmt::to_string(fmt::join(row, "  ")));
    }
    return text;
}

std::string lines_of(const block::Table& table) {
    std::vector<Row> lines = table.rows;
    lines.insert(lines.begin(), table.header);
    for (Row& line : lines) {
        std::ranges::transform(line, line.begin(), printable);
    }
    const std::vector<std::size_t> widths = column_widths(lines);
    std::vector<bool> numeric(widths.size());
    for (std::size_t j = 0; j < widths.size(); ++j) {
        numeric[j] = table.is_numeric(j);
    }
    std::string text;
    for (const Row& line : lines) {
        text += table_line(line, widths, numeric) + '\n';
    }
    return table.more_rows == 0 ? text
                                : text + "  … and " + counted(table.more_rows, "more row") + '\n';
}

} // namespace

std::string for_terminal(const std::vector<block::Any>& blocks) {
    std::string text;
    bool follows_quantity = false;
    for (const block::Any& any : blocks) {
        const bool is_quantity = std::holds_alternative<block::Quantity>(any);
        text += text.empty() || (is_quantity && follows_quantity) ? "" : "\n";
        text += std::visit([](const auto& each) { return lines_of(each); }, any);
        follows_quantity = is_quantity;
    }
    return text;
}

} // namespace melon
