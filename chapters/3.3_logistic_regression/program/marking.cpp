#include "model.hpp"

#include <melon/logistic_regression/stable.hpp>

namespace melon::logistic_regression {

std::optional<Marking> LogisticModel::marking(const Dataset& data) const {
    const double ridge = settings_.ridge;
    const auto with_ridge = [&data](double other) {
        return fit(data.design, data.is_positive(), {.ridge = {other}}).beta();
    };
    const auto suspects = [=](const arma::vec& /*typed*/) {
        std::vector<Suspect> found{{"there is a hidden ridge of 1, which scikit-learn's "
                                    "LogisticRegression adds unless told otherwise",
                                    with_ridge(1)}};
        if (ridge > 0) {
            found.push_back({"the ridge is twice as strong: the penalty here is L‖w‖²/2",
                             with_ridge(2 * ridge)});
        }
        return found;
    };
    return Marking{
        .equation = "3.27",
        .name = ridge > 0 ? "ℓ + penalty" : "ℓ",
        .objective = stable_loss(data.design, data.is_positive(), ridge),
        .right = best_.beta(),
        .suspects = suspects,
        .ridge = ridge,
        .with_ridge = with_ridge,
        .caveat =
            best_.separation == Separation::none
                ? ""
                : "--check: without a minimiser there is no right answer, and yours is compared "
                  "with just one of many boundaries. Use --ridge in both"};
}

} // namespace melon::logistic_regression
