#include <melon/harness/harness.hpp>
#include <melon/harness/melons.hpp>

namespace melon::verify {
namespace {

CHECK(program, "3.35 3.39 3.45", "The program reports the watermelons' known answers") {
    const Scratch scratch;
    const Json fit = scratch.json("melon-3.4-lda --data watermelon-3.0a");
    const FisherMelons known;
    expect_near("w", fit["w"].vec(), known.w, tolerance::promised(13));
    expect_near("J", fit["J"].number(), known.J, tolerance::promised(13));
    expect_near("direction", fit["directions"].mat(), -arma::normalise(known.w),
                tolerance::promised(13));
    expect_near("eigenvalue", fit["eigenvalues"].vec(), known.eigenvalue, tolerance::quoted(6));
    expect_equal("warnings", fit["warnings"].size(), 0);
    expect_equal("equal priors", scratch.json("melon-3.4-lda --priors equal")["priors"].vec(),
                 {0.5, 0.5});
}

CHECK(program, "3.45", "Leave-one-out on iris and wine misses what scikit-learn misses") {
    const Scratch scratch;
    const auto error = [&](const std::string& table) {
        return scratch.json("melon-3.4-lda --cv loo --data " + table)["cv"]["error"].number();
    };
    expect_near("iris", error("iris"), 3.0 / 150, tolerance::rounding());
    expect_near("wine", error("wine"), 2.0 / 178, tolerance::rounding());
}

CHECK(program, "3.39", "--check accepts any multiple of w, and names the usual mistakes") {
    const Scratch scratch;
    const auto verdict = [&](const std::string& typed) {
        return scratch.json("melon-3.4-lda --check " + typed)["check"];
    };
    expect_true("(3.39)", verdict("-0.14651,-0.738716")["right"].truth());
    expect_true("a multiple, with an intercept", verdict("14.651,73.8716,5")["right"].truth());
    expect_contains("the means alone", verdict("-0.0776,-0.1245")["cause"].text(), "missing");
    expect_refusal(scratch.run("melon-3.4-lda --check 1"), {"--check"});
    expect_refusal(scratch.run("melon-3.4-lda --ridge -1"), {"--ridge"});
}

CHECK(program, "3.45", "A column that gives the class away is named, and a ridge softens it") {
    const Scratch scratch;
    scratch.write("t.csv", "gauge,noise,y\n1,2,a\n1,5,a\n3,4,b\n3,1,b\n3,3,b\n");
    const Json fit = scratch.json("melon-3.4-lda --data t.csv");
    expect_true("an infinite eigenvalue", fit["eigenvalues"][0].is_null());
    expect_equal("direction", fit["directions"].mat(), {1, 0});
    expect_contains("warning", fit["warnings"][0].text(), "gauge");
    expect_equal("warnings with a ridge",
                 scratch.json("melon-3.4-lda --data t.csv --ridge 1")["warnings"].size(), 0);
    expect_refusal(scratch.run("melon-3.4-lda --data t.csv --check 1,1"), {"--ridge"});
}

CHECK(program, "3.45", "A table's projection is drawn, be there two directions, one or none") {
    for (const std::string table : {"u,v,y\n1,2,a\n2,4,a\n3,1,b\n5,2,b\n7,7,c\n6,9,c\n",
                                    "u,y\n1,a\n2,a\n4,b\n6,b\n", "u,y\n1,a\n3,a\n0,b\n4,b\n"}) {
        const Scratch scratch;
        expect_status(scratch.run("melon-3.4-lda --data - --figure projection", table), 0);
        expect_contains("figure", scratch.read("figures/3.4-projection.svg"), "</svg>");
    }
}

CHECK(program, "3.33 3.39 3.44 3.45", "The lesson prints the known answers") {
    const Run run = Scratch().run("melon-3.4-lda --no-figures >lesson && tr -s ' ' <lesson");
    expect_status(run, 0);
    for (const char* number :
         {"-0.738716", "0.103365", "0.437783", "-2.94571", "32.1919", "16.2387", "15.0605",
          "23.7636", "(6, 7, 8, 14, 15)", "(5, 6, 7, 8, 15)"}) {
        expect_contains("the lesson", run.out, number);
    }
    // What covariances and a pseudo-inverse do to (3.39), worked independently in exact fractions.
    // The eigenvalue of density alone is 0.060757.
    for (const char* row :
         {"watermelons (9, 8) 0.8° 0.103365 0.103325",
          "two columns (357, 212) 13.1° 0.0036434 0.00361383", "as it is 0.437783 0.437783",
          "density twice 0.437783 0.437783", "a constant column 0.437783 0.437783",
          "times smaller 0.060757 0.437783", "gives the class away 0.437783 infinite"}) {
        expect_contains("the lesson", run.out, row);
    }
}

} // namespace
} // namespace melon::verify
