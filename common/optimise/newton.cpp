#include <melon/base/input_error.hpp>
#include <melon/base/progress.hpp>
#include <melon/design/parallel.hpp>
#include <melon/optimise/line_search.hpp>
#include <melon/optimise/newton.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace melon {
namespace {

arma::vec apply_updates(const LinearMap& inverse, double scale, std::span<const Secant> secants,
                        const arma::vec& g) {
    if (secants.empty()) {
        return scale * inverse(g);
    }
    const auto& [s, v] = secants.back();
    const double rho = 1 / arma::dot(v, s);
    const double alpha = rho * arma::dot(s, g);
    const arma::vec r =
        apply_updates(inverse, scale, secants.first(secants.size() - 1), g - alpha * v);
    return r + s * (alpha - (rho * arma::dot(v, r)));
}

/// An error below this that no longer shrinks is the rounding in the gradient.
constexpr double tiny_error = 1e-7;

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
    Expansion expand(const arma::vec& point, bool with_hessian) {
        ++now_.passes;
        return (*expand_)(point, with_hessian);
    }

    bool preconditioned() const { return hessian_.is_empty() && plan_->preconditioner; }

    void begin(arma::vec start) {
        hessian_ = plan_->hessian;
        now_.point = std::move(start);
        now_.at = expand(now_.point, hessian_.is_empty() && !preconditioned());
        if (!std::isfinite(now_.at.value) || now_.at.value > plan_->too_high) {
            now_.point.zeros();
            now_.at = expand(now_.point, !preconditioned());
        }
    }

    /// Takes up a Hessian that has come with the last pass. A preconditioner is made anew every ten
    /// steps, and whenever the loss has halved, since the curvature falls with it.
    void renew_curvature() {
        fresh_ = !now_.at.hessian.is_empty();
        if (fresh_) {
            hessian_ = std::exchange(now_.at.hessian, {});
            errors_.clear();
        }
        if (!preconditioned() && errors_.empty()) {
            now_.root = nudged_cholesky(hessian_);
            inverse_ = [this](const arma::vec& g) -> arma::vec { return now_.root.solve(g); };
            secants_.clear();
        } else if (preconditioned() && (now_.at.value < renew_below_ || now_.steps % 10 == 0)) {
            const double error = errors_.empty() ? 1 : std::clamp(errors_.back(), 1e-10, 1.0);
            inverse_ = plan_->preconditioner(now_.point, error / 100);
            renew_below_ = now_.at.value / 2;
        }
    }

    /// The next step's length, measured by the Hessian and so free of units, as a share of the loss
    /// plus the point's own. An old Hessian may overstate the latter, so it counts only if a fresh
    /// one will have the last word.
    double error_left() const {
        double size = std::abs(now_.at.value);
        if (plan_->final_hessian && !preconditioned()) {
            size += arma::accu(arma::square(now_.root.times(now_.point)));
        }
        const double step = std::abs(arma::dot(now_.at.gradient, now_.step));
        return step == 0 ? 0 : std::sqrt(step / size);
    }

    void choose_step() {
        renew_curvature();
        now_.step = estimated_step(inverse_, secants_, now_.at.gradient);
        const double error = errors_.emplace_back(error_left());
        // Estimated steps gain unevenly, so they get fifty tries where a fresh Hessian gets one.
        const bool no_gain = fresh_ ? error >= std::exchange(last_fresh_error_, error)
                                    : errors_.end() - std::ranges::min_element(errors_) > 50;
        now_.converged = (error <= plan_->tolerance || (no_gain && error < tiny_error)) &&
                         (fresh_ || !plan_->final_hessian);
    }

    bool finished() const {
        return now_.converged || now_.at.value < plan_->low_enough ||
               now_.steps >= plan_->max_steps;
    }

    bool take_step() {
        const bool with_hessian =
            (stumbled_ && !preconditioned()) || hessian_is_due(errors_, *plan_);
        Expansion there;
        const Objective line{.value =
                                 [&](const arma::vec& point) {
                                     there = expand(point, with_hessian);
                                     return there.value;
                                 },
                             .gradient = [&](const arma::vec&) { return there.gradient; }};
        const LineSearch search =
            search_line(line, {0, now_.point, now_.at.value, now_.at.gradient}, now_.step, 1);
        if (search.length == 0) {
            return start_afresh();
        }
        arma::vec step = search.length * now_.step;
        if (!search.found) {
            there = expand(now_.point + step, with_hessian);
        }
        stumbled_ = search.length < 1;
        if (fresh_ && !stumbled_) {
            stretch(step, there);
        }
        const arma::vec point = now_.point + step;
        remember({point - now_.point, there.gradient - now_.at.gradient});
        now_.point = point;
        now_.at = std::move(there);
        return true;
    }

    /// No step led downhill. Unless the curvature is new, it may have been to blame.
    bool start_afresh() {
        if (fresh_ || (std::isinf(plan_->hessian_cost) && secants_.empty())) {
            now_.converged = errors_.back() < tiny_error;
            return false;
        }
        renew_below_ = arma::datum::inf;
        secants_.clear();
        now_.at = expand(now_.point, std::isfinite(plan_->hessian_cost));
        return true;
    }

    /// On a loss that fades like e⁻ᵗ, Newton's step is 1 wherever it starts, and ends on e⁻¹ of its
    /// slope. So one that ends on a third or more is doubled while the loss is still falling.
    void stretch(arma::vec& step, Expansion& there) {
        if (arma::dot(there.gradient, step) > arma::dot(now_.at.gradient, step) / 3) {
            return;
        }
        for (int doublings = 0; doublings < 5 && there.value >= plan_->low_enough; ++doublings) {
            Expansion further = expand(now_.point + 2 * step, false);
            if (!(arma::dot(further.gradient, step) < 0)) {
                return;
            }
            step *= 2;
            there = std::move(further);
        }
    }

    /// The latest 50 are kept, or as few as 8 if they would take more than 32 MB.
    void remember(Secant secant) {
        if (arma::dot(secant.s, secant.v) > 0) {
            secants_.push_back(std::move(secant));
        }
        if (secants_.size() > std::clamp<std::size_t>(2'000'000 / now_.point.n_elem, 8, 50)) {
            secants_.erase(secants_.begin());
        }
    }

    const Expand* expand_;
    const IterationPlan* plan_;
    Minimum now_;
    Bordered hessian_;
    LinearMap inverse_; // of that Hessian, or from the preconditioner
    double renew_below_ = arma::datum::inf;
    bool fresh_ = false;    // the Hessian is that of this very point
    bool stumbled_ = false; // the last step had to be shortened
    std::vector<Secant> secants_;
    std::vector<double> errors_; // since the Hessian was computed
    double last_fresh_error_ = arma::datum::inf;
};

} // namespace

Expansion& Expansion::operator+=(const Expansion& other) {
    value += other.value;
    gradient += other.gradient;
    hessian += other.hessian;
    return *this;
}

Root nudged_cholesky(Bordered H) {
    if (!H.corner.is_finite() || !H.diagonal.is_finite()) {
        throw InputError("The features must be finite, and at most 1e100 in size.");
    }
    H.add_to_diagonal(arma::conv_to<arma::vec>::from(H.diag() == 0));
    const arma::vec diagonal = H.corner.diag();
    Root root = Root::eliminating(H);
    arma::mat R;
    for (double nudge = 0;; nudge = std::max(100 * nudge, 1e-14)) {
        R = arma::symmatu(H.corner);
        R.diag() += nudge * diagonal;
        if (arma::chol(R, R) && arma::all(arma::square(R.diag()) >= 1e-14 * diagonal)) {
            root.set_triangle(std::move(R));
            return root;
        }
    }
}

arma::vec estimated_step(const LinearMap& inverse, const std::vector<Secant>& secants,
                         const arma::vec& g) {
    double scale = 1;
    if (!secants.empty()) {
        const auto& [s, v] = secants.back();
        scale = arma::dot(s, v) / arma::dot(v, inverse(v));
    }
    return -apply_updates(inverse, scale, secants, g);
}

/// Only when the old one has used up as many passes as a new one costs, and at its rate of progress
/// would need as many again. So we never spend much more than the better choice would have.
bool hessian_is_due(const std::vector<double>& errors, const IterationPlan& plan) {
    const auto passes = static_cast<double>(errors.size());
    const double rate = std::pow(errors.back() / errors.front(), 1 / std::max(passes - 1, 1.0));
    const double next_error = errors.back() * (passes > 1 ? rate : errors.back());
    // A last Hessian that comes too soon is paid for twice, so a dear one waits until it is surer.
    if (plan.final_hessian &&
        std::min(errors.back(), plan.hessian_cost * next_error) <= plan.tolerance) {
        return true;
    }
    return passes + 0.5 > plan.hessian_cost &&
           next_error * std::pow(rate, plan.hessian_cost) > plan.tolerance;
}

Minimum minimise(const Expand& expand, arma::vec start, const IterationPlan& plan) {
    const SerialBlas serial_blas;
    return Iteration(expand, plan).run(std::move(start));
}

} // namespace melon
