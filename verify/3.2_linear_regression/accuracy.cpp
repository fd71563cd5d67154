// The default solver against certified and 50-digit answers.

#include <melon/harness/harness.hpp>
#include <melon/linear_regression/solver/accuracy.hpp>
#include <melon/linear_regression/solver/methods.hpp>

#include <cmath>

namespace melon::verify {
namespace {

using namespace linear_regression;

arma::vec coefficients_in(const Json& result) {
    const arma::vec w = result["weights"].vec();
    return result["intercept"].is_null()
               ? w
               : arma::join_cols(w, arma::vec{result["intercept"].number()});
}

CHECK(known, "3.11", "NIST's 11 sets, through the command line with default settings") {
    const std::filesystem::path folder = project_root() / "verify/3.2_linear_regression/nist";
    const Json certified(read_file(folder / "certified.json"));
    const Scratch scratch;
    expect_equal("sets", certified.size(), 11);
    for (const std::string& name : certified.keys()) {
        const Context on(name);
        const Json answer = certified[name];
        const std::string command =
            fmt::format("melon-3.2-linear-regression --data {} {}",
                        shell_word((folder / (name + ".csv")).string()), answer["options"].text());
        const Json got = scratch.json(command);
        expect_digits(name, "default", coefficients_in(got), answer["coefficients"].vec(), 13);
        expect_each_near("standard errors", got["standard_errors"].vec(),
                         answer["standard_errors"].vec(), tolerance::promised(10));
        expect_each_near("residual deviation and R²",
                         {got["residual_sd"].number(), got["r_squared"].number()},
                         {answer["residual_sd"].number(), answer["r_squared"].number()},
                         tolerance::promised(12));
        expect_equal("warnings", got["warnings"].size(), 0);

        for (const std::string method : {"normal", "qr", "svd"}) {
            const Run run =
                scratch.run(fmt::format("{} --method {} --json --no-figures", command, method));
            const arma::vec exact = answer["coefficients"].vec();
            const arma::vec found =
                run.status == 0 ? coefficients_in(run.json()) : arma::vec(arma::size(exact));
            const double digits = record_digits(name, method, found, exact);
            expect_true("a method that loses most digits says so",
                        digits > 3 || ((run.status == 0 || run.status == 2) && !run.err.empty()));
        }
    }
}

struct HardProblem {
    std::string name;
    Design design;
};

std::vector<HardProblem> hard_problems() {
    constexpr arma::uword m = 60;
    Random random;
    const auto powers = [](arma::mat X, unsigned degree) {
        return Design(std::move(X)).with_degree(degree);
    };
    const arma::mat X = correlated_rows(m, 4);
    arma::mat copies = X;
    copies.col(1) = X.col(0) + 1e-11 * X.col(1);
    arma::vec outlier = random.uniform(m, 1);
    outlier(7) = 1e3;
    return {
        {"degree 20", powers(random.uniform(m, 1), 20)},
        {"degree 30", powers(arma::linspace(-1, 1, m), 30)},
        {"years to degree 8", powers(arma::regspace(1961, 2020), 8)},
        {"timestamps, cubed", powers(1.7e9 + 1e4 * random.uniform(m, 1), 3)},
        {"an outlier to degree 6", powers(outlier, 6)},
        {"three columns to degree 4", powers(50 + X.head_cols(3), 4)},
        {"near copies", Design(std::move(copies))},
        {"offsets of 1e12", Design(X + 1e12)},
        {"units from 1e-90 to 1e90", Design(X * arma::diagmat(arma::vec{1e-90, 1, 1e90, 1e-3}))},
        {"κ = 1e3", Design(with_condition(m, 6, 1e3))},
        {"κ = 1e7", Design(with_condition(m, 6, 1e7))},
        {"κ = 1e12", Design(with_condition(m, 6, 1e12))}};
}

void expect_reference_digits(const FitOptions& options, const std::string& method) {
    for (const auto& [name, design] : hard_problems()) {
        const Context on(name);
        const arma::vec y = 5 + Random(1).normal(design.n_rows(), 1);
        const reference::Minimum exact =
            reference::least_squares(design, y, {options.ridge, options.intercept});
        const Fit model = fit(design, y, options);
        expect_digits(name, method, w_hat_of(model, options), exact.coefficients, 12);
        expect_near("error of the predictions", arma::accu(arma::square(y - model.scores(design))),
                    exact.loss, tolerance::promised(12));
        const auto freedom = static_cast<double>(y.n_elem - exact.coefficients.n_elem);
        expect_near("residual deviation", model.statistics.residual_sd,
                    std::sqrt(exact.loss / freedom), tolerance::promised(12));
        if (options.ridge == 0) {
            const double kappa = CentredSystem(design, y, options.intercept, 0).factor().condition;
            expect_each_near("standard errors", model.statistics.standard_errors,
                             exact.standard_errors,
                             tolerance::conditioned(kappa) + tolerance::promised(10));
        }
    }
}

CHECK(agreement, "3.11", "Ill-conditioned problems keep 12 digits of the 50-digit weights") {
    expect_reference_digits({}, "default");
    expect_reference_digits({.intercept = false}, "no intercept");
}

CHECK(agreement, "", "They keep them with a ridge too, however weak or strong") {
    for (const double lambda : {1e-12, 1.0, 1e6}) {
        expect_reference_digits({.ridge = lambda}, fmt::format("ridge {:g}", lambda));
    }
}

CHECK(known, "3.12", "A polynomial in the year predicts other years to the last digits") {
    const auto curve = [](const arma::vec& year) -> arma::vec {
        return arma::pow(year - 2000, 7) - 3 * arma::square(year - 2000);
    };
    const arma::vec years = arma::regspace(1990, 2010);
    const arma::vec others{1987.5, 1999.25, 2003.5, 2015};
    const Fit model = fit(Design(years).with_degree(7), curve(years));
    expect_each_near("predictions", model.scores(Design(others).with_degree(7)), curve(others),
                     tolerance::promised(14));
}

CHECK(invariant, "", "An ordinary table takes one round of refinement, and a hard one a few") {
    const Sample sample = planted_line(20'000, 6, 1);
    expect_equal("ordinary", fit(sample.X, sample.y).refinements, 1);
    expect_at_most("an exact fit with zero weights", fit(sample.X, sample.X.col(0)).refinements, 3);
    const unsigned hard = fit(with_condition(60, 6, 1e12), sample.y.head(60)).refinements;
    expect_at_least("hard", hard, 3);
    expect_at_most("hard", hard, 10);
}

CHECK(known, "", "Refinement goes on only while each round gains under half as much as the last") {
    // A factor of 1 + λ in place of xᵀx = 1 stands for an inexact one. Each solution then leaves
    // ρ = λ/(1 + λ) of the error, and gains ρ² times as much as the one before.
    const arma::vec x{0.6, 0.8};
    const auto with_factor_off_by = [&](double lambda) {
        return fit(CentredSystem(x, x, false, lambda), x, x, {.intercept = false});
    };
    const Fit slow = with_factor_off_by(3);
    expect_equal("rounds at ρ² = 9/16", slow.refinements, 2);
    expect_near("w = 1 − ρ³", slow.weights, 1 - std::pow(0.75, 3), tolerance::rounding(3));
    expect_above("rounds at ρ² = 4/9", with_factor_off_by(2).refinements, 2);
}

CHECK(known, "", "Correct digits are counted in the worst entry") {
    const arma::vec none(2);
    expect_near("an error of 1e-3", correct_digits({2.002, -50}, {2, -50}, none), 3,
                tolerance::conditioned(1e3));
    expect_near("against a floor", correct_digits({1e-7, 1}, {0, 1}, {0.01, 0.01}), 5,
                tolerance::rounding());
    expect_equal("exact, hopeless and NaN",
                 {correct_digits({1, 2}, {1, 2}, none), correct_digits({99, 2}, {1, 2}, none),
                  correct_digits({1, arma::datum::nan}, {1, 2}, none)},
                 {16, 0, 0});
}

CHECK(known, "3.11", "The planted near copies have exactly the answer (3; -2; 1)") {
    Random random;
    const auto [attributes, y, w_hat] = near_copies(44, 0.5, random);
    const reference::Minimum exact = reference::least_squares(attributes, y);
    expect_equal("planted", w_hat, {3, -2, 1});
    expect_equal("in 50 digits", exact.coefficients, w_hat);
    expect_equal("error", exact.loss, 0.25 * static_cast<double>(y.n_elem));
    expect_equal("gap", arma::abs(attributes.col(1) - attributes.col(0)).max(), 0x1p-44);
}

CHECK(invariant, "3.11", "(3.11) loses twice the digits of QR and SVD, and the default none") {
    // A slope from a few noisy points is good only to the nearest whole number.
    const auto digits_lost_per_decade = [](const DigitsByCondition& measured, arma::uword method) {
        const arma::uvec some_left = arma::find(measured.kappa < 1e8);
        const arma::vec digits = measured.digits.col(method);
        return std::round(
            -arma::polyfit(arma::log10(measured.kappa(some_left)), digits(some_left), 1).eval()(0));
    };
    const DigitsByCondition exact_fit = digits_by_condition(0, Random());
    const DigitsByCondition noisy = digits_by_condition(1, Random());
    for (arma::uword method = 0; method < 3; ++method) {
        expect_equal("with no residual", digits_lost_per_decade(exact_fit, method),
                     method == 0 ? 2 : 1);
        expect_equal("with residuals", digits_lost_per_decade(noisy, method), 2);
    }
    expect_below("(3.11) past κ = 1e8",
                 exact_fit.digits.col(0).eval().elem(arma::find(exact_fit.kappa > 1e8)), 1);
    expect_above("the largest κ", noisy.kappa.max(), 1e12);
    expect_at_least("the default", arma::join_cols(exact_fit.digits.col(3), noisy.digits.col(3)),
                    15);
}

} // namespace
} // namespace melon::verify
