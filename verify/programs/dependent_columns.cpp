// What the programs do and say when the columns leave the weights open.

#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

constexpr const char* celsius_and_kelvin =
    "c,k,y\n20.63,293.78,0\n18.21,291.36,0\n25.07,298.22,1\n22.44,295.59,1\n"
    "19.95,293.10,1\n23.38,296.53,0\n27.81,300.96,1\n16.72,289.87,0\n";

CHECK(program, "3.29", "Every method shares the weight of two dependent columns equally") {
    const Scratch folder;
    const std::string command = "melon-3.3-logistic-regression --data - ";
    const double alone =
        folder.json(command + "--ignore k", celsius_and_kelvin)["weights"][0].number();
    for (const char* method :
         {"newton", "gd", "bfgs", "newton --learning-rate 1 --start 0.1,0,-2"}) {
        const Context by(method);
        const Json fit = folder.json(command + "--method " + method, celsius_and_kelvin);
        expect_true("converged", fit["converged"].truth());
        expect_near("weights", fit["weights"].vec(), arma::vec{alone / 2, alone / 2},
                    tolerance::promised(6));
    }
}

CHECK(program, "", "3.5 passes on its learners' caveats") {
    const Scratch folder;
    const auto warnings = [&](const std::string& options, const std::string& table) {
        return folder.json("melon-3.5-multiclass --data - " + options, table)["warnings"].dump();
    };
    expect_contains("logistic", warnings("--ridge 0", celsius_and_kelvin), "c and k");
    expect_contains("LDA", warnings("--learner lda", "u,v,y\n0,1,a\n0,3,a\n1,2,b\n1,5,b\n"),
                    "singular");
    expect_equal("neither", warnings("--learner lda --ignore k", celsius_and_kelvin), "[]");
}

CHECK(program, "",
      "Under a weak ridge, a column in units a thousand times smaller has that much more weight") {
    const Scratch scratch;
    scratch.write("t.csv",
                  "km,m,y\n1e6,1e9,0\n2e6,2e9,0\n4e6,4e9,0\n3e6,3e9,1\n5e6,5e9,1\n7e6,7e9,1\n");
    for (const auto& [program, key] : {std::pair{"melon-3.2-linear-regression", "weights"},
                                       {"melon-3.3-logistic-regression", "weights"},
                                       {"melon-3.6-class-imbalance", "weights"},
                                       {"melon-3.4-lda", "directions"},
                                       {"melon-3.5-multiclass", "weights"},
                                       {"melon-3.5-multiclass --learner lda", "weights"},
                                       {"melon-3.5-multiclass --strategy softmax", "weights"}}) {
        const Context on(program);
        const Json weights = scratch.json(fmt::format("{} --data t.csv --ridge 1", program))[key];
        const bool nested =
            std::string_view(program).contains("3.4") || std::string_view(program).contains("3.5");
        const arma::vec w = nested ? arma::vec(weights.mat().row(0).t()) : weights.vec();
        expect_near("the ratio", w(1) / w(0), 1000, tolerance::promised(11));
    }
}

} // namespace
} // namespace melon::verify
