// No page may show a command, an option or a block that nothing runs.

#include "exceptions.hpp"
#include "pages.hpp"

#include <melon/harness/harness.hpp>

#include <fmt/ranges.h>

#include <set>

namespace melon::verify {
namespace {

/// The lines of the scripts in which CI runs the commands that need the checkout, without comments.
std::vector<std::string> lines_of_ci() {
    std::vector<std::string> lines;
    for (const char* script : {".ci/run", ".ci/selections", ".ci/tools", "verify/package/run"}) {
        for (const std::string& line : lines_of(read_file(project_root() / script))) {
            if (!line.starts_with('#')) {
                lines.push_back(line);
            }
        }
    }
    return lines;
}

/// The command's words begin the line, but for a variable that is set before them.
bool begins(const std::string& command, std::string line) {
    if (line.find('=') < line.find(' ')) {
        line.erase(0, line.find(' ') + 1);
    }
    return (line + " ").starts_with(command + " ");
}

std::set<std::string> options_in(const std::string& text) {
    std::set<std::string> options;
    for (auto at = text.find("--"); at != std::string::npos; at = text.find("--", at)) {
        const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-", at);
        options.insert(text.substr(at, end - at));
        at = end;
    }
    return options;
}

CHECK(program, "", "Every command that needs the checkout begins a line of CI's scripts") {
    const std::vector<std::string> lines = lines_of_ci();
    const auto expect_in_ci = [&](const std::string& command) {
        expect_true("CI runs " + command, std::ranges::any_of(lines, [&](const auto& line) {
                        return begins(command, line);
                    }));
    };
    for (const char* script : {".ci/selections", ".ci/tools", "verify/package/run"}) {
        expect_in_ci(script);
    }
    for (const Page& page : all_pages()) {
        const Context in(page.file);
        for (const std::string& command : page.commands()) {
            if (!runs_anywhere(command) && !is_excepted(command)) {
                expect_in_ci(command);
            }
        }
    }
}

CHECK(program, "", "Every exception is a command that a page still shows") {
    std::set<std::string, std::less<>> shown;
    for (const Page& page : all_pages()) {
        const std::vector<std::string> commands = page.commands();
        shown.insert(commands.begin(), commands.end());
    }
    for (const std::string_view command : unrun_commands) {
        expect_true(fmt::format("a page shows {}", command), shown.contains(command));
    }
}

CHECK(program, "", "Every option that a page names is used by a command, a check or CI") {
    std::string tests = fmt::to_string(fmt::join(lines_of_ci(), "\n"));
    for (const Page& page : all_pages()) {
        tests += fmt::format("\n{}\n", fmt::join(page.commands(), "\n"));
    }
    for (const std::filesystem::path& file :
         std::filesystem::recursive_directory_iterator(project_root() / "verify")) {
        if (file.extension() == ".cpp" || file.extension() == ".json") {
            tests += read_file(file);
        }
    }
    const std::set<std::string> used = options_in(tests);
    for (const Page& page : all_pages()) {
        for (const std::string& span : page.spans) {
            for (const std::string& option : options_in(span)) {
                const Context named(page.file + " names " + option);
                expect_true("something uses it", used.contains(option));
            }
        }
    }
}

CHECK(program, "", "Every block that is not shell is one that a test reads") {
    std::vector<std::string> blocks;
    for (const Page& page : all_pages()) {
        for (const FencedBlock& block : page.blocks) {
            if (block.language != "sh") {
                blocks.push_back(page.file + " " + block.language);
            }
        }
    }
    // verify/package/run builds the library's two, and excerpts.cpp has a check for each other.
    expect_equal("blocks", blocks,
                 {"README.md cpp", "docs/library.md cmake", "docs/library.md cpp",
                  "docs/models.md json", "docs/verification.md json", "docs/verification.md cpp"});
}

} // namespace
} // namespace melon::verify
