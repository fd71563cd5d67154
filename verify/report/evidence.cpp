#include "evidence.hpp"

#include <melon/harness/places.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>

namespace melon::verify {
namespace {

namespace fs = std::filesystem;

bool has_failed(const Record& check) {
    return !check.at("passed").get<bool>();
}

/// The last line about each check.
std::vector<Record> last_words(const fs::path& journal) {
    std::vector<Record> checks;
    std::ifstream lines(journal);
    for (std::string line; std::getline(lines, line);) {
        Record record = Record::parse(line);
        const auto earlier = std::ranges::find_if(
            checks, [&](const Record& check) { return check.at("id") == record.at("id"); });
        (earlier == checks.end() ? checks.emplace_back() : *earlier) = std::move(record);
    }
    return checks;
}

void read_journal(const fs::path& journal, Evidence& evidence) {
    const std::string executable = journal.stem();
    std::vector<Record> checks = last_words(journal);
    const auto left_out = std::erase_if(
        checks, [](const Record& check) { return check.at("stage") == "not selected"; });
    if (left_out > 0 || checks.empty()) {
        evidence.not_run.push_back(executable);
    }
    if (fs::exists(journal.string() + ".failed") && std::ranges::none_of(checks, has_failed)) {
        evidence.faults.push_back(executable + " failed outside its checks. See CTest's output.");
    }
    for (Record& check : checks) {
        if (check.at("stage") == "started") {
            check["failures"].push_back("It crashed, or ran out of time.");
        } else if (check.at("stage") == "due") {
            check["failures"].push_back("It did not run, because an earlier check crashed.");
        }
        check.erase("stage");
        evidence.checks.push_back(std::move(check));
    }
}

std::vector<Equation> tagged_equations() {
    constexpr std::string_view tag = "\\tag{";
    std::vector<Equation> equations;
    for (const fs::path& file : sources_under("chapters")) {
        const std::string text = read_file(project_root() / file);
        for (auto at = text.find(tag); at != std::string::npos; at = text.find(tag, at)) {
            at += tag.size();
            equations.push_back({text.substr(at, text.find('}', at) - at), file});
        }
    }
    // 3.10 comes after 3.9.
    std::ranges::sort(equations, {}, [](const Equation& equation) {
        return std::pair(equation.number.size(), equation.number);
    });
    return equations;
}

void find_gaps(Evidence& evidence) {
    for (const Equation& equation : evidence.equations) {
        if (evidence.not_run.empty() && evidence.checks_of(equation).empty()) {
            evidence.faults.push_back(
                fmt::format("({}), tagged in {}, has no check.", equation.number, equation.file));
        }
    }
    for (const Record& check : evidence.checks) {
        for (const std::string number : check.at("equations")) {
            const auto tags = std::ranges::count(evidence.equations, number, &Equation::number);
            if (tags != 1) {
                evidence.faults.push_back(
                    fmt::format("\"{}\" names ({}), which is tagged {} times in chapters/.",
                                check.at("name").get<std::string>(), number, tags));
            }
        }
    }
}

} // namespace

std::string Equation::section() const {
    const std::size_t start = file.find('/') + 1;
    return file.substr(start, file.find('_') - start);
}

std::vector<Record> Evidence::failures() const {
    return {checks.begin(), std::ranges::find_if_not(checks, has_failed)};
}

std::vector<Record> Evidence::checks_of(const Equation& equation) const {
    std::vector<Record> found;
    std::ranges::copy_if(checks, std::back_inserter(found), [&](const Record& check) {
        const Record& numbers = check.at("equations");
        return std::count(numbers.begin(), numbers.end(), equation.number) > 0;
    });
    return found;
}

Evidence gather(const fs::path& journals, const std::vector<std::string>& executables) {
    Evidence evidence;
    for (const std::string& executable : executables) {
        read_journal(journals / (executable + ".jsonl"), evidence);
    }
    std::ranges::stable_partition(evidence.checks, has_failed);
    evidence.equations = tagged_equations();
    find_gaps(evidence);
    return evidence;
}

std::string summary_of(const Evidence& evidence) {
    const auto verified = std::ranges::count_if(evidence.equations, [&](const Equation& equation) {
        const std::vector<Record> checks = evidence.checks_of(equation);
        return !checks.empty() && std::ranges::none_of(checks, has_failed);
    });
    return fmt::format("{} of {} checks pass, and {} of {} equations are verified{}.",
                       evidence.checks.size() - evidence.failures().size(), evidence.checks.size(),
                       verified, evidence.equations.size(),
                       evidence.not_run.empty() ? "" : " by this partial run");
}

} // namespace melon::verify
