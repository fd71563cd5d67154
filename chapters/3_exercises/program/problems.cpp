// The kinds of practice problem. Each draws only numbers that lead to a short answer.

#include "practice.hpp"

#include <melon/basic_form/importance.hpp>
#include <melon/basic_form/linear_model.hpp>
#include <melon/class_imbalance/costs.hpp>
#include <melon/linear_discriminant_analysis/two_classes.hpp>
#include <melon/linear_regression/normal_equations.hpp>
#include <melon/linear_regression/simple_regression.hpp>
#include <melon/logistic_regression/newton.hpp>
#include <melon/logistic_regression/sigmoid.hpp>
#include <melon/multiclass/decoding.hpp>

#include <fmt/format.h>

#include <cmath>

namespace melon::exercises {
namespace {

double whole(Random& random, int least, int most) {
    return least + static_cast<double>(random.below(static_cast<arma::uword>(most - least) + 1));
}

arma::vec one_row_of(Random& random, const arma::mat& rows) {
    return rows.row(random.below(rows.n_rows)).t();
}

/// Each {} takes the next number, vector or matrix.
std::string with(std::string_view words, const auto&... numbers) {
    return fmt::format(fmt::runtime(words), written(arma::mat{numbers})...);
}

Problem weighted_sum(Random& random) {
    const arma::vec w{whole(random, 1, 5), whole(random, -4, -1), whole(random, 1, 5)};
    const arma::vec x{whole(random, 1, 4), whole(random, 1, 4), whole(random, 0, 3)};
    const double b = whole(random, 1, 6);
    const double f = basic_form::f(x, w, b);
    return {with("A linear model has w = {} and b = {}. What does it predict for x = {}?", w, b, x),
            {{"3.1", "the products wⱼxⱼ", written(w % x)},
             {"3.2", "their sum wᵀx", with("{}", f - b)},
             {"3.2", "f(x)", with("{} + {} = {}", f - b, b, f)}},
            {f}};
}

Problem new_units(Random& random) {
    const double w = 10 * whole(random, 2, 9);
    const double factor = std::pow(10, whole(random, 1, 2));
    const arma::vec new_w = basic_form::weights_in_new_units({w}, {factor});
    return {with("An attribute has the weight {}. We change its unit, so that all its values are "
                 "multiplied by {}. Which weight keeps the predictions as they were?",
                 w, factor),
            {{"3.1", "its share", with("w′ · {} x must equal {} x", factor, w)},
             {"", "w′", with("{} / {} = {}", w, factor, new_w)}},
            new_w};
}

/// The residuals (1, -2, 1) are orthogonal to the ones and to evenly spaced x, so they move no line.
arma::mat points_about_a_line(Random& random) {
    const arma::vec x = whole(random, 1, 3) + arma::vec{-1, 0, 1};
    const double w = whole(random, 1, 3);
    const double b = whole(random, -2, 3);
    return arma::join_rows(x, w * x + b + (random.below(2) == 0 ? 1 : -1) * arma::vec{1, -2, 1});
}

std::string listed(const arma::mat& points) {
    return with("{}, {} and {}", points.row(0), points.row(1), points.row(2));
}

Problem line(Random& random) {
    const arma::mat points = points_about_a_line(random);
    const arma::vec x = points.col(0);
    const arma::vec y = points.col(1);
    const double x_bar = arma::mean(x);
    const double w = linear_regression::best_slope(x, y);
    const double b = linear_regression::best_intercept(x, y, w);
    const double above = arma::dot(y, x - x_bar);
    return {
        "Find w and b of the least-squares line for the points " + listed(points) + ".",
        {{"", "the means of x and y", with("{} and {}", x_bar, arma::mean(y))},
         {"3.7", "numerator", with("the sum of {} = {}", y % (x - x_bar), above)},
         {"3.7", "denominator", with("{} − {}²/3 = {}", arma::dot(x, x), arma::accu(x), above / w)},
         {"3.7", "w", with("{} / {} = {}", above, above / w, w)},
         {"3.8", "b", with("{} − {} · {} = {}", arma::mean(y), w, x_bar, b)}},
        {w, b}};
}

Problem descent_step(Random& random) {
    const arma::mat points = points_about_a_line(random);
    const arma::mat X = linear_regression::augmented(points.col(0));
    const arma::vec start{0, 1};
    const arma::vec g = linear_regression::gradient(X, points.col(1), start);
    return {"For the points " + listed(points) +
                ", take one step of gradient descent on the "
                "squared error. Start from (w; b) = (0; 1), with the learning rate 0.01.",
            {{"", "X", written(X)},
             {"", "Xŵ − y", written(X * start - points.col(1))},
             {"3.10", "the gradient", with("2 · {} = {}", g / 2, g)},
             {"", "(w; b)", with("(0; 1) − 0.01 · {} = {}", g, start - 0.01 * g)}},
            start - 0.01 * g};
}

/// A probability, and a factor for its odds that leads to another short probability.
arma::vec probability_and_factor(Random& random) {
    return one_row_of(random, {{0.2, 4},
                               {0.2, 6},
                               {0.2, 16},
                               {0.5, 3},
                               {0.5, 4},
                               {0.5, 9},
                               {0.6, 2},
                               {0.6, 6},
                               {0.75, 3}});
}

Problem odds_ratio(Random& random) {
    const arma::vec given = probability_and_factor(random);
    const double odds = logistic_regression::odds(given(0));
    const double p = logistic_regression::sigmoid(std::log(odds) + std::log(given(1)));
    const double raised = odds * given(1);
    return {with("Logistic regression gives a sample the probability {}. One attribute has the "
                 "weight ln {}. What is the probability if that attribute rises by 1?",
                 given(0), given(1)),
            {{"3.20", "the odds", with("{} / {} = {}", given(0), 1 - given(0), odds)},
             {"3.19", "the new odds", with("{} · {} = {}", odds, given(1), raised)},
             {"3.23", "the new probability", with("{} / (1 + {}) = {}", raised, raised, p)}},
            {p}};
}

/// The x add up to zero, so the Hessian is diagonal. No threshold separates the labels.
Problem newton_step(Random& random) {
    const arma::vec x = whole(random, 1, 2) * arma::vec{-3, -1, 1, 3};
    const arma::vec y = one_row_of(
        random,
        {{0, 1, 0, 1}, {1, 0, 1, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 1}, {1, 1, 0, 1}});
    const arma::mat X = linear_regression::augmented(x);
    const arma::vec zero(2);
    const arma::vec beta = logistic_regression::newton_update(X, y, zero);
    return {with("Four samples have x = {} and the labels y = {}. Take one step of Newton's method "
                 "for logistic regression, from (w; b) = (0; 0).",
                 x, y),
            {{"3.23", "every p", "0.5, as every score is 0"},
             {"", "y − p", written(y - 0.5)},
             {"3.30", "the gradient g", written(logistic_regression::gradient(X, y, zero))},
             {"3.31", "the Hessian H", written(logistic_regression::hessian(X, zero))},
             {"3.29", "(w; b)", "−H⁻¹g = " + written(beta)}},
            beta};
}

/// Two samples of each class, with a scatter matrix whose determinant is 4.
struct FourSamples {
    lda::TwoClasses classes;
    std::string words;
    std::vector<Problem::Step> steps;
};

FourSamples four_samples(Random& random) {
    const arma::rowvec mu0{whole(random, 1, 3), whole(random, 3, 5)};
    const arma::rowvec mu1{whole(random, 4, 6), whole(random, 0, 2)};
    const arma::rowvec slant{1, random.below(2) == 0 ? 1.0 : -1.0};
    const arma::rowvec level{1, 0};
    const arma::mat X = arma::join_cols(mu0 - slant, mu0 + slant, mu1 - level, mu1 + level);
    const lda::TwoClasses c = lda::two_classes(X, {0, 0, 1, 1});
    return {c,
            with("Class 0 holds {} and {}, and class 1 holds {} and {}.", X.row(0).t(),
                 X.row(1).t(), X.row(2).t(), X.row(3).t()),
            {{"", "μ₀ − μ₁", with("{} − {} = {}", c.mu0, c.mu1, c.mu0 - c.mu1)},
             {"", "Σ₀ and Σ₁", with("{} and {}", c.Sigma0, c.Sigma1)},
             {"3.33", "their sum S_w", written(lda::within_scatter(c))}}};
}

Problem fisher(Random& random) {
    auto [c, words, steps] = four_samples(random);
    const arma::vec w = lda::fisher_direction(c);
    steps.push_back({"", "its inverse", written(arma::inv(lda::within_scatter(c)))});
    steps.push_back({"3.39", "w", "S_w⁻¹(μ₀ − μ₁) = " + written(w)});
    return {words + " Find Fisher's direction w.", steps, w};
}

Problem criterion(Random& random) {
    auto [c, words, steps] = four_samples(random);
    const arma::vec w{1, 1};
    const double gap = arma::dot(w, c.mu0 - c.mu1);
    const double scatter = arma::dot(w, lda::within_scatter(c) * w);
    steps.push_back({"", "wᵀ(μ₀ − μ₁)", with("{}", gap)});
    steps.push_back({"", "wᵀS_w w", with("{}", scatter)});
    steps.push_back({"3.32", "J", with("{} / {} = {}", gap * gap, scatter, lda::J(w, c))});
    return {words + " What is J for w = (1; 1)?", steps, {lda::J(w, c)}};
}

Problem decoding(Random& random) {
    const multiclass::Code M = multiclass::exhaustive_code(4);
    arma::vec h = one_row_of(random, M);
    h(random.below(h.n_elem)) *= -1;
    const arma::vec distances = multiclass::hamming_distances(M, h);
    const auto nearest = static_cast<double>(distances.index_min() + 1);
    return {with("Classes 1 to 4 have the code words {}, {}, {} and {}. The classifiers answer {}. "
                 "Which class is nearest in Hamming distance?",
                 M.row(0), M.row(1), M.row(2), M.row(3), h.t()),
            {{"", "the places that differ", written(distances.t())},
             {"", "the nearest class", with("{}", nearest)}},
            {nearest}};
}

Problem pairs_of_classes(Random& random) {
    const arma::uword N = 4 + random.below(7);
    const arma::uword rows = 10 * (1 + random.below(5));
    const multiclass::Cost cost =
        multiclass::cost(multiclass::one_vs_one(N), arma::uvec(N, arma::fill::value(rows)));
    const arma::vec given = arma::conv_to<arma::vec>::from(arma::uvec{N, rows});
    const auto L = static_cast<double>(cost.classifiers);
    return {with("There are {} classes with {} rows each. How many classifiers does OvO train, and "
                 "how many rows do they read in all?",
                 given(0), given(1)),
            {{"", "classifiers", with("{} · {} / 2 = {}", given(0), given(0) - 1, L)},
             {"", "rows for each", with("2 · {} = {}", given(1), cost.most_rows)},
             {"", "rows in all", with("{} · {} = {}", L, cost.most_rows, cost.total_rows)}},
            {L, cost.total_rows}};
}

Problem rescaling(Random& random) {
    const arma::vec drawn = probability_and_factor(random);
    const double y = drawn(0);
    const double m_plus = 10 * whole(random, 1, 5);
    const double m_minus = m_plus * drawn(1);
    const double odds = logistic_regression::odds(y);
    const double new_y = class_imbalance::rescaled(y, m_plus, m_minus);
    const double new_odds = logistic_regression::odds(new_y);
    return {
        with("A classifier learnt from {} positive rows and {} negative ones. It gives a sample "
             "y = {}. What is the rescaled y′?",
             m_plus, m_minus, y),
        {{"3.20", "the odds", with("{} / {} = {}", y, 1 - y, odds)},
         {"3.48", "the rescaled odds", with("{} · {} / {} = {}", odds, m_minus, m_plus, new_odds)},
         {"", "y′", with("{} / (1 + {}) = {}", new_odds, new_odds, new_y)}},
        {new_y}};
}

Problem cheapest(Random& random) {
    const arma::vec costs =
        one_row_of(random, {{3, 1}, {4, 1}, {3, 2}, {7, 3}, {9, 1}, {19, 1}, {99, 1}});
    const double threshold = class_imbalance::cheapest_threshold({costs(0), costs(1)}).probability;
    return {with("A miss costs {}, and a false alarm costs {}. Above which probability y is it "
                 "cheaper to say \"positive\"?",
                 costs(0), costs(1)),
            {{"", "the expected costs", with("y · {} > (1 − y) · {}", costs(0), costs(1))},
             {"", "collect the terms", with("y · {} > {}", arma::accu(costs), costs(1))},
             {"", "the threshold", with("{} / {} = {}", costs(1), arma::accu(costs), threshold)}},
            {threshold}};
}

} // namespace

std::vector<ProblemKind> problem_kinds() {
    return {{"3.1", "weighted-sum", weighted_sum},
            {"3.1", "new-units", new_units},
            {"3.2", "line", line},
            {"3.2", "descent-step", descent_step},
            {"3.3", "odds", odds_ratio},
            {"3.3", "newton-step", newton_step},
            {"3.4", "fisher", fisher},
            {"3.4", "criterion", criterion},
            {"3.5", "decoding", decoding},
            {"3.5", "pairs", pairs_of_classes},
            {"3.6", "rescaling", rescaling},
            {"3.6", "costs", cheapest}};
}

} // namespace melon::exercises
