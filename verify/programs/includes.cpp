#include <melon/harness/harness.hpp>

#include <map>
#include <regex>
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

/// The folders of common. Each may include only itself and those before it.
const std::vector<std::string> layers{"base",           "data",
                                      "design",         "linalg/many_digits",
                                      "linalg",         "optimise",
                                      "table/cells",    "table/formats",
                                      "table/reading",  "table/columns",
                                      "table",          "evaluation",
                                      "kept/parts",     "kept",
                                      "figure/scene",   "figure/layout",
                                      "figure/script",  "figure",
                                      "derivatives",    "plots",
                                      "program/report", "program/marking",
                                      "program"};

/// "table/cells" for common/table/cells/cell.hpp and <melon/table/cells/cell.hpp> alike.
std::string folder_of(const std::string& path) {
    const std::size_t start = path.find('/') + 1;
    return path.substr(start, path.rfind('/') - start);
}

bool is_in_library(const fs::path& file) {
    return file.extension() != ".md" && file.filename() != "main.cpp" &&
           !file.string().contains("/program/");
}

std::vector<fs::path> library_sources() {
    std::vector<fs::path> files = sources_under("common");
    std::ranges::copy(sources_under("chapters"), std::back_inserter(files));
    std::erase_if(files, std::not_fn(is_in_library));
    return files;
}

CHECK(invariant, "", "Includes run one way between the folders of common") {
    const auto place = [](const std::string& folder) {
        return std::ranges::find(layers, folder) - layers.begin();
    };
    for (const fs::path& file : sources_under("common")) {
        const std::string own = folder_of(file);
        for (const std::string& header : includes_of(file)) {
            const Context in(file.string() + " includes " + header);
            expect_true("the folder is a layer", place(own) < std::ssize(layers));
            // A subfolder works for the public headers above it.
            if (header.starts_with("<melon/") && folder_of(header) != second_part(file)) {
                expect_true("it is no later", place(folder_of(header)) <= place(own));
            }
        }
    }
}

CHECK(invariant, "", "An installed header includes none that is private") {
    for (const fs::path& file : library_sources()) {
        const bool is_installed =
            file.extension() == ".hpp" && !fs::path(folder_of(file)).has_parent_path();
        for (const std::string& header : includes_of(file)) {
            if (is_installed && header.starts_with("<melon/")) {
                expect_lacks(file.string(), folder_of(header), "/");
            }
        }
    }
}

CHECK(invariant, "", "The library names no option and no program") {
    const std::regex in_text(R"("[^"]*(--[a-z]{2}|\bmelon-3))");
    for (const fs::path& file : library_sources()) {
        std::istringstream lines(read_file(project_root() / file));
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("///") && (line.contains("--") || line.contains("melon-"))) {
                expect_true(file.string() + ": " + line, !std::regex_search(line, in_text));
            }
        }
    }
}

CHECK(invariant, "", "A folder has at most 30 sources, and a section's page at most eight") {
    std::map<std::string, int> sources;
    std::map<std::string, int> on_page;
    for (const fs::path& file : library_sources()) {
        ++sources[file.parent_path()];
        const bool is_at_top = file.parent_path().parent_path() == "chapters";
        if (is_at_top && file.extension() == ".cpp" && second_part(file) != "3_exercises") {
            expect_true(file.string() + " is numbered", file.filename().string()[1] == '_');
            ++on_page[file.parent_path()];
        }
    }
    for (const auto& [folder, count] : sources) {
        expect_at_most(folder, count, 30);
        expect_at_most(folder + ", on its page", on_page[folder], 8);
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
    in_reach.insert({"harness", "typeset"});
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
