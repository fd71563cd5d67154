#include <melon/harness/harness.hpp>
#include <melon/harness/melons.hpp>

namespace melon::verify {
namespace {

std::string logistic_program(const std::string& options) {
    return "melon-3.3-logistic-regression " + options;
}

CHECK(program, "", "The lesson shows every equation, and the known answer") {
    const Run run = Scratch().run(logistic_program("--no-figures"));
    expect_status(run, 0);
    for (int number = 16; number <= 31; ++number) {
        expect_contains("equations", run.out, fmt::format("(3.{})", number));
    }
    expect_contains("β*", run.out, "(3.1583297, 12.521196, -4.4288645)");
    expect_contains("mistakes", run.out, "6, 7, 8, 14, 15");
}

CHECK(program, "3.28", "Every method gives the known answer for the melons") {
    const LogisticMelons melons;
    for (const std::string method : {"auto", "newton", "gd", "bfgs"}) {
        const Context by(method);
        const Json result =
            Scratch().json(logistic_program("--data watermelon-3.0a --cv loo --method " + method));
        expect_near("weights", result["weights"].vec(), melons.beta.head(2),
                    tolerance::promised(10));
        expect_near("intercept", result["intercept"].number(), melons.beta(2),
                    tolerance::promised(10));
        expect_near("standard errors", result["standard_errors"].vec(), melons.standard_errors,
                    tolerance::quoted(12));
        expect_near("loss", result["loss"].number(), melons.loss, tolerance::promised(13));
        expect_near("errors", {result["training_error"].number(), result["cv"]["error"].number()},
                    {5.0 / 17, 7.0 / 17}, tolerance::rounding());
        expect_true("clean", result["converged"].truth() && result["separation"].text() == "none" &&
                                 result["warnings"].size() == 0);
    }
}

CHECK(program, "", "Separated classes are classified, with a warning that points to --ridge") {
    const Scratch scratch;
    for (const std::string options :
         {"", "--method gd", "--method bfgs --trace", "--method newton"}) {
        const Context with(options);
        const Json result = scratch.json(logistic_program("--data watermelon-3.0 " + options));
        expect_equal("verdict", result["separation"].text(), "complete");
        expect_true("no claims",
                    !result["converged"].truth() && result["standard_errors"].is_null());
        expect_equal("training error", result["training_error"].number(), 0);
        expect_contains("warning", result["warnings"].dump(), "separated");
    }
    expect_equal(
        "with a ridge",
        scratch.json(logistic_program("--data watermelon-3.0 --ridge 1"))["warnings"].size(), 0);
}

CHECK(program, "3.29", "The iteration's options give (3.29) as printed, and its failures") {
    const Scratch scratch;
    const Json trace =
        scratch.json(logistic_program("--method newton --learning-rate 1 --trace"))["trace"];
    const arma::vec known = LogisticMelons().newton_losses;
    for (std::size_t step = 0; step < known.n_elem; ++step) {
        expect_near("loss", trace[step]["objective"].number(), known(step), tolerance::quoted(13));
    }
    const auto warning = [&](const std::string& options) {
        return scratch.json(logistic_program(options))["warnings"].dump();
    };
    expect_contains("from (2, 2, 2)", warning("--method newton --learning-rate 1 --start 2,2,2"),
                    "diverged");
    expect_contains("too few steps", warning("--method gd --max-iter 3"), "--max-iter");
    expect_refusal(scratch.run(logistic_program("--start 1,2")), {"--start", "3"});
    expect_refusal(scratch.run(logistic_program("--ridge -1")), {"--ridge"});
    expect_refusal(scratch.run(logistic_program("--data iris")), {"--positive"});
}

CHECK(program, "3.23", "The threshold applies to the positive class, whichever that is") {
    // A saturated model predicts each group's own share: 1/4 and 2/3 for "a".
    const Scratch scratch;
    scratch.write("train.csv", "x,y\n0,a\n0,b\n0,b\n0,b\n1,a\n1,a\n1,b\n");
    scratch.write("new.csv", "x\n0\n1\n");
    const auto run = [&](const std::string& options) {
        return scratch.json(logistic_program("--data train.csv --predict new.csv " + options));
    };
    expect_near("probabilities", run("--positive a")["probabilities"].mat(),
                {{0.25, 0.75}, {2.0 / 3, 1.0 / 3}}, tolerance::promised(14));
    expect_equal("by default", run("")["predictions"].texts(), std::vector<std::string>{"b", "a"});
    expect_equal("eager for a", run("--positive a --threshold 0.2")["predictions"].texts(),
                 std::vector<std::string>{"a", "a"});
    expect_equal("eager for b", run("--threshold 0.2")["predictions"].texts(),
                 std::vector<std::string>{"b", "b"});
}

CHECK(program, "", "--check knows a right answer, and scikit-learn's hidden ridge") {
    const Scratch scratch;
    expect_true(
        "right",
        scratch.json(logistic_program("--check 3.158,12.521,-4.429"))["check"]["right"].truth());
    expect_contains(
        "ridge",
        scratch.json(logistic_program("--check 0.289,0.495,-0.377"))["check"]["cause"].text(),
        "ridge");
}

CHECK(program, "", "A fit with a method draws its path, scores and weights") {
    const Scratch scratch;
    expect_status(
        scratch.run(logistic_program("--data iris --classes versicolor,virginica --method bfgs")),
        0);
    for (const std::string name : {"path", "scores", "weights"}) {
        expect_contains(name, scratch.read("figures/3.3-" + name + ".svg"), "</svg>");
    }
}

} // namespace
} // namespace melon::verify
