// (3.16) to (3.31) as the book prints them.

#include <melon/harness/harness.hpp>
#include <melon/harness/melons.hpp>
#include <melon/logistic_regression/bfgs.hpp>
#include <melon/logistic_regression/comparison.hpp>
#include <melon/logistic_regression/likelihood.hpp>
#include <melon/logistic_regression/newton.hpp>
#include <melon/logistic_regression/sigmoid.hpp>

#include <cmath>
#include <numbers>

namespace melon::verify {
namespace {

using namespace logistic_regression;

CHECK(known, "3.16", "The unit step is 0, 0.5 and 1, however near to zero the score is") {
    expect_equal("steps",
                 {unit_step(-3), unit_step(-1e-300), unit_step(0), unit_step(1e-300), unit_step(3)},
                 {0, 0, 0.5, 1, 1});
}

CHECK(known, "3.17 3.19 3.20 3.21", "A score of ln 4 is a probability of 0.8 and odds of 4") {
    expect_near("σ(0), σ(ln 4)", {sigmoid(0), sigmoid(std::log(4))}, {0.5, 0.8},
                tolerance::rounding());
    expect_each_near("odds", {odds(0.8), odds(0.2)}, {4, 0.25}, tolerance::rounding());
    expect_near("log odds", {log_odds(0.8), -log_odds(0.2), score_for(0.8)},
                std::log(4) * arma::ones(3), tolerance::rounding());
}

CHECK(derivative, "3.17", "The sigmoid's slope is σ(1 − σ)") {
    expect_derivatives(
        {.value = [](const arma::vec& z) { return sigmoid(z(0)); },
         .gradient = [](const arma::vec& z) { return arma::vec{sigmoid(z(0)) * sigmoid(-z(0))}; }},
        1);
}

CHECK(agreement, "3.18 3.19 3.22 3.23 3.24", "Output, probabilities and log odds are one model") {
    const Sample sample = planted_logistic(20, 3);
    const arma::mat X = with_ones(sample.X);
    const arma::vec w{0.5, -1, 0.25};
    const arma::vec beta{0.5, -1, 0.25, 0.7};
    const arma::vec z = sample.X * w + 0.7;
    expect_near("(3.22)", posterior_log_odds(X, beta), z, tolerance::rounding(4));
    expect_near("ln p1/p0", arma::log(p1(X, beta) / p0(X, beta)), z, tolerance::rounding(4));
    expect_near("p0 + p1", p0(X, beta) + p1(X, beta), arma::ones(20), tolerance::rounding());
    for (arma::uword i = 0; i < X.n_rows; ++i) {
        const double y = output(sample.X.row(i).t(), w, 0.7);
        expect_near("(3.18) = (3.23)", y, p1(X, beta)(i), tolerance::rounding(4));
        expect_within("(3.19) undoes (3.18)", score_for(y), z(i),
                      tolerance::conditioned(1 / (1 - y)));
    }
}

CHECK(agreement, "3.22 3.23", "For normal classes with one covariance, Bayes' rule gives (3.23)") {
    const arma::vec mu0{1, -1};
    const arma::vec mu1{0.5, 2};
    const arma::mat Sigma{{2, 0.6}, {0.6, 1}};
    const arma::mat x = correlated_rows(10, 2);
    const auto density = [&](const arma::vec& mu) -> arma::vec {
        const arma::mat away = x.each_row() - mu.t();
        return arma::exp(-arma::sum((away * arma::inv(Sigma)) % away, 1) / 2);
    };
    expect_near("posterior", p1(with_ones(x), beta_of_gaussians(mu0, mu1, Sigma, 0.3)),
                0.3 * density(mu1) / (0.3 * density(mu1) + 0.7 * density(mu0)),
                tolerance::conditioned(20));
}

CHECK(agreement, "3.25 3.26 3.27", "(3.26) is the product form, and (3.27) is minus (3.25)") {
    const LogisticMelons melons;
    const arma::mat& X = melons.X;
    const arma::vec& y = melons.y;
    const arma::vec beta{2, 10, -3};
    expect_near("(3.26)", p_of_label(X, y, beta),
                arma::pow(p1(X, beta), y) % arma::pow(p0(X, beta), 1 - y), tolerance::rounding());
    expect_near("(3.25)", log_likelihood(X, y, beta), std::log(likelihood(X, y, beta)),
                tolerance::rounding(17));
    expect_near("(3.27)", loss(X, y, beta), -log_likelihood(X, y, beta), tolerance::rounding(17));
}

CHECK(known, "3.25 3.26", "The product of 1,100 halves underflows, and their logarithms do not") {
    const arma::vec ones = arma::ones(1100);
    expect_equal("product", likelihood(ones, ones, {0.0}), 0);
    expect_near("sum", log_likelihood(ones, ones, {0.0}), -1100 * std::numbers::ln2,
                tolerance::rounding(1100));
}

CHECK(derivative, "3.27 3.30 3.31", "The gradient and the Hessian are those of the loss") {
    const Sample sample = planted_logistic(30, 3);
    expect_derivatives(printed_loss(with_ones(sample.X), sample.y), 4);
}

CHECK(invariant, "3.31", "The Hessian is positive definite everywhere") {
    const LogisticMelons melons;
    Random random;
    for (int trial = 0; trial < 20; ++trial) {
        expect_above("eigenvalues",
                     arma::eig_sym(arma::symmatu(hessian(melons.X, 3 * random.normal(3, 1)))), 0);
    }
}

CHECK(known, "3.27 3.29", "Newton's method on the melons takes the known steps") {
    const LogisticMelons melons;
    arma::vec beta(3);
    for (const double known : melons.newton_losses) {
        expect_near("loss", loss(melons.X, melons.y, beta), known,
                    tolerance::quoted(14) + tolerance::rounding(17));
        beta = newton_update(melons.X, melons.y, beta);
    }
    expect_each_near("β", newton_update(melons.X, melons.y, beta), melons.beta,
                     tolerance::conditioned(300));
}

CHECK(known, "3.28 3.29", "From (2, 2, 2) full steps diverge, and shortened ones arrive") {
    const LogisticMelons melons;
    const arma::vec start{2, 2, 2};
    const arma::vec next = newton_update(melons.X, melons.y, start);
    expect_above("loss after a full step", loss(melons.X, melons.y, next),
                 loss(melons.X, melons.y, start));
    const Direction newton = newton_direction(printed_loss(melons.X, melons.y));
    expect_near("the direction is that of (3.29)",
                newton({.point = start, .gradient = gradient(melons.X, melons.y, start)}),
                next - start, tolerance::conditioned(1000));
    expect_equal("undamped",
                 argmin(melons.X, melons.y, newton, {.start = start, .learning_rate = 1}).stop,
                 Stop::diverged);
    expect_near("damped", argmin(melons.X, melons.y, newton, {.start = start}).last.point,
                melons.beta, tolerance::conditioned(300));
}

CHECK(search, "3.27 3.28", "A search that sees only the loss finds Newton's answer") {
    const LogisticMelons melons;
    const Objective objective = printed_loss(melons.X, melons.y);
    const arma::vec beta = argmin(melons.X, melons.y, newton_direction(objective)).last.point;
    expect_stationary("β*", objective.value, beta);
    expect_near("β*", search_minimum(objective.value, arma::zeros(3)), beta,
                tolerance::search(300));
}

CHECK(known, "3.30 3.31",
      "Gradient descent converges just below the rate 2/λ, and not just above") {
    const LogisticMelons melons;
    const double limit = largest_stable_rate(melons.X, melons.beta);
    const auto error_at = [&](double rate) {
        const DescentOptions options{
            .start = melons.beta + 1e-3, .max_steps = 500, .learning_rate = rate};
        return arma::norm(
            path_of(Method::gradient_descent, melons.X, melons.y, options).back().point -
            melons.beta);
    };
    expect_below("error below the limit", error_at(0.97 * limit), 1e-3);
    expect_above("error above it", error_at(1.03 * limit), 0.1);
}

CHECK(agreement, "", "The BFGS update, multiplied out, is the product form") {
    const arma::mat root = correlated_rows(6, 4);
    const arma::mat B = root.t() * root;
    const arma::vec s{1, -2, 0.5, 1};
    const arma::vec v{2, -1, 1, 0.25};
    const arma::mat bracket = arma::eye(4, 4) - s * v.t() / arma::dot(v, s);
    expect_near("B′", bfgs_update(B, s, v), bracket * B * bracket.t() + s * s.t() / arma::dot(v, s),
                tolerance::rounding(16));

    const Direction bfgs = bfgs_direction();
    const arma::vec g{1, 2, 3, 4};
    expect_equal("first direction", bfgs({.point = g, .gradient = g}), -g);
    const arma::vec second = -bfgs_update(4.75 / 6.0625 * arma::eye(4, 4), s, v) * (g + v);
    expect_near("second", bfgs({.step = 1, .point = g + s, .gradient = g + v}), second,
                tolerance::rounding(16));
    expect_near("after no step", bfgs({.step = 2, .point = g + s, .gradient = g + v}), second,
                tolerance::rounding(16));
}

CHECK(agreement, "3.28 3.29 3.30", "Gradient descent, BFGS and Newton's method end at one β") {
    const LogisticMelons melons;
    const Path descent = path_of(Method::gradient_descent, melons.X, melons.y);
    const Path bfgs = path_of(Method::bfgs, melons.X, melons.y);
    const Path newton = path_of(Method::newton, melons.X, melons.y);
    expect_agreement({{"known", melons.beta},
                      {"gradient descent", descent.back().point},
                      {"BFGS", bfgs.back().point},
                      {"Newton", newton.back().point}},
                     tolerance::promised(10));
    // The fourth known iterate is 7.6e-10 above the minimum.
    expect_equal("Newton's steps", steps_to_arrive(newton, melons.loss), 5);
    expect_equal("steps to an impossible loss", steps_to_arrive(newton, 0), newton.size());
    expect_true("BFGS takes more", steps_to_arrive(bfgs, melons.loss) > 5);
    expect_true("and gradient descent most",
                steps_to_arrive(descent, melons.loss) > steps_to_arrive(bfgs, melons.loss));
}

CHECK(known, "3.31", "Newton's method is the cheaper with few features, and BFGS with many") {
    // By hand, for 10 rows and 6 coefficients: 120, and 144 more, or 180 + 36 more.
    expect_equal("work",
                 {work_per_step(Method::gradient_descent, 10, 6),
                  work_per_step(Method::bfgs, 10, 6), work_per_step(Method::newton, 10, 6)},
                 {120, 264, 336});
    const auto spent = [](Method method, arma::uword d) {
        return effort(method, 2000, d, default_seed);
    };
    const Effort newton = spent(Method::newton, 128);
    expect_at_most("Newton's steps", newton.steps, 6);
    expect_equal("their work", newton.multiplications,
                 static_cast<double>(newton.steps) * work_per_step(Method::newton, 2000, 129));
    expect_below("BFGS with 128 features", spent(Method::bfgs, 128).multiplications,
                 newton.multiplications);
    expect_above("BFGS with 2", spent(Method::bfgs, 2).multiplications,
                 spent(Method::newton, 2).multiplications);
}

} // namespace
} // namespace melon::verify
