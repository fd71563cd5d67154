#include <melon/evaluation/significance.hpp>
#include <melon/harness/harness.hpp>
#include <melon/linear_regression/fit.hpp>

#include <cmath>
#include <numbers>

namespace melon::verify {
namespace {

CHECK(known, "", "P-values and intervals match the distributions that have a closed form") {
    // With one degree of freedom, t is the tangent of a uniform angle.
    const CoefficientTests cauchy = test_coefficients({-2, 2 * std::numbers::sqrt3}, {2, 2}, 1);
    const double c = std::tan(0.475 * std::numbers::pi);
    expect_near("t", cauchy.statistics, {-1, std::numbers::sqrt3}, tolerance::rounding());
    expect_near("p", cauchy.p_values, {1.0 / 2, 1.0 / 3}, tolerance::rounding());
    expect_near("interval", cauchy.intervals.row(0).t(), {-2 - (2 * c), -2 + (2 * c)},
                tolerance::conditioned(c));

    const CoefficientTests wald = test_coefficients({10}, {1});
    expect_near("far in the tail", wald.p_values, std::erfc(10 / std::numbers::sqrt2),
                tolerance::conditioned(100));
    expect_near("1.96", wald.intervals(0, 1) - 10, 1.959964, tolerance::quoted(7));

    // With two features, the chance of a larger R² is (1 - R²) to the power ν/2.
    const FTest f = f_test(0.75, 2, 6);
    expect_near("F", f.statistic, 9, tolerance::rounding());
    expect_near("its p", f.p_value, 1.0 / 64, tolerance::rounding(6));
    expect_near("adjusted R²", adjusted_r_squared(0.75, 2, 6), 2.0 / 3, tolerance::rounding());
}

CHECK(known, "", "A perfect fit and an arbitrary weight have tests that say so") {
    const CoefficientTests tests = test_coefficients({1, 0, 1}, {0, 0, arma::datum::nan}, 5);
    expect_equal("certain", tests.p_values(0), 0);
    expect_equal("undecided", arma::uvec(arma::find_nonfinite(tests.p_values)), {1, 2});
    expect_equal("F", f_test(1, 2, 5).p_value, 0);
}

CHECK(known, "", "On noise, the tests reject one time in twenty, and adjusted R² averages zero") {
    constexpr int samples = 2000;
    Random random;
    arma::mat results(samples, 4);
    for (arma::uword k = 0; k < samples; ++k) {
        const arma::mat X = random.normal(8, 3);
        const auto fit = linear_regression::fit(X, random.normal(8, 1));
        const double r_squared = fit.statistics.r_squared.value_or(0);
        const CoefficientTests tests = test_coefficients(
            fit.coefficients(), fit.statistics.standard_errors.value_or(arma::vec()), 4);
        results.row(k) = {tests.p_values(0) < 0.05 ? 1.0 : 0.0,
                          arma::prod(tests.intervals.row(1)) > 0 ? 1.0 : 0.0,
                          f_test(r_squared, 3, 4).p_value < 0.05 ? 1.0 : 0.0,
                          adjusted_r_squared(r_squared, 3, 4)};
    }
    const arma::vec means = arma::mean(results).t();
    expect_within("t, the interval and F", arma::vec(means.head(3)), {0.05, 0.05, 0.05},
                  tolerance::sampling(std::sqrt(0.05 * 0.95 / samples)));
    expect_within("adjusted R²", means(3), 0,
                  tolerance::sampling(arma::stddev(results.col(3)) / std::sqrt(samples)));
}

CHECK(program, "", "The table of coefficients names the baselines, and a ridge has no tests") {
    const Scratch folder;
    const std::string melons = " --data watermelon-3.0 --features density,colour";
    const std::string logistic = "melon-3.3-logistic-regression" + melons;
    const std::string report = folder.run(logistic + " --no-figures").out;
    const std::string baseline = folder.json(logistic)["columns"][0]["baseline"].text();
    for (const std::string& part : {"colour=" + baseline, std::string("odds ratio")}) {
        expect_contains("the report", report, part);
    }
    const Json shrunk =
        folder.json("melon-3.2-linear-regression --target sugar --ridge 1" + melons);
    for (const char* key : {"statistics", "p_values", "intervals", "adjusted_r_squared",
                            "f_statistic", "f_p_value"}) {
        expect_true(key, shrunk[key].is_null());
    }
}

} // namespace
} // namespace melon::verify
