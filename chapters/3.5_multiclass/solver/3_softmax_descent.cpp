#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/multiclass/solver/softmax_descent.hpp>
#include <melon/multiclass/solver/softmax_passes.hpp>
#include <melon/multiclass/solver/softmax_step.hpp>
#include <melon/optimise/descent.hpp>

#include <algorithm>
#include <numbers>
#include <utility>
#include <vector>

namespace melon::multiclass::softmax {
namespace {

// The most coefficients for which the whole Hessian is ever formed.
constexpr arma::uword largest_hessian = 2500;
constexpr std::size_t most_products = 500;

// Finds Newton's steps, and keeps its guess at H⁻¹ from one to the next.
class Stepper {
public:
    // `whole` is a guess from a whole Hessian, or empty.
    Stepper(const Problem& problem, LinearMap whole)
        : problem_(&problem), guess_(std::move(whole)), bought_(guess_) {}
    Solution step(const arma::mat& B, const arma::mat& g, const arma::rowvec& curvature,
                  double value);

private:
    struct Offer {
        std::size_t price = most_products;
        LinearMap (*guess)(const Design& X, const arma::mat& B, const arma::vec& ridge) = nullptr;
    };

    std::size_t price(arma::uword size) const;
    Offer best_guess_in_reach() const;

    const Problem* problem_;
    LinearMap guess_;
    bool bought_; // whether guess_ is of the dearest kind
};

struct Start {
    arma::mat B;
    LinearMap guess = {};
};

/// ### When to pay for a better guess
///
/// A better guess is bought only when the rounds spent without it have cost as much. So at worst we
/// pay about twice the best price, and a huge problem never forms a huge matrix. A Gram matrix of
/// size $s$ and its Cholesky factor take $ms^2 + s^3/3$ operations. A product with $H$ takes
/// $6m(d+1)N$, at less than half the speed. The $N$ diagonal blocks take $m(d+1)^2N$, and are worth it
/// only with more classes than features.
/// @fold The price of a guess, in rounds
std::size_t Stepper::price(arma::uword size) const {
    const arma::uword m = problem_->X.n_rows();
    const arma::uword pass = 16 * problem_->X.n_features() * problem_->N;
    return 1 + (size * size * (1 + (size / (3 * m))) / pass);
}

Stepper::Offer Stepper::best_guess_in_reach() const {
    const arma::uword n = problem_->X.n_features();
    const arma::uword N = problem_->N;
    if (n * N <= largest_hessian) {
        return {price(n * N), whole_guess};
    }
    if (N >= 2 * n && 4 * n * n * N <= largest_hessian * largest_hessian) {
        return {1 + (n / 8), classwise_guess};
    }
    return {};
}
/// @unfold

/// Far from the minimum the bowl is a poor picture of the loss, and a rough step will do. The fall
/// that is still to come is about $g^\top G g / 2$; the smaller that is beside the loss, the more
/// exactly we solve, and once it is far below the loss's last digit we stop. An old guess
/// may misjudge that, so a fresh one has the last word.
/// @fold One step, with the cheapest guess that will do
Solution Stepper::step(const arma::mat& B, const arma::mat& g, const arma::rowvec& curvature,
                       double value) {
    constexpr double negligible = 1e-22;
    const Design& X = problem_->X;
    const arma::vec& ridge = problem_->ridge;
    const LinearMap H = [&](const arma::mat& V) -> arma::mat {
        return hessian_times(X, B, V) + (V.each_col() % ridge);
    };
    Solution solution{.step = arma::mat(arma::size(B)), .residual = g};
    const auto solve = [&](const LinearMap& guess, std::size_t budget) {
        const double to_come = arma::dot(g, guess(g)) / value;
        const double share = std::max(std::min(to_come, 0.03), 0.1 * negligible / to_come);
        return to_come < negligible ||
               conjugate_gradients(H, guess, g, share, std::min(budget, most_products), solution);
    };

    const bool wide = B.n_rows > X.n_rows();
    const std::size_t pooled = wide ? most_products : price(B.n_rows);
    const auto [dearest, best_guess] = best_guess_in_reach();
    const bool solved = solve(guess_ ? guess_ : diagonal_guess(curvature, ridge),
                              bought_ ? dearest : std::min(pooled, dearest));
    if (solved && (wide || solution.products > 0)) {
        return solution;
    }
    if (!wide && (solved || !bought_)) {
        const LinearMap fresh = pooled_guess(X, B, curvature, ridge);
        guess_ = bought_ ? guess_ : fresh;
        if (solve(fresh, dearest)) {
            return solution;
        }
    }
    if (best_guess != nullptr) {
        guess_ = best_guess(X, B, ridge);
        bought_ = true;
        solve(guess_, most_products);
    }
    return solution;
}
/// @unfold

/// ### The descent
///
/// With all $w_k = 0$, the gradient vanishes in $b$ when $p_k = m_k/m$, so $b_k = \ln m_k$ is the
/// natural start. A large table has a better one: the minimiser for every eighth row of each class,
/// which costs an eighth as much, and is found in the same way. Eight times those rows' Hessian
/// is also a good first guess.
/// @fold The starting point
Start start_for(const Problem& problem) {
    constexpr arma::uword thinning = 8;
    const auto& [X, labels, N, ridge] = problem;
    arma::mat B(X.n_features(), N);
    if (X.n_rows() < 4 * thinning * std::max<arma::uword>(B.n_elem, 100)) {
        B.tail_rows(1) = arma::log(label_totals(labels, N, X.row_weights())).t();
        return {B.each_col() - arma::mean(B, 1)};
    }
    std::vector<arma::uword> rows;
    arma::uvec seen(N);
    for (arma::uword i = 0; i < labels.n_elem; ++i) {
        if (seen[labels[i]]++ % thinning == 0) {
            rows.push_back(i);
        }
    }
    // A few rows may be separable where all are not, so these always get some ridge.
    arma::vec sample_ridge = arma::clamp(ridge / thinning, 0.01, arma::datum::inf);
    sample_ridge.back() = 0;
    const arma::uvec sample(rows);
    const Problem part{X.with_rows(sample).compacted(), labels(sample), N, sample_ridge};
    B = minimise(part).B;
    if (B.n_elem > largest_hessian) {
        return {B};
    }
    return {B, [guess = whole_guess(part.X, B, sample_ridge)](const arma::mat& r) -> arma::mat {
                return guess(r) / thinning;
            }};
}
/// @unfold

} // namespace

/// The loop and its line search are those of [section 3.3](3.3.md); only the direction is new.
/// Without a ridge, a loss below $\ln 2$ means that every sample gives its own class more than
/// $\frac12$. The classes are then separated, scaling $B$ up would lower the loss for ever, and we stop.
/// @fold The loop
Minimum minimise(const Problem& problem) {
    const arma::SizeMat shape(problem.X.n_features(), problem.N);
    const auto pull = [&](const arma::vec& point) -> arma::vec {
        return point % arma::repmat(problem.ridge, problem.N, 1);
    };
    std::size_t passes = 0;
    Slope at; // of the point last tried, which is where the descent stands when it asks the way
    const Objective objective{.value =
                                  [&](const arma::vec& point) {
                                      at = slope(problem.X, problem.labels,
                                                 arma::reshape(point, shape));
                                      ++passes;
                                      return at.loss + (arma::dot(point, pull(point)) / 2);
                                  },
                              .gradient = [&](const arma::vec& point) -> arma::vec {
                                  return arma::vectorise(at.gradient) + pull(point);
                              }};

    const Start start = start_for(problem);
    Stepper stepper(problem, start.guess);
    const Direction newton = [&](const Iterate& now) -> arma::vec {
        if (problem.ridge.is_zero() && now.value < least_weight(problem.X) * std::numbers::ln2) {
            return arma::zeros(now.point.n_elem);
        }
        const Solution solution =
            stepper.step(arma::reshape(now.point, shape), arma::reshape(now.gradient, shape),
                         at.curvature, now.value);
        passes += solution.products;
        return -arma::vectorise(solution.step);
    };
    const auto [last, stop] =
        descend(objective, shape.n_rows * shape.n_cols, newton,
                {.start = arma::vec(arma::vectorise(start.B)), .max_steps = 500});
    const double loss = last.value - (arma::dot(last.point, pull(last.point)) / 2);
    return {arma::reshape(last.point, shape), loss, last.step, passes, stop == Stop::converged};
}
/// @unfold

/// ### Is there a minimiser?
///
/// A ridge guarantees one. Without it the loss may fall for ever, as when one class can be cut off
/// from the others, yet so slowly that the descent comes to rest. Newton's $\delta$ tells that from
/// a true minimum. Let it change the scores by $u_{ik}$, and put
/// $q_{ik} = p_{ik}\big(1 - (u_{ik} - \bar u_i)\big)$. Each row of $Q$ adds up to one, and by the
/// formulas for $g$ and for products with $H$, $X^\top(Q - Y) = g - H\delta = 0$. Now suppose some
/// direction $V$ never raises the loss. Then it favours every sample's own class $y_i$:
/// $v_{y_i}^\top \hat x_i \ge v_k^\top \hat x_i$ for all $k$. Multiply column $k$ of
/// $X^\top(Y - Q) = 0$ by $v_k^\top$, add up the columns, and use $\sum_k q_{ik} = 1$:
///
/// $$\sum_i \sum_k q_{ik}\,\big(v_{y_i} - v_k\big)^\top \hat x_i = 0.$$
///
/// If all $q_{ik} > 0$, no term is negative, so every term is zero and $V$ changes no probability.
/// So the loss rises in the end along every direction that matters, and has a minimiser. As in
/// [section 3.3](3.3.md), a $p_{ik}$ that has underflowed can be left out. For the others we ask that
/// $|u_{ik} - \bar u_i|$ is not just below 1 but below $10^{-4}$, which shows that we have arrived, and for
/// an $H$ regular enough for $\delta$ to be trusted. With a ridge there is nothing to prove, and the same
/// test, with the ridge in $g$ and $H$, only confirms the arrival.
/// @fold The test
bool proves_minimum(const Problem& problem, const arma::mat& B) {
    if (B.n_elem > largest_hessian) {
        return false;
    }
    arma::mat H = regular_hessian(problem.X, B, problem.ridge);
    const arma::vec scale = 1 / arma::sqrt(H.diag());
    H %= scale * scale.t();
    if (!H.is_finite() || arma::rcond(H) < 1e-13) {
        return false;
    }
    const arma::mat g =
        slope(problem.X, problem.labels, B).gradient + (B.each_col() % problem.ridge);
    const arma::mat delta =
        arma::reshape(scale % arma::solve(H, scale % arma::vectorise(g)), arma::size(B));
    return 0 ==
           sum_over_blocks(problem.X, arma::uword{0}, [&](const Block& block, arma::uword& large) {
               const arma::mat P = normalised(block.X * B);
               arma::mat U = block.X * delta;
               U.each_col() -= arma::vec(arma::sum(P % U, 1));
               large += arma::accu(P > 0 && arma::abs(U) >= 1e-4);
           });
}
/// @unfold

} // namespace melon::multiclass::softmax
