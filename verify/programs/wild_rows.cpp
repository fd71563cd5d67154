#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

CHECK(program, "",
      "Every program on logistic regression gives rows of a huge code their own odds") {
    const Scratch scratch;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const std::string code = "1e18,1e18,1e18";
        scratch.write("t.csv", planted_logistic(60, 3, seed).csv() +
                                   fmt::format("{0},c1\n{0},c1\n{0},c0\n", code));
        scratch.write("new.csv", "x1,x2,x3\n" + code + "\n");
        const std::string table = " --data t.csv --predict new.csv --ridge 0.01";
        for (const char* program : {"melon-3.3-logistic-regression", "melon-3.6-class-imbalance"}) {
            expect_near("probabilities", scratch.json(program + table)["probabilities"].mat(),
                        arma::rowvec{1.0 / 3, 2.0 / 3}, tolerance::promised(9));
        }
        expect_equal("class", scratch.json("melon-3.5-multiclass" + table)["predictions"].texts(),
                     {"c1"});
    }
}

CHECK(program, "",
      "A row that hides the others in its rounding is refused, and no column is dropped") {
    const Scratch scratch;
    const std::string rows = "a,b,y\n1,2,0\n2,4,0\n3,5,0\n2,1,1\n4,2,1\n5,4,1\n7,3,0\n";
    scratch.write("t.csv", rows + "1e20,1e20,1\n");
    for (const std::string program :
         {"melon-3.2-linear-regression", "melon-3.2-linear-regression --ridge 1e-6",
          "melon-3.4-lda", "melon-3.4-lda --ridge 1", "melon-3.5-multiclass --learner lda"}) {
        expect_refusal(scratch.run(program + " --data t.csv"),
                       {"1e+20 for a", "1e+20 for b", "limit"});
    }
    scratch.write("t.csv", rows + "999999999,999999999,1\n");
    expect_equal("rank", scratch.json("melon-3.2-linear-regression --data t.csv")["rank"].number(),
                 3);
    expect_refusal(scratch.run("melon-3.2-linear-regression --data t.csv --degree 2"),
                   {"a^2", "limit"});
    scratch.write("t.csv", "a,y\n1,9\n2,5\n3,2\n4,1\n-9999,3\n");
    expect_refusal(scratch.run("melon-3.2-linear-regression --data t.csv --link log --cv loo"),
                   {"squared error", "limit"});
}

} // namespace
} // namespace melon::verify
