#include "model.hpp"

#include <melon/design/row_weights.hpp>
#include <melon/linear_regression/simple_regression.hpp>
#include <melon/linear_regression/solver/methods.hpp>

namespace melon::linear_regression {
namespace {

void suspect_other_lines(std::vector<Suspect>& suspects, const arma::vec& x, const arma::vec& y,
                         const arma::vec& counts) {
    const auto line = [&](double w) { return arma::vec{w, weighted_mean(y - w * x, counts)}; };
    const Fit swapped = fit(Design(y).weighted(counts), x);
    // With their mirror images these points have the mean zero, and the shape of the weighted rows.
    arma::mat points = arma::join_rows(x - weighted_mean(x, counts), y - weighted_mean(y, counts));
    weigh_by_roots(points, counts);
    points = arma::join_cols(points, -points);
    suspects.push_back({"x and y are swapped: this line predicts the attribute from the target",
                        swapped.coefficients()});
    suspects.push_back({"it minimises the perpendicular distances, and (3.4) the vertical ones",
                        line(perpendicular_slope(points.col(0), points.col(1)))});
}

} // namespace

std::optional<Marking> Regression::marking(const Dataset& data) const {
    const FitOptions& options = settings_.fitting;
    Objective objective = penalised_error(data.design, linked(data.y), options);
    if (data.design.n_features() > 1000) {
        objective.hessian = {}; // the search for a hidden ridge would take minutes
    }
    const auto suspects = [&, this](const arma::vec& /*typed*/) {
        std::vector<Suspect> found;
        if (options.intercept && data.design.n_features() == 1 && best_.statistics.rank == 2) {
            suspect_other_lines(found, data.design.column(0), linked(data.y),
                                data.design.row_weights());
        }
        return found;
    };
    const auto refit = [&, this](const Dataset& table, double ridge) {
        return w_hat_of(fit(table.design, linked(table.y), {options.intercept, ridge}), options);
    };
    return Marking{.equation = "3.9",
                   .name = options.ridge > 0 ? "E + L‖w‖²" : "E",
                   .objective = objective,
                   .right = w_hat_of(best_, options),
                   .suspects = suspects,
                   .refit = refit,
                   .has_intercept = options.intercept,
                   .ridge = options.ridge};
}

} // namespace melon::linear_regression
