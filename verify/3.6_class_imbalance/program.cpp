#include <melon/harness/harness.hpp>
#include <melon/table/load.hpp>

#include <algorithm>
#include <regex>

namespace melon::verify {
namespace {

const std::string program = "melon-3.6-class-imbalance";

/// 30 rows of "ok" and 6 of "fault", which sorts first. No column separates them.
std::string faults_csv() {
    const std::vector<std::string> lines{"east", "north", "west"};
    const std::vector<std::string> grades{"low", "mid", "high"};
    std::string text = "x,line,wear,state\n";
    for (std::size_t i = 0; i < 36; ++i) {
        const bool fault = i < 6;
        text += fmt::format("{},{},{},{}\n", (i * 5 % 13) + (fault ? 4 : 0), lines[i % 3],
                            grades[i / 2 % 3], fault ? "fault" : "ok");
    }
    return text;
}

struct Faults : Scratch {
    Faults() { write("faults.csv", faults_csv()); }
    static std::string with(const std::string& options) {
        return program + " --data faults.csv --ordinal wear=low,mid,high " + options;
    }
};

CHECK(program, "3.47", "The program takes the rarer class as positive, unless told otherwise") {
    const Faults folder;
    const Json rare = folder.json(Faults::with("--predict faults.csv"));
    expect_equal("threshold", rare["threshold"].number(), 6.0 / 36);
    expect_equal("counts", rare["counts"].dump(), R"({"negative":30,"positive":6})");
    expect_equal("warnings", rare["warnings"].size(), 0);
    const arma::vec p_fault = rare["probabilities"].mat().col(0);
    // With an intercept, the gradient (3.30) vanishes only if the probabilities add up to m⁺.
    expect_near("sum of the probabilities of a fault", arma::accu(p_fault), 6,
                tolerance::conditioned(100));
    std::vector<std::string> expected;
    for (const double p : p_fault) {
        expected.emplace_back(p > 6.0 / 36 ? "fault" : "ok");
    }
    expect_equal("predictions", rare["predictions"].texts(), expected);

    const Json common = folder.json(Faults::with("--positive ok --predict faults.csv"));
    expect_equal("threshold for the common class", common["threshold"].number(), 30.0 / 36);
    expect_equal("its predictions", common["predictions"].texts(), expected);
    expect_near("its weights", common["weights"].vec(), -rare["weights"].vec(),
                tolerance::conditioned(100));
}

CHECK(program, "3.48", "The program's costs set the threshold, and its ridge is that of 3.3") {
    const Faults folder;
    const Json result =
        folder.json(Faults::with("--method cost --cost-fn 14 --cost-fp 2 --ridge 3"));
    expect_equal("threshold", result["threshold"].number(), 0.125);
    const Dataset data =
        load({.source = folder.path("faults.csv"), .ordinals = {"wear=low,mid,high"}});
    const arma::vec beta =
        reference::logistic(data.design, arma::conv_to<arma::vec>::from(data.labels == 0),
                            {.ridge = 3})
            .coefficients;
    expect_near("weights", result["weights"].vec(), beta.head(4), tolerance::conditioned(100));
}

CHECK(program, "", "--resampled writes the very rows that were fitted, in the reader's words") {
    const Faults folder;
    for (const std::string method : {"undersample", "oversample", "smote"}) {
        const Context with(method);
        const Json first =
            folder.json(Faults::with("--ridge 1 --resampled rows.csv --method " + method));
        const Json again = folder.json(program + " --data rows.csv --ordinal wear=low,mid,high "
                                                 "--ridge 1 --positive fault --method none");
        expect_equal("rows", again["rows"].number(), method == "undersample" ? 12 : 60);
        expect_equal("counts", again["counts"].dump(), first["counts"].dump());
        expect_equal("features", again["features"].texts(), first["features"].texts());
        expect_near("weights", again["weights"].vec(), first["weights"].vec(),
                    tolerance::conditioned(100));
    }
    expect_equal("members",
                 folder
                     .json(Faults::with(
                         "--method easy-ensemble --members 3 --resampled rows.csv"))["members"]
                     .number(),
                 3);
    const std::string rows = folder.read("rows.csv");
    expect_contains("header", rows, "x,line,wear,ensemble_member,state");
    expect_equal("lines", std::ranges::count(rows, '\n'), 1 + (3 * 12));
}

CHECK(program, "", "Cross-validation of every method repeats on any number of threads") {
    const Faults folder;
    for (const std::string method :
         {"threshold", "none", "cost", "undersample", "oversample", "smote", "easy-ensemble"}) {
        const std::string command = Faults::with("--cv 3 --seed 5 --method " + method);
        const Json alone = folder.json("OMP_NUM_THREADS=1 " + command);
        expect_equal("on three threads", folder.json("OMP_NUM_THREADS=3 " + command).dump(),
                     alone.dump());
        // The error rate follows from the recall of each class, and those from the balanced accuracy.
        const double recall = alone["cv"]["recall"].number();
        const double specificity = (2 * alone["cv"]["balanced_accuracy"].number()) - recall;
        expect_near("error", alone["cv"]["error"].number(),
                    1 - (((6 * recall) + (30 * specificity)) / 36), tolerance::rounding(10));
    }
}

CHECK(program, "", "A feature that says nothing has a held-out AUC of one half") {
    std::string table = "x,y\n";
    for (int row = 0; row < 50; ++row) {
        table += row < 9 ? "1,rare\n" : "1,common\n";
    }
    expect_equal("auc", Scratch().json(program + " --data - --cv 7", table)["cv"]["auc"].number(),
                 0.5);
}

CHECK(program, "", "The program says when it has used a ridge, or had no neighbour") {
    const Scratch folder;
    folder.write("lone.csv", "x,y\n1,a\n2,a\n3,a\n4,a\n9,b\n");
    const Json result = folder.json(program + " --data lone.csv --method smote --cv loo --timings");
    expect_contains("first warning", result["warnings"][0].text(), "--ridge");
    expect_contains("its cause", result["warnings"][0].text(), "separated by values of x");
    expect_contains("second warning", result["warnings"][1].text(), "single row");
    expect_equal("neighbours", result["neighbours"].number(), 0);
    expect_equal("recall of the row that no fold can learn", result["cv"]["recall"].number(), 0);
    expect_at_most("resampling is part of the fit", result["seconds"]["resample"].number(),
                   result["seconds"]["fit"].number());
}

CHECK(program, "",
      "The program refuses options that would do nothing, and never writes over its table") {
    const Faults folder;
    expect_refusal(folder.run(Faults::with("--cost-fn 3")), {"--cost-fn", "--method cost"});
    expect_refusal(folder.run(Faults::with("--method oversample --neighbours 3")),
                   {"--neighbours", "--method smote"});
    expect_refusal(folder.run(Faults::with("--method smote --neighbours 0")), {"--neighbours"});
    expect_refusal(folder.run(Faults::with("--method cost --cost-fp 0")), {"--cost-fp"});
    expect_refusal(folder.run(Faults::with("--resampled rows.csv")), {"--resampled", "smote"});
    expect_refusal(folder.run(Faults::with("--method smote --resampled faults.csv")),
                   {"faults.csv"});
    expect_equal("the table", folder.read("faults.csv"), faults_csv());
    expect_equal("files", folder.files(), std::vector<std::string>{"faults.csv"});
}

CHECK(program, "", "A reader's table gets its ROC curve and its resampled rows drawn") {
    const Faults folder;
    expect_status(folder.run(Faults::with("--method smote")), 0);
    expect_contains("ROC curve", folder.read("figures/3.6-roc.svg"), "training rows");
    expect_contains("resampled rows", folder.read("figures/3.6-resampled.svg"), "30 and 30");
}

CHECK(program, "", "Rows that are spread about the values of a flag stay inside the frame") {
    const Scratch folder;
    std::string table = "flag,y\n";
    for (int i = 0; i < 40; ++i) {
        table += fmt::format("{},{}\n", i % 2, i < 10 ? "rare" : "common");
    }
    expect_status(folder.run(program + " --data - --method undersample --figure resampled", table),
                  0);
    std::smatch range;
    const std::string script = folder.read("figures/3.6-resampled.gp");
    std::regex_search(script, range, std::regex(R"(set xrange \[(.*):(.*)\])"));
    // The rows are spread by up to 0.2 either way.
    expect_below("left end", std::stod(range.str(1)), -0.15);
    expect_above("right end", std::stod(range.str(2)), 1.15);
}

CHECK(known, "3.47", "RAND's table: 302 positive rows of 20,190, and statsmodels' model") {
    const Json result = Scratch().json(program + " --data randhie");
    expect_equal("rows", {result["counts"]["positive"].number(), result["rows"].number()},
                 {302, 20'190});
    // statsmodels' Logit, and the recall and precision of its probabilities above 302/20190.
    expect_each_near("weights", result["weights"].vec(),
                     {0.02478068824, -0.1161310045, -0.06550152731, 0.01536535322, -0.0208233587,
                      2.052153108, 0.04879554928},
                     tolerance::quoted(10));
    expect_equal("recall", result["training"]["recall"].number(), 195.0 / 302);
    expect_equal("precision", result["training"]["precision"].number(), 195.0 / 2778);
}

} // namespace
} // namespace melon::verify
