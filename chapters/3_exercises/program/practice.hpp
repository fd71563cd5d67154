#pragma once

#include <melon/design/random.hpp>
#include <melon/program/report/report.hpp>

#include <string>
#include <vector>

namespace melon::exercises {

/// Small enough for pencil and paper. The page's own functions work it.
struct Problem {
    struct Step {
        std::string equation;
        std::string name;
        std::string working;
    };

    std::string question;
    std::vector<Step> steps;
    arma::vec answer;
};

struct ProblemKind {
    std::string section;
    std::string name;
    Problem (*draw)(Random&);
};

std::vector<ProblemKind> problem_kinds();

/// As on the pages, semicolons stack and commas lay side by side. Rounding errors are not shown.
std::string written(const arma::mat& numbers);

/// Sets `count` problems. Every kind comes once before any comes again.
void practise(Report& report, std::size_t count, bool with_answers, std::uint64_t seed);

} // namespace melon::exercises
