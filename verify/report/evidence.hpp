#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace melon::verify {

/// A check as harness/journal.cpp writes it, and as checks.json lists it.
using Record = nlohmann::ordered_json;

struct Equation {
    std::string number;
    std::string file; ///< where it is derived

    /// "3.3"
    std::string section() const;
};

/// All that one run of the suite has shown.
struct Evidence {
    std::vector<Record> checks; ///< failures first
    std::vector<Equation> equations;
    std::vector<std::string> not_run; ///< folders that were left out, wholly or in part
    std::vector<std::string> faults;  ///< of the suite itself, such as an equation without a check

    std::vector<Record> failures() const;
    std::vector<Record> checks_of(const Equation& equation) const;
    bool passed() const { return faults.empty() && failures().empty(); }
};

/// Reads the journals of these executables, and the tags in chapters/.
Evidence gather(const std::filesystem::path& journals, const std::vector<std::string>& executables);

/// One sentence on how the run went.
std::string summary_of(const Evidence& evidence);

} // namespace melon::verify
