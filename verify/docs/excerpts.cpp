// What the README and the manual quote from the project must still be so.

#include "pages.hpp"

#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

CHECK(program, "", "The README's derivation is the source's") {
    expect_contains(
        "simple_regression.cpp",
        read_file(project_root() / "chapters/3.2_linear_regression/2_simple_regression.cpp"),
        read_page("README.md").block("cpp"));
}

CHECK(program, "", "The manual's example of a check is made of lines that run") {
    const std::string source = read_file(project_root() / "verify/common/judges.cpp");
    const std::string example = read_page("docs/verification.md").block("cpp");
    for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
        end = example.find("\n\n", start);
        expect_contains("judges.cpp", source, example.substr(start, end - start));
    }
}

CHECK(program, "", "The manual's example of a record has the keys and types of a real one") {
    const Scratch folder;
    const std::string tools = shell_word((build_folder() / "verify").string());
    folder.run(fmt::format("mkdir journals; MELON_JOURNAL=journals/doomed.jsonl {0}/doomed "
                           "--run_test='doomed/never*'; {0}/write-report . doomed",
                           tools));
    const Json real = Json(folder.read("checks.json"))[0];
    const Json shown(read_page("docs/verification.md").block("json"));
    expect_equal("keys", shown.keys(), real.keys());
    for (const std::string& key : shown.keys()) {
        expect_equal("the type of " + key, shown[key].type(), real[key].type());
    }
}

CHECK(program, "",
      "The manual's example of a kept model opens, and has the entries of a real one") {
    const Scratch folder;
    folder.write("shown.json", read_page("docs/models.md").block("json"));
    folder.json("melon-3.3-logistic-regression --model shown.json");
    folder.json("melon-3.3-logistic-regression --save-model real.json");
    expect_equal("keys", Json(folder.read("shown.json")).keys(),
                 Json(folder.read("real.json")).keys());
}

CHECK(program, "", "The manual's assignment takes three commands, and gives all that it asks for") {
    const std::vector<std::string> commands = read_page("docs/homework.md").commands();
    expect_at_most("commands", commands.size(), 3);
    const Scratch folder;
    for (const std::string& command : commands) {
        expect_status(folder.run(command), 0);
    }
    for (const char* part : {"p-value", "odds ratio", "On the held-out rows", "precision", "recall",
                             "F1", "3.3-roc.svg", "3.3-precision-recall.svg"}) {
        expect_contains("the first report", folder.read("logistic.md"), part);
    }
    for (const char* part : {"Choosing the ridge", "3.4-ridge.svg", "| logistic regression"}) {
        expect_contains("the second report", folder.read("lda.md"), part);
    }
    for (const char* part : {"P1,benign,", "P2,malignant,"}) {
        expect_contains("the diagnoses", folder.read("diagnoses.csv"), part);
    }
}

CHECK(program, "", "The manual's directives and links are ones that the book is woven from") {
    std::string derivations;
    for (const std::filesystem::path& file : sources_under("chapters")) {
        derivations += read_file(project_root() / file);
    }
    for (const std::string& span : read_page("docs/book.md").spans) {
        if (span.starts_with("/// ") || span.starts_with('[')) {
            expect_contains("the derivations", derivations, span);
        }
    }
}

} // namespace
} // namespace melon::verify
