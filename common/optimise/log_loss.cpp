#include <melon/design/packed.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/optimise/log_loss.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace melon {

StepEffect& StepEffect::operator+=(const StepEffect& other) {
    movement = std::max(movement, other.movement);
    gross_gradient += other.gross_gradient;
    squared_lengths += other.squared_lengths;
    return *this;
}

/// A row that gives its own class ½ or less costs ln 2 or more. Half of that is clear of rounding.
double LogLoss::separating_value() const {
    return has_ridge() ? -arma::datum::inf : least_weight(Z()) * std::numbers::ln2 / 2;
}

Minimum minimise(const LogLoss& loss, arma::vec start, IterationPlan plan) {
    plan.hessian_cost = loss.hessian_cost();
    plan.preconditioner = loss.preconditioner();
    plan.low_enough = loss.separating_value();
    // The usual start on balanced classes is zero itself, which rounding must not rule out.
    plan.too_high = (1 + 1e-9) * loss.Z().total_weight() * std::log(loss.classes());
    return minimise(std::bind_front(&LogLoss::expand, &loss), std::move(start), plan);
}

Minimum minimise_from_sample(const LogLoss& loss, arma::vec start, IterationPlan plan) {
    if (worth_sampling(loss.Z(), loss.classes())) {
        Minimum rough =
            minimise_from_sample(*sample_of(loss), start, {.tolerance = 3e-3, .max_steps = 20});
        start = std::move(rough.point);
        plan.hessian = std::move(rough.at.hessian);
    }
    return minimise(loss, std::move(start), std::move(plan));
}

/// Of many levels, a sample would miss the rare ones.
bool worth_sampling(const Design& X, arma::uword classes) {
    const arma::uword per_feature = std::max<arma::uword>(30, 4 * classes);
    return X.n_rows() / thinning > 500 + (per_feature * X.n_features()) && packable(X).is_empty();
}

arma::uvec evenly_spread(const arma::uvec& rows, arma::uword count) {
    constexpr arma::uword run = 32; // neighbours in memory come at the price of one
    if (rows.n_elem <= std::max(count, run)) {
        return rows;
    }
    const arma::uword runs = std::max(count, run) / run;
    arma::uvec chosen(runs * run);
    for (arma::uword k = 0; k < runs; ++k) {
        chosen.subvec(k * run, arma::size(run, 1)) =
            rows.subvec(k * rows.n_elem / runs, arma::size(run, 1));
    }
    return chosen;
}

std::unique_ptr<LogLoss> sample_of(const LogLoss& loss) {
    const Design& Z = loss.Z();
    arma::uvec rows;
    arma::vec weights;
    for (arma::uword k = 0; k < loss.classes(); ++k) {
        const arma::uvec all = loss.rows_of(k);
        const arma::uvec chosen = evenly_spread(all, Z.n_rows() / thinning / loss.classes());
        const arma::vec own = weight_of_each(Z.with_rows(chosen));
        const double total = Z.row_weights().is_empty() ? static_cast<double>(all.n_elem)
                                                        : arma::accu(Z.row_weights()(all));
        rows = arma::join_cols(rows, chosen);
        weights = arma::join_cols(weights, own * (total / arma::accu(own)));
    }
    return loss.on_rows(rows, weights);
}

/// If Newton's step changes no score by as much as 1, it turns the probabilities into positive
/// multipliers under which the rows cancel, and so no direction separates them. The doubt bounds what
/// the gradient's rounding may have done to that change.
Evidence examine(const LogLoss& loss, const Minimum& minimum) {
    const StepEffect effect = loss.effect(minimum.point, minimum.step);
    Evidence evidence{.movement = effect.movement};
    if (minimum.root.is_empty()) {
        return evidence;
    }
    evidence.inverse = minimum.root.inverse();
    const arma::vec diagonal = minimum.at.hessian.diag();
    evidence.condition = arma::dot(diagonal, evidence.inverse.diag());
    const double doubt =
        arma::datum::eps * arma::norm(effect.gross_gradient / arma::sqrt(diagonal)) *
        evidence.condition * std::sqrt(arma::accu(effect.squared_lengths / diagonal));
    evidence.overlap = evidence.movement < 0.5 && doubt < 0.25 && evidence.condition < 1e13;
    return evidence;
}

} // namespace melon
