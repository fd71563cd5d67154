#include <melon/base/text.hpp>
#include <melon/figure/scene/captions.hpp>
#include <melon/program/report/markdown.hpp>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

namespace melon {
namespace {

std::string inline_text(const std::string& words) {
    return drawing::as_markdown(printable(words));
}

/// At the start of a line, more marks have a meaning: those of lists and rules.
std::string paragraph_text(const std::string& words) {
    std::string text = boost::trim_copy(inline_text(words));
    const std::size_t mark = std::min(text.find_first_not_of("0123456789"), text.size());
    if (text.find_first_of(mark == 0 ? "-+=" : ".)", mark) == mark) {
        text.insert(mark, "\\");
    }
    return text;
}

std::string fenced(const std::string& text, std::string_view language) {
    std::string fence = "```";
    while (text.contains(fence)) {
        fence += '`';
    }
    return fmt::format("{0}{1}\n{2}\n{0}\n", fence, language, text);
}

std::string shell_word(const std::string& word) {
    const auto is_plain =
        boost::is_alnum() || boost::is_any_of("-_./,=+:%@") || boost::is_from_range('\x80', '\xFF');
    return !word.empty() && boost::all(word, is_plain)
               ? word
               : "'" + boost::replace_all_copy(word, "'", "'\\''") + "'";
}

std::string pipe_table(const block::Table& table) {
    const auto line = [&](Row row) {
        row.resize(table.header.size());
        std::ranges::transform(row, row.begin(), inline_text);
        return fmt::format("| {} |\n", fmt::join(row, " | "));
    };
    std::string text = line(table.header) + "|";
    for (std::size_t j = 0; j < table.header.size(); ++j) {
        text += table.is_numeric(j) ? "---:|" : "---|";
    }
    text += '\n';
    for (const Row& row : table.rows) {
        text += line(row);
    }
    return text;
}

std::string markdown_of(const block::Title& title) {
    return "# " + inline_text(title.text) + '\n';
}

std::string markdown_of(const block::Step& step) {
    return "## " + inline_text(step.title) + '\n';
}

std::string markdown_of(const block::Paragraph& paragraph) {
    return (paragraph.is_notice ? "> **Notice:** " : "") + paragraph_text(paragraph.text) + '\n';
}

std::string markdown_of(const block::Table& table) {
    return pipe_table(table) +
           (table.more_rows == 0 ? "" : "\n… and " + counted(table.more_rows, "more row") + ".\n");
}

/// An item of a list. A matrix stands below its name, as the terminal would show it.
std::string markdown_of(const block::Quantity& quantity) {
    const auto& [equation, name, cells] = quantity;
    const std::string label = equation.empty() ? name : fmt::format("({}) {}", equation, name);
    if (cells.size() == 1 && cells.front().size() == 1) {
        const std::string& value = cells.front().front();
        return label.empty() || value.empty()
                   ? fmt::format("- {}\n", paragraph_text(label + value))
                   : fmt::format("- {}: {}\n", paragraph_text(label), inline_text(value));
    }
    std::size_t widest = 0;
    for (const Row& row : cells) {
        for (const std::string& cell : row) {
            widest = std::max(widest, cell.size());
        }
    }
    std::string text = fmt::format("- {}:\n  ```text\n", paragraph_text(label));
    for (const Row& row : cells) {
        text += fmt::format("  {:>{}}\n", fmt::join(row, "  "), widest);
    }
    return text + "  ```\n";
}

/// The figure's own caption file has its picture in the third line, and its words in the fifth.
std::string figure_markdown(const std::string& drawn, Format format,
                            const std::filesystem::path& folder) {
    if (format == Format::text) {
        return fenced(boost::trim_right_copy(drawn), "text");
    }
    std::ifstream caption(std::filesystem::path(drawn).replace_extension(".md"));
    std::vector<std::string> lines(5);
    std::ranges::for_each(lines, [&](std::string& line) { std::getline(caption, line); });
    std::string picture = lines[2].substr(0, lines[2].rfind('('));
    picture.erase(0, format == Format::pdf ? 1 : 0); // no browser shows a PDF as an image
    const std::filesystem::path link =
        std::filesystem::proximate(std::filesystem::absolute(drawn), folder);
    return fmt::format("{}({})\n\n{}\n", picture, drawing::as_link(link.string()), lines[4]);
}

std::string preamble(const std::vector<std::string>& command,
                     const std::vector<std::string>& warnings) {
    std::vector<std::string> words;
    words.reserve(command.size());
    for (const std::string& word : command) {
        words.push_back(printable(shell_word(word)));
    }
    std::string text = fenced(fmt::to_string(fmt::join(words, " ")), "sh");
    for (const std::string& warning : warnings) {
        text += "\n> **Warning:** " + inline_text(warning) + '\n';
    }
    return text;
}

} // namespace

std::string as_markdown_page(const Report& report, const std::vector<std::string>& command,
                             const std::vector<DrawnFigure>& figures, Format format,
                             const std::filesystem::path& file) {
    const std::vector<block::Any>& blocks = report.blocks();
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
    const auto is_quantity = [&](std::size_t k) {
        return std::holds_alternative<block::Quantity>(blocks[k]);
    };
    std::string page;
    auto figure = figures.begin();
    for (std::size_t k = 0; k < blocks.size(); ++k) {
        page += k == 0 || (is_quantity(k) && is_quantity(k - 1)) ? "" : "\n";
        page += std::visit([](const auto& each) { return markdown_of(each); }, blocks[k]);
        page += k == 0 ? "\n" + preamble(command, report.warnings()) : "";
        const bool ends_step = k + 1 == blocks.size() || block::is_heading(blocks[k + 1]);
        for (; ends_step && figure != figures.end() && figure->follows <= k + 1; ++figure) {
            page += "\n" + figure_markdown(figure->drawn, format, folder);
        }
    }
    return page;
}

} // namespace melon
