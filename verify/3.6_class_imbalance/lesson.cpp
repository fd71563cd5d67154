#include <melon/harness/harness.hpp>

#include <cmath>
#include <regex>
#include <stdexcept>

namespace melon::verify {
namespace {

/// The numbers in the lesson's first table row, after `step`, that begins with `label`.
arma::vec row_of(const std::string& lesson, const std::string& step, const std::string& label) {
    std::smatch row;
    const std::string rest = lesson.substr(lesson.find(step));
    if (!std::regex_search(rest, row, std::regex("\n *" + label + "  +(.*)"))) {
        throw std::runtime_error("the lesson lacks the row " + label);
    }
    return arma::vec(std::regex_replace(row.str(1), std::regex("[^0-9. ]"), ""));
}

CHECK(program, "3.46 3.47", "The lesson's experiments show what its text says") {
    const Run run = Scratch().run("melon-3.6-class-imbalance --no-figures");
    expect_status(run, 0);
    const auto row = [&](const std::string& step, const std::string& label) {
        return row_of(run.out, step, label);
    };
    expect_equal("the trap", row("The trap", R"(\(3\.46\))"), {0, 99.8, 0, 100, 50});
    expect_equal("recall by (3.47)", row("The trap", R"(\(3\.47\))")(2), 100);

    const double cheapest = row("Costs", R"(\(3\.48\) with the costs)").back();
    expect_above("cost of the other rules",
                 {row("Costs", R"(\(3\.46\))").back(), row("Costs", R"(\(3\.47\))").back()},
                 cheapest);
    expect_below("the ensemble's noise", row("Undersampling", "EasyEnsemble").back(),
                 row("Undersampling", "undersampling").back() / 5);

    const arma::vec once = row("Copying", "each eight 1 time");
    for (const std::string table : {"each eight 30 times", "SMOTE"}) {
        expect_equal("recall of the seen eights", row("Copying", table)(0), 100);
        expect_below("recall of unseen eights", row("Copying", table)(1), once(1) - 10);
    }
    expect_above("SMOTE's recall on the arc", row("SMOTE fills", "SMOTE")(1),
                 row("SMOTE fills", "copies")(1) + 10);

    const arma::vec plain = row("The methods compared", "no remedy");
    expect_below("recall without a remedy", plain(1), 10);
    for (const std::string method :
         {"threshold moving", "undersampling", "EasyEnsemble", "oversampling", "SMOTE"}) {
        const arma::vec scores = row("The methods compared", method);
        expect_below("accuracy", scores(0), plain(0));
        expect_above("balanced accuracy", scores(3), 70);
        expect_below("change of the AUC", std::abs(scores(4) - plain(4)), 0.02);
    }
}

} // namespace
} // namespace melon::verify
