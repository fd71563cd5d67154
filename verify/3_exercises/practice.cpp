#include <melon/harness/harness.hpp>

#include <map>
#include <regex>
#include <set>

namespace melon::verify {
namespace {

arma::vec numbers_in(const std::string& text) {
    static const std::regex number(R"(-?\d+(\.\d+)?)");
    std::vector<double> numbers;
    for (std::sregex_iterator at(text.begin(), text.end(), number), end; at != end; ++at) {
        numbers.push_back(std::stod(at->str()));
    }
    return numbers;
}

arma::mat in_rows(const arma::vec& numbers, arma::uword columns) {
    return arma::reshape(numbers, columns, numbers.n_elem / columns).t();
}

/// With two samples in a class, its scatter is half the outer product of their difference.
std::pair<arma::mat, arma::vec> scatter_and_gap(const arma::vec& given) {
    const arma::mat X = in_rows(arma::join_cols(given.subvec(1, 4), given.subvec(6, 9)), 2);
    const arma::mat D = arma::join_cols(X.row(0) - X.row(1), X.row(2) - X.row(3));
    return {D.t() * D / 2, (X.row(0) + X.row(1) - X.row(2) - X.row(3)).t() / 2};
}

/// From the numbers in the question, without the functions of the pages.
const std::map<std::string, arma::vec (*)(const arma::vec&)> solutions{
    {"weighted-sum",
     [](const arma::vec& g) { return arma::vec{arma::dot(g.head(3), g.tail(3)) + g(3)}; }},
    {"new-units", [](const arma::vec& g) { return arma::vec{g(0) / g(1)}; }},
    {"line",
     [](const arma::vec& g) {
         return arma::vec(arma::polyfit(in_rows(g, 2).col(0), in_rows(g, 2).col(1), 1));
     }},
    {"descent-step",
     [](const arma::vec& g) {
         const arma::vec x = in_rows(g.head(6), 2).col(0);
         const arma::vec residuals = in_rows(g.head(6), 2).col(1) - 1;
         return arma::vec{0.02 * arma::dot(residuals, x), 1 + 0.02 * arma::accu(residuals)};
     }},
    {"odds", [](const arma::vec& g) { return arma::vec{g(0) * g(1) / (g(0) * g(1) + 1 - g(0))}; }},
    // From zero, Newton's step is least squares on 4y - 2.
    {"newton-step",
     [](const arma::vec& g) {
         return arma::vec(arma::polyfit(g.head(4), 4 * g.subvec(4, 7) - 2, 1));
     }},
    {"fisher",
     [](const arma::vec& g) {
         const auto [S, gap] = scatter_and_gap(g);
         return arma::vec(arma::solve(S, gap));
     }},
    {"criterion",
     [](const arma::vec& g) {
         const auto [S, gap] = scatter_and_gap(g);
         return arma::vec{arma::accu(gap) * arma::accu(gap) / arma::accu(S)};
     }},
    {"decoding",
     [](const arma::vec& g) {
         const arma::vec agreement = in_rows(g.subvec(2, 29), 7) * g.tail(7);
         return arma::vec{static_cast<double>(agreement.index_max() + 1)};
     }},
    {"pairs",
     [](const arma::vec& g) { return arma::vec{g(0) * (g(0) - 1) / 2, g(0) * (g(0) - 1) * g(1)}; }},
    {"rescaling",
     [](const arma::vec& g) { return arma::vec{1 / (1 + (1 / g(2) - 1) * g(0) / g(1))}; }},
    {"costs", [](const arma::vec& g) { return arma::vec{g(1) / (g(0) + g(1))}; }}};

Json practice(const std::string& options) {
    const Scratch folder;
    expect_status(folder.run("melon-3-exercises --steps steps.json " + options), 0);
    return Json(folder.read("steps.json"));
}

CHECK(program, "",
      "Practice has twelve kinds of problem, with right answers of two decimals at most") {
    const Json problems = practice("--practice 360 --answers");
    std::set<std::string> first_kinds;
    for (std::size_t k = 0; k < problems.size(); ++k) {
        const std::string name = problems[k]["name"].text();
        const std::string kind = name.substr(name.find('-') + 1);
        const Json blocks = problems[k]["blocks"];
        const Context on(blocks[0]["text"].text());
        const arma::vec answer = numbers_in(blocks[blocks.size() - 1]["cells"].dump());
        expect_near(kind, answer, solutions.at(kind)(numbers_in(blocks[0]["text"].text())),
                    tolerance::conditioned(1000));
        expect_within("decimals", answer, arma::round(100 * answer) / 100,
                      tolerance::conditioned(1000));
        if (k < 12) {
            first_kinds.insert(kind);
        }
    }
    expect_equal("kinds among the first twelve", first_kinds.size(), 12);
}

CHECK(program, "", "Practice shows its answers only when asked, for the same problems") {
    const Json set = practice("--practice 12");
    const Json worked = practice("--practice 12 --answers");
    for (std::size_t k = 0; k < 12; ++k) {
        expect_equal("question", set[k]["blocks"][0].dump(), worked[k]["blocks"][0].dump());
    }
    expect_lacks("the problems alone", set.dump(), "cells");
    expect_true("another seed sets others",
                practice("--practice 12 --seed 1").dump() != set.dump());
    const Scratch folder;
    expect_refusal(folder.run("melon-3-exercises --answers"), {"--practice"});
    expect_refusal(folder.run("melon-3-exercises 3.1 --practice 2"), {"--practice"});
    expect_refusal(folder.run("melon-3-exercises --practice 0"), {"--practice"});
}

} // namespace
} // namespace melon::verify
