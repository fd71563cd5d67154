// --check compares a reader's answer with melon's, and --compare one method with the others.

#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

// y = 0.4 x + 150, exactly.
constexpr const char* exact_line = "x,y\n0,150\n10,154\n20,158\n50,170\n";

CHECK(program, "", "--check does not let a large intercept excuse a wrong weight") {
    const Scratch folder;
    const auto verdict = [&](const std::string& answer) {
        return folder.json("melon-3.2-linear-regression --data - --check " + answer,
                           exact_line)["check"];
    };
    expect_true("the line itself", verdict("0.4,150")["right"].truth());
    expect_true("no slope", !verdict("0,150")["right"].truth());
    expect_equal("its digits", verdict("0,150")["digits"].number(), 0);
    expect_contains("the signs", verdict("-0.4,-150")["cause"].text(), "sign");
    expect_contains("the order", verdict("150,0.4")["cause"].text(), "intercept comes first");
    // S_xx is 1400, so a ridge of 600 leaves 0.4 × 1400 / 2000, and the means are 20 and 158.
    expect_contains("a ridge", verdict("0.28,152.4")["cause"].text(), "6e+02");
    expect_contains("no ridge", verdict("0.4,150 --ridge 600")["cause"].text(), "left out");
    expect_contains("most of the way", verdict("0.93,131")["cause"].text(), "too few steps");
}

CHECK(program, "", "--compare gives each method the errors that it has alone") {
    const Scratch folder;
    folder.write("rare.csv", gaussian_classes({60, 15}, 2).csv());
    folder.write("line.csv", planted_line(30, 2, 1).csv());
    for (const char* start :
         {"melon-3.2-linear-regression --data line.csv --method",
          "melon-3.3-logistic-regression --data rare.csv --method",
          "melon-3.4-lda --data rare.csv --priors", "melon-3.5-multiclass --data iris --strategy",
          "melon-3.6-class-imbalance --data rare.csv --method"}) {
        const std::string command = start;
        const Json all =
            folder.json(command.substr(0, command.rfind(' ')) + " --compare --cv 3")["comparison"];
        expect_above("methods", all.size(), 1);
        for (std::size_t k = 0; k < all.size(); ++k) {
            if (all[k]["method"].text() == "logistic regression") {
                continue; // 3.4's rival, which verify/evaluation compares with 3.3
            }
            const Json alone =
                folder.json(fmt::format("{} {} --cv 3", command, all[k]["method"].text()));
            expect_equal("training error", all[k]["training_error"].number(),
                         alone["training_error"].number());
            expect_equal("held-out error", all[k]["cv_error"].number(),
                         alone["cv"]["error"].number());
        }
    }
}

} // namespace
} // namespace melon::verify
