#include <melon/exercises/ex03_logistic_melons.hpp>
#include <melon/harness/harness.hpp>
#include <melon/harness/melons.hpp>

namespace melon::verify {
namespace {

CHECK(known, "3.29", "Exercise 3.3: Newton's method gives the known model of the melons") {
    const LogisticMelons melons;
    const arma::mat iterates = exercises::newton_iterates(melons.data);
    expect_equal("start", iterates.col(0), {0, 0, 0});
    expect_each_near("β", iterates.tail_cols(1), melons.beta, tolerance::conditioned(300));
    const exercises::RidgeFit plain = exercises::fit_with_ridge(melons.data, 0);
    expect_near("loss", plain.loss, melons.loss, tolerance::rounding(17));
    expect_equal("mistakes", plain.missed, {6, 7, 8, 14, 15});
}

CHECK(known, "3.28",
      "Exercise 3.3: a ridge of 1, or a misprint, gives the other published answers") {
    // The first is scikit-learn's LogisticRegression(), the second statsmodels' Logit.
    Dataset data = LogisticMelons().data;
    expect_within("ridge", exercises::fit_with_ridge(data, 1).beta, {0.289, 0.495, -0.377},
                  tolerance::decimals(3));
    arma::mat X = data.design.matrix();
    expect_near("sum of sugar", arma::accu(X.col(1)), 3.618, tolerance::rounding(17));
    X(9, 1) = 0.0267;
    data.design = data.design.with_values(X);
    expect_within("misprint", exercises::fit_with_ridge(data, 0).beta, {0.603, 14.452, -3.264},
                  tolerance::decimals(3));
}

} // namespace
} // namespace melon::verify
