#include <melon/derivatives/checker.hpp>
#include <melon/derivatives/differences.hpp>
#include <melon/harness/harness.hpp>

#include <cmath>
#include <numbers>

namespace melon::verify {
namespace {

/// Σ exp(aᵢ·x), for the rows aᵢ of A.
Objective exponentials(const arma::mat& A) {
    return {[A](const arma::vec& x) { return arma::accu(arma::exp(A * x)); },
            [A](const arma::vec& x) -> arma::vec { return A.t() * arma::exp(A * x); },
            [A](const arma::vec& x) -> arma::mat {
                return A.t() * arma::diagmat(arma::exp(A * x)) * A;
            }};
}

Objective bowl() {
    const arma::mat H{{4, 1}, {1, 3}};
    return {[H](const arma::vec& x) { return 1 + (arma::dot(x - 1, H * (x - 1)) / 2); },
            [H](const arma::vec& x) -> arma::vec { return H * (x - 1); },
            [H](const arma::vec& /*x*/) { return arma::mat(H); }};
}

Objective curve(double (*value)(double), double (*slope)(double)) {
    return {[value](const arma::vec& x) { return value(x(0)); },
            [slope](const arma::vec& x) { return arma::vec{slope(x(0))}; }};
}

CHECK(derivative, "", "The checker accepts the derivatives of a sum of exponentials") {
    expect_derivatives(exponentials(correlated_rows(6, 3)), 3);
}

CHECK(derivative, "", "A quadratic leaves no remainder after its Hessian") {
    expect_derivatives(bowl(), 2, {.shape = Shape::quadratic});
    expect_stationary("the gradient at the bottom", bowl().value, {1, 1});
}

CHECK(known, "", "The figure's caption tells of no fall that the function does not show") {
    const auto caption = [](const Objective& objective, const arma::vec& point) {
        return derivative_figure(check_derivatives(objective, point)).caption.en;
    };
    const std::string line =
        caption(curve([](double x) { return 3 * x; }, [](double /*x*/) { return 3.0; }), {1});
    expect_contains("a line", line, "differences are exact");
    expect_lacks("a line's remainder", line, "falls");
    const std::string quadratic = caption(bowl(), {0.3, -0.2});
    expect_contains("a quadratic", quadratic, "differences are exact");
    expect_lacks("a quadratic's remainder", quadratic, "slope 3");
    const std::string general = caption(exponentials(correlated_rows(6, 3)), {0.3, -0.2, 0.5});
    expect_contains("exponentials", general, "differences approach");
    expect_contains("their remainder", general, "slope 3");
}

CHECK(known, "", "The checker rejects a gradient with one entry slightly wrong") {
    const Objective right = exponentials(correlated_rows(6, 3));
    for (const double factor : {-1.0, 0.0, 2.0, 1 + 1e-7, arma::datum::nan}) {
        const Context with(fmt::format("entry 1 times {}", factor));
        Objective wrong = right;
        wrong.gradient = [&](const arma::vec& x) -> arma::vec {
            return right.gradient(x) % arma::vec{1, factor, 1};
        };
        const DerivativeCheck check = check_derivatives(wrong, {0.3, -0.2, 0.5});
        expect_equal("verdict", check.verdict, Verdict::wrong_gradient);
        expect_contains("explanation", check.explanation, "entry (1)");
        if (factor == 2) {
            expect_within("slope", check.gradient.taylor.slope, 1, tolerance::slope());
            attach(derivative_figure(check));
        }
    }
}

CHECK(known, "", "The checker blames the Hessian when only that is wrong") {
    const Objective right = exponentials(correlated_rows(6, 3));
    Objective wrong = right;
    wrong.hessian = [&](const arma::vec& x) -> arma::mat {
        return arma::diagmat(right.hessian(x));
    };
    const DerivativeCheck check = check_derivatives(wrong, {0.3, -0.2, 0.5});
    expect_equal("verdict", check.verdict, Verdict::wrong_hessian);
    expect_true("it has not passed", !check.passed());
    expect_within("slope", check.hessian.value_or(DerivativeOrder{}).taylor.slope, 2,
                  tolerance::slope());
}

CHECK(known, "", "A wrong small entry cannot hide beside a large one") {
    const Objective wrong{
        [](const arma::vec& x) { return std::sin(1e5 * x(0)) + (1e-4 * x(1)); },
        [](const arma::vec& x) { return arma::vec{1e5 * std::cos(1e5 * x(0)), 2e-4}; }};
    const DerivativeCheck check = check_derivatives(wrong, {1e-5, 1});
    expect_equal("verdict", check.verdict, Verdict::wrong_gradient);
    expect_equal("worst entry", check.gradient.worst_entry, 1);
}

CHECK(known, "", "The checker copes with a domain's edge, a narrow bump and a large argument") {
    const Objective logarithm =
        curve([](double x) { return std::log(x); }, [](double x) { return 1 / x; });
    const Objective bump = curve([](double x) { return std::exp(-1e8 * x * x); },
                                 [](double x) { return -2e8 * x * std::exp(-1e8 * x * x); });
    expect_true("ln x at 1e-5", check_derivatives(logarithm, {1e-5}).passed());
    expect_true("ln x at 1e30", check_derivatives(logarithm, {1e30}).passed());
    expect_true("a bump of width 1e-4", check_derivatives(bump, {1e-4}).passed());
    expect_near("its slope", numerical_gradient(bump.value, {1e-4}), -2e4 / std::numbers::e,
                tolerance::derivative());
}

CHECK(known, "", "Where rounding hides the derivative, the checker says that it cannot tell") {
    const Objective drowned =
        curve([](double x) { return 1e12 + std::sin(x); }, [](double x) { return std::cos(x); });
    expect_equal("verdict", check_derivatives(drowned, {1}).verdict, Verdict::undecided);
}

CHECK(known, "", "The checker refuses what it cannot compare") {
    Objective objective = bowl();
    expect_refusal("no gradient", [&] { check_derivatives({objective.value}, {0, 0}); },
                   {"gradient"});
    expect_refusal("no value", [&] { check_derivatives(objective, {1e200, 0}); }, {"finite"});
    objective.hessian = [](const arma::vec& /*x*/) { return arma::mat(2, 3); };
    expect_refusal("a wide Hessian", [&] { check_derivatives(objective, {0, 0}); }, {"2 × 2"});
    objective.gradient = [](const arma::vec& /*x*/) { return arma::vec(3); };
    expect_refusal("a long gradient", [&] { check_derivatives(objective, {0, 0}); }, {"2 × 1"});
}

} // namespace
} // namespace melon::verify
