#include "model.hpp"

#include <melon/design/row_weights.hpp>
#include <melon/linalg/gram.hpp>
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

std::vector<Suspect> suspects_for(const Design& design, const arma::vec& y,
                                  const FitOptions& options, const Fit& best) {
    std::vector<Suspect> suspects;
    if (options.intercept) {
        const auto [mean, sd] = spread(design);
        const arma::vec y_bar{weighted_mean(y, design.row_weights())};
        suspects.push_back(
            {"the column of ones is missing, so the fit passes through the origin",
             fit(design, y, {.intercept = false, .ridge = options.ridge}).coefficients()});
        suspects.push_back({"the weights are those of standardised columns: divide each by its "
                            "column's standard deviation, and take b from (3.8)",
                            arma::join_cols(best.weights % sd, y_bar)});
        suspects.push_back({"the columns were centred, and b was not moved back by (3.8)",
                            arma::join_cols(best.weights, y_bar)});
    }
    if (options.intercept && design.n_features() == 1 && best.statistics.rank == 2) {
        suspect_other_lines(suspects, design.column(0), y, design.row_weights());
    }
    return suspects;
}

} // namespace

std::optional<Marking> Regression::marking(const Dataset& data) const {
    const FitOptions& options = settings_.fitting;
    Objective objective = penalised_error(data.design, linked(data.y), options);
    if (data.design.n_features() > 1000) {
        objective.hessian = {}; // the search for a hidden ridge would take minutes
    }
    return Marking{.equation = "3.9",
                   .name = options.ridge > 0 ? "E + L‖w‖²" : "E",
                   .objective = objective,
                   .right = w_hat_of(best_, options),
                   .suspects =
                       [&, this](const arma::vec& /*typed*/) {
                           return suspects_for(data.design, linked(data.y), options, best_);
                       },
                   .has_intercept = options.intercept,
                   .ridge = options.ridge,
                   .with_ridge =
                       [&, this](double ridge) {
                           return w_hat_of(
                               fit(data.design, linked(data.y), {options.intercept, ridge}),
                               options);
                       }};
}

} // namespace melon::linear_regression
