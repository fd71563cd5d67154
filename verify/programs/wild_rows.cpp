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

} // namespace
} // namespace melon::verify
