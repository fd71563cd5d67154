#include <melon/base/progress.hpp>
#include <melon/design/parallel.hpp>
#include <melon/logistic_regression/solver/curvature.hpp>
#include <melon/logistic_regression/solver/iteration.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace melon::logistic_regression {

Expansion& Expansion::operator+=(const Expansion& other) {
    value += other.value;
    gradient += other.gradient;
    hessian += other.hessian;
    return *this;
}

namespace {

/// ### An iteration that always arrives (稳健的牛顿迭代)
///
/// This loop knows nothing of the loss but that it is convex.
///
/// **No step uphill.** We try the full step first, and keep it if the loss falls by a fair part of
/// what the slope promised. We also keep it if the loss is still falling where it ends: a convex
/// function has then fallen all the way, even when rounding hides that. Otherwise the minimum along
/// the line lies between the two ends, and we retreat to just before their tangents cross.
/// @fold Shortening a step
struct Move {
    arma::vec beta;
    Expansion at;
    bool shortened = false;
};

std::optional<Move> move_downhill(const Expand& expand, const Minimum& from, bool with_hessian) {
    const double slope = arma::dot(from.at.gradient, from.step);
    const double rounding = 1e-12 * std::abs(from.at.value);
    for (double t = 1; t > 1e-200 && slope < 0;) {
        Move move{from.beta + t * from.step, {}, t < 1};
        move.at = expand(move.beta, with_hessian);
        const double rise = move.at.value - from.at.value;
        const double end_slope = arma::dot(move.at.gradient, from.step);
        if (std::isfinite(rise) && (rise <= (1e-4 * t * slope) + rounding || end_slope <= 0)) {
            return move;
        }
        const double crossing = (end_slope - (rise / t)) / (end_slope - slope);
        t *= crossing > 1e-8 ? std::min(0.9 * crossing, 0.5) : 1e-8;
    }
    return std::nullopt;
}
/// @unfold

/// **No creeping.** A loss that fades like $e^{-t}$ has its parabola's bottom only 1 further on, wherever
/// we are, and the slope there is still $e^{-1}$ of what it was. So if Newton's step ends on a third of
/// its slope or more, we keep doubling it for as long as the loss is still falling.
/// @fold Lengthening a step
void stretch(const Expand& expand, const Minimum& from, double low_enough, Move& move) {
    if (arma::dot(move.at.gradient, from.step) > arma::dot(from.at.gradient, from.step) / 3) {
        return;
    }
    for (int doublings = 0; doublings < 5 && move.at.value >= low_enough; ++doublings) {
        const arma::vec further = 2 * move.beta - from.beta;
        Expansion there = expand(further, false);
        if (!(arma::dot(there.gradient, from.step) < 0)) {
            return;
        }
        move = {further, std::move(there)};
    }
}
/// @unfold

/// **When to stop.** The next step $\delta$ estimates the error that is left. Its length must not
/// depend on the features' units, so the Hessian measures it: $\delta^\top H \delta = -g^\top\delta$
/// is a weighted sum of the squared changes in the scores. We compare it with the same measure of
/// $\beta$, adding the loss in case $\beta$ is zero.
double error_left(const Minimum& now) {
    const double size = arma::accu(arma::square(now.root * now.beta)) + std::abs(now.at.value);
    const double step = std::abs(arma::dot(now.at.gradient, now.step));
    return step == 0 ? 0 : std::sqrt(step / size);
}

/// The loop puts these together. It also stops when a fresh Hessian no longer shrinks an error that
/// is already tiny: what is left is then the rounding in the gradient.
/// @fold The loop
class Iteration {
public:
    Iteration(const Expand& expand, const IterationPlan& plan) : expand_(&expand), plan_(&plan) {}

    Minimum run(arma::vec start) {
        Progress progress("taking Newton steps", 0);
        begin(std::move(start));
        for (choose_step(); !finished() && take_step(); choose_step()) {
            ++now_.steps;
            progress.advance();
        }
        now_.at.hessian = std::move(hessian_);
        return std::move(now_);
    }

private:
    void begin(arma::vec start) {
        hessian_ = plan_->hessian;
        now_.beta = std::move(start);
        now_.at = (*expand_)(now_.beta, hessian_.is_empty());
        if (!std::isfinite(now_.at.value) || now_.at.value > plan_->too_high) {
            now_.beta.zeros();
            now_.at = (*expand_)(now_.beta, true);
        }
    }

    void choose_step() {
        fresh_ = !now_.at.hessian.is_empty();
        if (fresh_) {
            hessian_ = std::move(now_.at.hessian);
            secants_.clear();
            errors_.clear();
        }
        if (errors_.empty()) {
            now_.root = hessian_root(hessian_);
        }
        now_.step = estimated_step(now_.root, secants_, now_.at.gradient);
        const double error = errors_.emplace_back(error_left(now_));
        now_.converged = error <= plan_->tolerance && (fresh_ || !plan_->final_hessian);
        if (fresh_) {
            now_.converged = now_.converged || (error < 1e-7 && error >= last_fresh_error_);
            last_fresh_error_ = error;
        }
    }

    bool finished() const {
        return now_.converged || now_.at.value < plan_->low_enough ||
               now_.steps >= plan_->max_steps;
    }

    bool take_step() {
        std::optional<Move> move =
            move_downhill(*expand_, now_, stumbled_ || hessian_is_due(errors_, *plan_));
        if (!move) {
            now_.at = (*expand_)(now_.beta, true); // the old Hessian may have been to blame
            return !fresh_;
        }
        stumbled_ = move->shortened;
        if (fresh_ && !stumbled_) {
            stretch(*expand_, now_, plan_->low_enough, *move);
        }
        Secant secant{move->beta - now_.beta, move->at.gradient - now_.at.gradient};
        if (arma::dot(secant.s, secant.v) > 0) {
            secants_.push_back(std::move(secant));
        }
        now_.beta = std::move(move->beta);
        now_.at = std::move(move->at);
        return true;
    }

    const Expand* expand_;
    const IterationPlan* plan_;
    Minimum now_;
    arma::mat hessian_;
    bool fresh_ = false;    // the Hessian is that of this very point
    bool stumbled_ = false; // the last step had to be shortened
    std::vector<Secant> secants_;
    std::vector<double> errors_; // since the Hessian was computed
    double last_fresh_error_ = arma::datum::inf;
};

} // namespace

Minimum minimise(const Expand& expand, arma::vec start, const IterationPlan& plan) {
    const SerialBlas serial_blas;
    return Iteration(expand, plan).run(std::move(start));
}
/// @unfold

} // namespace melon::logistic_regression
