// The harness itself has to bite: see verify/report/doomed.cpp.

#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

/// Runs the doomed checks with these options, and then the report's writer.
Run report_on_doomed(const Scratch& folder, const std::string& options) {
    const std::string tools = shell_word((build_folder() / "verify").string());
    folder.run(fmt::format("mkdir journals; MELON_JOURNAL=journals/doomed.jsonl {}/doomed {}",
                           tools, options));
    return folder.run(tools + "/write-report . doomed");
}

CHECK(program, "", "Every kind of wrong result fails, and shows in the report") {
    const Scratch folder;
    const Run report = report_on_doomed(folder, "");
    expect_status(report, 1);
    expect_contains("the gap in a full run", report.out, "(3.2), tagged in chapters/");

    const Json records(folder.read("checks.json"));
    for (std::size_t k = 0; k < records.size(); ++k) {
        const Context of(records[k]["name"].text());
        expect_true("it has failed", !records[k]["passed"].truth());
        expect_above("its messages", records[k]["failures"].size(), 0);
    }
    expect_equal("the last record", records[records.size() - 1]["name"].text(), "never reached");
    for (const char* part : {"(3.1) <f>", "1.25", "1.5", "0.001"}) {
        expect_contains("the message", records[0]["failures"][0].text(), part);
    }
    const std::string page = folder.read("index.html");
    const std::string first_equation = "id=\"eq-3.1\"";
    expect_contains("the page", page, first_equation);
    expect_contains("the page above the equations", page.substr(0, page.find(first_equation)),
                    "&lt;f>");
}

CHECK(program, "", "A partial run is reported as one, and asks no check of the other equations") {
    const Scratch folder;
    const Run report = report_on_doomed(folder, "--run_test='doomed/never*'");
    expect_status(report, 0);
    expect_contains("the summary", report.out, "1 of 1 checks pass");
    expect_contains("the summary", report.out, "partial");
}

} // namespace
} // namespace melon::verify
