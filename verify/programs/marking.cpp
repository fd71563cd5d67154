// The causes that --check names. The wrong answers for the melons were made on purpose, with NumPy
// and scikit-learn.

#include <melon/data/builtin.hpp>
#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

using Causes = std::vector<std::pair<std::string, std::string>>;

/// An empty cause stands for none.
void expect_causes(const std::string& command, const Causes& causes) {
    const Scratch folder;
    for (const auto& [answer, cause] : causes) {
        const Json verdict = folder.json(fmt::format("{} --check {}", command, answer))["check"];
        expect_true(answer + " is wrong", !verdict["right"].truth());
        if (cause.empty()) {
            expect_true(answer + " has no known cause", verdict["cause"].is_null());
        } else {
            expect_contains(answer, verdict["cause"].text(), cause);
        }
    }
}

CHECK(program, "3.27", "--check knows a right fit to other columns, or without an intercept") {
    expect_causes("melon-3.3-logistic-regression",
                  {{"0.5114,1.456,-0.08178", "right fit to standardised"},
                   {"0.5271,1.501,-0.08178", "m − 1"},
                   {"1.677,5.234,-3.136", "right fit to min-max"},
                   {"0.3347,0.9616,-0.1106", "sd, and there is a hidden ridge"},
                   {"-2.686,7.286,0", "no intercept"},
                   {"0.603,14.452,-3.264", "0.0267"},
                   {"3.158,12.521,-3", "only the intercept"},
                   {"31.58,125.21,-44.29", "10 times"}});
    expect_causes("melon-3.2-linear-regression", {{"0.2969,0.04057", "0.0267"}});
}

CHECK(program, "3.29 3.30", "--check blames an iteration only if one would give the answer") {
    expect_causes("melon-3.3-logistic-regression",
                  {{"1.33,3.709,-1.592", "too few steps: gradient"}, // 100 steps at 0.1
                   {"2.793,11.65,-4.062", "after 2 steps"},
                   {"3.287,15.3,-6.24", "rate of 0.6"},
                   {"13.79,59.07,-13.35", "diverged"}, // 100 steps at 2
                   {"7957,-27890,7354", "diverged"},   // (3.29) twice from (2, 2, 2)
                   {"1,14,-3.5", ""},
                   {"5,5,5", ""}});
    expect_causes(
        "melon-3.2-linear-regression",
        {{"0.1114,0.153", "too few steps"}, {"-2.918,-5.428", "diverged"}, {"0.9,0.1", ""}});
}

CHECK(program, "", "A near copy of a built-in table has its differing cells named") {
    const Scratch folder;
    std::string table(builtin_table("watermelon-3.0a").value_or(""));
    const std::string command =
        "melon-3.3-logistic-regression --data - --check 3.158,12.521,-4.429";
    expect_equal("notes on a true copy", folder.json(command, table)["notes"].size(), 0);
    table.replace(table.find("0.267"), 5, "0.0267");
    const Json result = folder.json(command, table);
    expect_contains("note", result["notes"][0].text(), "sugar is 0.0267 and not 0.267 in line 11");
    expect_contains("cause", result["check"]["cause"].text(), "another copy");
}

CHECK(program, "3.10 3.30", "A learning rate means gradient descent, on the sum and not the mean") {
    const Scratch folder;
    for (const std::string program :
         {"melon-3.2-linear-regression", "melon-3.3-logistic-regression"}) {
        const Run run = folder.run(program + " --no-figures --learning-rate 0.68");
        expect_contains("the method", run.out, "radient descent");
        expect_contains("the rate for 17 rows", run.err, "--learning-rate 0.04");
        expect_lacks("a rate that is only slow",
                     folder.run(program + " --no-figures --learning-rate 0.001 --max-iter 9").err,
                     "mean");
    }
}

CHECK(program, "3.35", "--check draws the reader's direction beside melon's") {
    const Scratch folder;
    expect_status(folder.run("melon-3.4-lda --check 1,0 --figure check"), 0);
    // Density alone has the eigenvalue 0.060757, and J is that times 17/(8 × 9).
    expect_contains("yours", folder.read("figures/3.4-check.svg"), "yours: J = 0.01435");
}

} // namespace
} // namespace melon::verify
