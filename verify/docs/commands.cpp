// Runs the commands that the pages show, as a reader would: a page at a time, in an empty folder.

#include "exceptions.hpp"
#include "pages.hpp"

#include <melon/harness/harness.hpp>

#include <fmt/ranges.h>

namespace melon::verify {
namespace {

void run_in_order(const std::vector<std::string>& commands) {
    const Scratch folder;
    std::filesystem::create_directory(folder.path("build"));
    std::filesystem::create_directory_symlink(program_folder(), folder.path("build/bin"));
    for (const std::string& command : commands) {
        expect_status(folder.run(command), 0);
    }
}

bool declare_pages() {
    for (const Page& page : all_pages()) {
        std::vector<std::string> commands = page.commands();
        std::erase_if(commands, [](const std::string& command) {
            return !runs_anywhere(command) || is_excepted(command);
        });
        if (!commands.empty()) {
            declare(Kind::program, "", "The commands of " + page.file + " work",
                    [commands] { run_in_order(commands); });
        }
    }
    return true;
}

const bool pages_declared = declare_pages();

CHECK(known, "", "Commands are found in sh blocks, with their further lines, and in prose") {
    const Page page = parse_page(
        "sample.cpp", "// `rm code`\n"
                      "/// Run `brew\n/// install` or `a/run`, on `a.csv` with `--cv 3`.\n"
                      "/// ```text\n/// melon-3.2 as `some output`\n/// ```\n"
                      "/// ```sh\n/// # a remark\n///\n/// cat >a <<EOF\n/// 1\n/// EOF\n"
                      "/// make   # all\n/// melon-3.3 \\\n///   --json\n/// ```\n");
    expect_equal(
        "commands", page.commands(),
        {"cat >a <<EOF\n1\nEOF", "make", "melon-3.3 \\\n  --json", "brew install", "a/run"});
}

CHECK(program, "", "Every program has a command in the manual") {
    std::string shown;
    for (const Page& page : all_pages()) {
        if (page.file.starts_with("docs/")) {
            shown += fmt::format("{}\n", fmt::join(page.commands(), "\n"));
        }
    }
    for (const std::string& program : programs()) {
        expect_contains("the manual's commands", shown, program);
    }
}

} // namespace
} // namespace melon::verify
