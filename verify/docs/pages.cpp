#include "pages.hpp"

#include <melon/harness/places.hpp>

#include <algorithm>
#include <sstream>
#include <stdexcept>
#include <string_view>

namespace melon::verify {
namespace {

bool starts_with_any(const std::string& text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

std::vector<std::string> markdown_lines(const std::string& file, const std::string& text) {
    if (file.ends_with(".md")) {
        return lines_of(text);
    }
    std::vector<std::string> lines;
    for (const std::string& line : lines_of(text)) {
        if (line.starts_with("///")) {
            lines.push_back(line.substr(line.starts_with("/// ") ? 4 : 3));
        }
    }
    return lines;
}

std::vector<std::string> spans_in(const std::string& prose) {
    std::vector<std::string> spans;
    std::istringstream in(prose);
    for (std::string words, span; std::getline(in, words, '`') && std::getline(in, span, '`');) {
        spans.push_back(span);
    }
    return spans;
}

/// A command goes on after a backslash or a pipe, and through a here-document that ends in EOF.
bool is_unfinished(const std::string& command) {
    return command.ends_with('\\') || command.ends_with('|') ||
           (command.contains("<<") && !command.ends_with("\nEOF"));
}

void add_commands(const std::string& script, std::vector<std::string>& commands) {
    for (const std::string& line : lines_of(script)) {
        if (!commands.empty() && is_unfinished(commands.back())) {
            commands.back() += "\n" + line;
        } else if (!line.empty() && !line.starts_with('#')) {
            const std::string command = line.substr(0, line.find("  # "));
            commands.push_back(command.substr(0, command.find_last_not_of(' ') + 1));
        }
    }
}

/// One of the project's tools, or any word that could name a program and has arguments.
bool reads_like_command(const std::string& span) {
    if (span.ends_with("/run") ||
        starts_with_any(span, {".ci/", "build/verify/", "build/bin/melon"})) {
        return true;
    }
    const std::size_t end = span.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789./_+-");
    return end != std::string::npos && span[end] == ' ' && span[0] >= 'a' && span[0] <= 'z';
}

std::vector<Page> read_all_pages() {
    std::vector<Page> pages{read_page("README.md")};
    for (const std::string folder : {"chapters", "common", "docs", "verify"}) {
        for (const std::string file : sources_under(folder)) {
            if (file.ends_with(".md") || (folder == "chapters" && file.ends_with(".cpp"))) {
                pages.push_back(read_page(file));
            }
        }
    }
    return pages;
}

} // namespace

std::string Page::block(const std::string& language) const {
    const auto found = std::ranges::find(blocks, language, &FencedBlock::language);
    if (found == blocks.end()) {
        throw std::runtime_error(file + " has no block of " + language);
    }
    return found->text;
}

std::vector<std::string> Page::commands() const {
    std::vector<std::string> found;
    for (const FencedBlock& fenced : blocks) {
        if (fenced.language == "sh") {
            add_commands(fenced.text, found);
        }
    }
    std::ranges::copy_if(spans, std::back_inserter(found), reads_like_command);
    return found;
}

Page parse_page(const std::string& file, const std::string& text) {
    Page page{file};
    std::string prose;
    bool fenced = false;
    std::size_t margin = 0;
    for (const std::string& line : markdown_lines(file, text)) {
        const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
        if (starts_with_any(line.substr(start), {"```", "~~~"})) {
            fenced = !fenced;
            margin = start;
            if (fenced) {
                page.blocks.push_back({line.substr(start + 3), ""});
            }
        } else if (fenced) {
            page.blocks.back().text += line.substr(std::min(margin, start)) + "\n";
        } else {
            prose += line.substr(start) + " ";
        }
    }
    page.spans = spans_in(prose);
    return page;
}

Page read_page(const std::string& file) {
    return parse_page(file, read_file(project_root() / file));
}

const std::vector<Page>& all_pages() {
    static const std::vector<Page> pages = read_all_pages();
    return pages;
}

bool runs_anywhere(const std::string& command) {
    return starts_with_any(
        command, {"melon-3", "build/bin/melon-3", "cat ", "cd ", "echo ", "iconv ", "printf "});
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream in(text);
    for (std::string line; std::getline(in, line);) {
        lines.push_back(line);
    }
    return lines;
}

} // namespace melon::verify
