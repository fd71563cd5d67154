#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

CHECK(program, "", "Every program on logistic regression refuses rows of a huge code") {
    const Scratch scratch;
    scratch.write("t.csv", planted_logistic(60, 3).csv() + "1e18,1e18,1e18,c1\n");
    for (const std::string program :
         {"melon-3.3-logistic-regression", "melon-3.5-multiclass",
          "melon-3.5-multiclass --strategy softmax", "melon-3.6-class-imbalance"}) {
        expect_refusal(scratch.run(program + " --data t.csv --ridge 0.01"),
                       {"1e+18 for x", "limit"});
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
    expect_refusal(scratch.run("melon-3.2-linear-regression --data t.csv"),
                   {"1e+09 for a", "limit"});
    scratch.write("t.csv", rows + "9999999,9999999,1\n");
    expect_equal("rank", scratch.json("melon-3.2-linear-regression --data t.csv")["rank"].number(),
                 3);
    expect_refusal(scratch.run("melon-3.2-linear-regression --data t.csv --degree 2"),
                   {"1e+07 for a", "powers", "limit"});
    scratch.write("t.csv", "a,y\n1,9\n2,5\n3,2\n4,1\n-9999,3\n");
    expect_refusal(scratch.run("melon-3.2-linear-regression --data t.csv --link log --cv loo"),
                   {"squared error", "limit"});
}

} // namespace
} // namespace melon::verify
