#include <melon/base/input_error.hpp>
#include <melon/linear_regression/normal_equations.hpp>
#include <melon/linear_regression/solver/accuracy.hpp>
#include <melon/linear_regression/solver/methods.hpp>

#include <algorithm>
#include <cmath>

namespace melon::linear_regression {

/// ## Any method on any table (各种解法的比较)
///
/// `--method` puts any of five solvers to work on your table: `normal` is (3.11) as printed, `qr` and `svd`
/// are the two decompositions, `gd` is gradient descent, and `auto` is the default. On the melons, which are
/// well conditioned, all five agree.
///
/// @output five-solvers
///
/// On your own table the default solver acts as a referee. A simpler method that agrees with it to
/// fewer than six digits gets a warning.
double correct_digits(const arma::vec& answer, const arma::vec& exact, const arma::vec& floor) {
    const double error = arma::norm((answer - exact) / arma::max(arma::abs(exact), floor), "inf");
    return answer.is_finite() ? std::clamp(-std::log10(error), 0.0, 16.0) : 0;
}

/// ### Digits against the condition number (精度与条件数)
///
/// To judge the default itself, we need a problem whose answer is known without solving it. Take two
/// attributes that are nearly copies, with so few binary digits that $y = 3x_1 - 2x_2 + 1$ is computed
/// exactly. Make the table of two halves whose columns have the same sums, and raise the targets of one
/// half as far as those of the other are lowered. Those residuals cancel in
/// $\mathbf X^\top\boldsymbol r$, so the answer is still exactly $(3; -2; 1)$. (The halves must not be
/// equal, or their rounding errors could cancel as well.)
/// Closing the gap between the copies raises $\kappa$. In any one problem the roundings may cancel by
/// luck, so at each gap we keep the worst of several.
///
/// @fold The experiment
Planted near_copies(int gap, double residual, Random& random) {
    const auto twenty_bits = [&]() -> arma::vec {
        return arma::round(0x1p20 * random.uniform(20, 1)) / 0x1p20;
    };
    const arma::vec x1 = twenty_bits();
    const arma::vec x2 = x1 + std::ldexp(1.0, -gap) * arma::round(twenty_bits());
    const arma::vec moves = twenty_bits();
    const arma::mat first = arma::join_rows(x1, x2);
    const arma::mat second = first.each_col() + (moves - arma::shift(moves, 1));
    const arma::vec w_hat{3, -2, 1};
    return {
        arma::join_cols(first, second),
        arma::join_cols(augmented(first) * w_hat + residual, augmented(second) * w_hat - residual),
        w_hat};
}

namespace {

double digits_by(Method method, const Planted& problem) {
    const auto& [attributes, y, w_hat] = problem;
    try {
        return correct_digits(attempt(method, attributes, y).w_hat, w_hat, arma::zeros(3));
    } catch (const InputError&) {
        return 0; // the inverse broke down
    }
}

} // namespace

DigitsByCondition digits_by_condition(double residual, Random random) {
    constexpr arma::uword draws = 8;
    const arma::ivec gaps = arma::regspace<arma::ivec>(0, 4, 40);
    DigitsByCondition result{arma::vec(gaps.n_elem), arma::mat(gaps.n_elem, 4)};
    for (arma::uword i = 0; i < gaps.n_elem; ++i) {
        arma::mat digits(draws, 4);
        for (arma::uword draw = 0; draw < draws; ++draw) {
            const Planted problem = near_copies(static_cast<int>(gaps(i)), residual, random);
            const auto& [attributes, y, w_hat] = problem;
            result.kappa(i) = std::max(result.kappa(i), arma::cond(augmented(attributes)));
            digits.row(draw) = arma::rowvec{
                digits_by(Method::normal, problem), digits_by(Method::qr, problem),
                digits_by(Method::svd, problem), digits_by(Method::automatic, problem)};
        }
        result.digits.row(i) = arma::min(digits);
    }
    return result;
}
/// @unfold

/// @output digits
///
/// @figure digits

} // namespace melon::linear_regression
