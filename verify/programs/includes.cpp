#include <melon/harness/harness.hpp>

#include <set>
#include <sstream>

namespace melon::verify {
namespace {

namespace fs = std::filesystem;

/// The folder that follows "common/", "chapters/" or "<melon/".
std::string second_part(const fs::path& path) {
    return *std::next(path.begin());
}

std::vector<std::string> includes_of(const fs::path& file) {
    constexpr std::string_view directive = "#include ";
    std::vector<std::string> included;
    std::istringstream lines(read_file(project_root() / file));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(directive)) {
            included.push_back(line.substr(directive.size()));
        }
    }
    return included;
}

void expect_includes_within(const fs::path& file, const std::set<std::string>& folders) {
    for (const std::string& header : includes_of(file)) {
        const Context in(file.string() + " includes " + header);
        expect_lacks("the path", header, "..");
        if (header.starts_with("<melon/")) {
            expect_true("its folder is in reach", folders.contains(second_part(header)));
        }
    }
}

CHECK(invariant, "", "Includes run one way: from later sections to earlier ones, and to common") {
    std::set<std::string> in_reach;
    for (const fs::path& file : sources_under("common")) {
        in_reach.insert(second_part(file));
    }
    for (const fs::path& file : sources_under("common")) {
        expect_includes_within(file, in_reach);
    }
    // The sections' folders sort in the book's order.
    for (const fs::path& file : sources_under("chapters")) {
        const std::string folder = second_part(file);
        in_reach.insert(folder.substr(folder.find('_') + 1));
        expect_includes_within(file, in_reach);
    }
    in_reach.insert("harness");
    for (const fs::path& file : sources_under("verify")) {
        expect_includes_within(file, in_reach);
    }
}

CHECK(invariant, "", "common holds no numbered equation") {
    for (const fs::path& file : sources_under("common")) {
        const Context in(file);
        expect_lacks("the source", read_file(project_root() / file), "\\tag{3.");
    }
}

} // namespace
} // namespace melon::verify
