// Each folder here is a hard input with its right answer; README.md describes case.json.

#include <melon/harness/harness.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace melon::verify {
namespace {

namespace fs = std::filesystem;

std::string command_of(const Json& hard_case) {
    const std::string prefix = fmt::format("melon-{}-", hard_case["program"].text());
    std::string command = prefix;
    for (const std::string& program : programs()) {
        command = program.starts_with(prefix) ? program : command;
    }
    for (const std::string& argument : hard_case["args"].texts()) {
        command += " " + shell_word(argument);
    }
    return command + " --json --no-figures";
}

Tolerance tolerance_for(double expected, const Json& hard_case) {
    return {hard_case["atol"].number() + hard_case["rtol"].number() * std::abs(expected),
            "the case's atol + rtol·|expected|"};
}

/// `sign` multiplies the numbers that the program gave.
void expect_match(const std::string& key, const Json& got, const Json& expected,
                  const Json& hard_case, double sign = 1) {
    if (expected.type() == "object") {
        for (const std::string& inner : expected.keys()) {
            expect_match(fmt::format("{}.{}", key, inner), got[inner], expected[inner], hard_case);
        }
    } else if (expected.type() == "array") {
        expect_equal("length of " + key, got.size(), expected.size());
        for (std::size_t k = 0; k < std::min(got.size(), expected.size()); ++k) {
            // A direction and its negative are the same answer.
            const bool flipped = key == "directions" && expected[k].type() == "array" &&
                                 arma::dot(got[k].vec(), expected[k].vec()) < 0;
            expect_match(key, got[k], expected[k], hard_case, flipped ? -1 : sign);
        }
    } else if (expected.type() == "number") {
        expect_within(key, sign * got.number(), expected.number(),
                      tolerance_for(expected.number(), hard_case));
    } else {
        expect_equal(key, got.dump(), expected.dump());
    }
}

void check_case(const fs::path& folder) {
    const Json hard_case(read_file(folder / "case.json"));
    const Context on(hard_case["about"].text());
    const Scratch scratch;
    fs::copy(folder, scratch.path());
    const Run run = scratch.run(command_of(hard_case));
    if (hard_case.has("refuse")) {
        expect_refusal(run, hard_case["refuse"].texts());
        return;
    }
    expect_status(run, 0);
    const Json result = run.json();
    for (const std::string& key : hard_case["expect"].keys()) {
        expect_match(key, result[key], hard_case["expect"][key], hard_case);
    }
    if (hard_case.has("mentions")) {
        for (const std::string& word : hard_case["mentions"].texts()) {
            expect_contains("the remarks", result["warnings"].dump() + result["notes"].dump(),
                            word);
        }
    }
    if (hard_case.has("warns")) {
        expect_equal("it warns", result["warnings"].size() > 0, hard_case["warns"].truth());
    }
}

bool declare_cases() {
    std::vector<fs::path> folders(fs::directory_iterator(project_root() / "verify/cases"), {});
    std::erase_if(folders, [](const fs::path& entry) { return !fs::is_directory(entry); });
    std::ranges::sort(folders);
    for (const fs::path& folder : folders) {
        declare(Kind::program, "", "The hard case " + folder.filename().string(),
                [folder] { check_case(folder); });
    }
    return true;
}

const bool cases_declared = declare_cases();

} // namespace
} // namespace melon::verify
