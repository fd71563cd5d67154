#include "model.hpp"

#include <melon/logistic_regression/stable.hpp>

#include <fmt/format.h>

namespace melon::logistic_regression {

std::optional<Marking> LogisticModel::marking(const Dataset& data) const {
    const double ridge = settings_.ridge;
    const auto refit = [](const Dataset& table, double other) {
        return fit(table.design, table.is_positive(), {.ridge = {other}}).beta();
    };
    const auto suspects = [=, &data](const arma::vec& /*typed*/) {
        const std::string hidden = "there is a hidden ridge of 1, which scikit-learn's "
                                   "LogisticRegression adds unless told otherwise";
        std::vector<Suspect> found{{hidden, refit(data, 1)}};
        if (ridge > 0) {
            found.push_back({"the ridge is twice as strong: the penalty here is L‖w‖²/2",
                             refit(data, 2 * ridge)});
        }
        // With a ridge, other units change the fit itself.
        for (const auto& [columns, scaling] : usual_rescalings(data.design)) {
            const arma::vec each = (ridge > 0 ? ridge : 1) / arma::square(scaling.scale);
            found.push_back(
                {fmt::format("it is a fit to {}, and {}", columns,
                             ridge > 0 ? "the ridge acts on those" : hidden),
                 scaling.from_table(fit(data.design, data.is_positive(), {.ridge = each}).beta())});
        }
        return found;
    };
    return Marking{
        .equation = "3.27",
        .name = ridge > 0 ? "ℓ + penalty" : "ℓ",
        .objective = stable_loss(data.design, data.is_positive(), ridge),
        .right = best_.beta(),
        .suspects = suspects,
        .refit = refit,
        .ridge = ridge,
        .caveat =
            best_.separation == Separation::none
                ? ""
                : "--check: without a minimiser there is no right answer, and yours is compared "
                  "with just one of many boundaries. Use --ridge in both"};
}

} // namespace melon::logistic_regression
