#include "practice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace melon::exercises {

std::string written(const arma::mat& numbers) {
    std::vector<std::string> rows;
    for (arma::uword i = 0; i < numbers.n_rows; ++i) {
        const arma::rowvec row = arma::round(numbers.row(i) * 1e9) / 1e9 + 0.0;
        rows.push_back(fmt::format("{:g}", fmt::join(row.begin(), row.end(), ", ")));
    }
    return numbers.n_elem == 1 ? rows[0] : fmt::format("({})", fmt::join(rows, "; "));
}

void practise(Report& report, std::size_t count, bool with_answers, std::uint64_t seed) {
    const std::vector<ProblemKind> kinds = problem_kinds();
    Random random(seed);
    const arma::uvec order = random.permutation(kinds.size());
    report.title("Practice (练习)");
    for (std::size_t k = 0; k < count; ++k) {
        const ProblemKind& kind = kinds[order(k % kinds.size())];
        const Problem problem = kind.draw(random);
        report.step(fmt::format("{}-{}", k + 1, kind.name),
                    fmt::format("Problem {} (section {})", k + 1, kind.section));
        report.say(problem.question);
        if (with_answers) {
            for (const Problem::Step& step : problem.steps) {
                report.value(step.equation, step.name, step.working);
            }
            report.value("", "answer", written(problem.answer));
        }
    }
    if (!with_answers) {
        report.notice("Add --answers to see these problems worked, or --seed N for other numbers.");
    }
}

} // namespace melon::exercises
