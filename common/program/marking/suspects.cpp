#include <melon/linalg/gram.hpp>
#include <melon/program/marking/causes.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

/// If this is the book's table of melons, the misprinted one of several popular copies; and the reverse.
std::optional<Dataset> other_copy(Dataset data) {
    const auto slip = [](arma::vec& sugar) {
        const bool found = sugar.n_elem == 17 && (sugar(9) == 0.267 || sugar(9) == 0.0267);
        if (found) {
            sugar(9) = sugar(9) == 0.267 ? 0.0267 : 0.267;
        }
        return found;
    };
    for (arma::uword a = 0; a < data.design.attributes().size(); ++a) {
        if (arma::vec values = data.design.values(a); slip(values)) {
            data.design = data.design.with_replaced(a, values);
            return data;
        }
    }
    return slip(data.y) ? std::optional(data) : std::nullopt;
}

/// One Newton step from the reader's weights with b held at 0. If they are that fit, it is tiny.
std::optional<Suspect> through_the_origin(arma::vec typed, const Marking& marking) {
    const arma::uword d = typed.n_elem - 1;
    if (!marking.has_intercept || !marking.objective.hessian || d == 0 || typed(d) != 0) {
        return std::nullopt;
    }
    const arma::mat H = marking.objective.hessian(typed).submat(0, 0, d - 1, d - 1);
    arma::vec step;
    if (!H.is_finite() ||
        !arma::solve(step, H, marking.objective.gradient(typed).head(d),
                     arma::solve_opts::equilibrate) ||
        H.is_zero()) {
        return std::nullopt;
    }
    typed.head(d) -= step;
    return Suspect{"the column of ones is missing: this is the best fit with no intercept", typed};
}

/// An iteration that stops early looks like a weak ridge. But people choose a ridge with one digit.
bool is_round(double number) {
    return std::abs(std::stod(fmt::format("{:.0e}", number)) - number) < number / 50;
}

/// A minimiser of f + L‖Pw‖² has the gradient ∇f = −2L Pw. This takes the L that comes nearest, and
/// one Newton step to the minimiser that goes with it.
std::optional<Suspect> hidden_ridge(const arma::vec& typed, const Marking& marking,
                                    bool on_intercept) {
    if (marking.direction_only || !marking.objective.hessian) {
        return std::nullopt;
    }
    arma::vec penalised(typed.n_elem, arma::fill::ones);
    penalised.back() = marking.has_intercept && !on_intercept ? 0 : 1;
    const arma::mat H = marking.objective.hessian(typed);
    const arma::vec g = marking.objective.gradient(typed);
    const arma::vec w = penalised % typed;
    arma::vec toward;
    if (!H.is_finite() || !arma::solve(toward, H, w, arma::solve_opts::equilibrate)) {
        return std::nullopt;
    }
    const double L = -arma::dot(toward, g) / (2 * arma::dot(toward, w));
    const bool plausible = L > 1e-12 && L < 1e100 && (is_round(L) || is_round(2 * L));
    arma::vec step;
    if (!plausible ||
        !arma::solve(step, H + arma::diagmat(2 * L * penalised), g + 2 * L * w,
                     arma::solve_opts::equilibrate) ||
        arma::norm(step) > 0.1 * arma::norm(typed - marking.right)) {
        return std::nullopt;
    }
    const std::optional<std::string> or_else = fault_of_iteration(typed, marking);
    return Suspect{fmt::format("there is a hidden ridge: it minimises {} + {}‖w‖²{}{}",
                               marking.name, shown(L, 2),
                               on_intercept ? ", with the intercept counted in w" : "",
                               or_else ? ". Or else " + *or_else : ""),
                   typed - step};
}

void suspect_rearrangements(std::vector<Suspect>& suspects, const arma::vec& typed,
                            const Marking& marking) {
    const arma::vec& right = marking.right;
    suspects.push_back(
        {"every sign is reversed: the classes are swapped, or the gradient was followed uphill",
         -right});
    if (marking.has_intercept) {
        suspects.push_back(
            {"the order differs: the intercept comes first, and melon, like the book, puts it last",
             arma::shift(right, 1)});
    }
    arma::vec reordered(right.n_elem);
    reordered(arma::sort_index(typed)) = arma::sort(right);
    suspects.push_back(
        {"the numbers are right but their order is not that of the features", reordered});
    suspects.push_back({"the order is reversed", arma::reverse(right)});
    if (const double factor = arma::norm(typed) / arma::norm(right);
        is_round(factor) && std::abs(factor - 1) > 0.1) {
        suspects.push_back(
            {fmt::format("every number is {} times melon's, so a factor or a unit differs",
                         shown(factor, 3)),
             factor * right});
    }
}

} // namespace

std::vector<Rescaling> usual_rescalings(const Design& design) {
    const auto [mean, deviation] = spread(design);
    const arma::uword d = design.n_features();
    arma::vec least(d);
    arma::vec range(d, arma::fill::ones);
    arma::vec is_number(d);
    for (arma::uword j = 0; j < d; ++j) {
        if (!design.features()[j].level) {
            const arma::vec column = design.column(j);
            least(j) = column.min();
            range(j) = arma::range(column);
            is_number(j) = 1;
        }
    }
    const arma::vec sd = arma::vec(deviation).replace(0, 1);
    const double m = design.total_weight();
    return {{"standardised columns, (x − mean)/sd", {mean, 1 / sd}},
            {"standardised columns, (x − mean)/sd with m − 1 in the sd",
             {mean, std::sqrt(std::abs(m - 1) / m) / sd}},
            {"standardised numeric columns, beside indicators of 0 and 1",
             {mean % is_number, is_number / sd + (1 - is_number)}},
            {"min-max columns, (x − min)/(max − min)", {least, 1 / range.replace(0, 1)}},
            {"centred columns, x − mean", {mean, arma::ones(d)}}};
}

std::vector<Suspect> suspects_for(const arma::vec& typed, const Dataset& data,
                                  const Marking& marking) {
    std::vector<Suspect> suspects;
    if (marking.ridge > 0) {
        suspects.push_back({"the ridge was left out", marking.refit(data, 0)});
    }
    if (marking.ridge > 0 && !marking.direction_only) {
        suspects.push_back(
            {fmt::format("the ridge was added to the mean over the rows, and ({}) is a sum",
                         marking.equation),
             marking.refit(data, data.design.total_weight() * marking.ridge)});
    }
    if (const std::optional<Dataset> copy = other_copy(data)) {
        suspects.push_back(
            {"it is the answer for another copy of the table: the sugar of melon 10 is 0.267 in "
             "the book, and misprinted as 0.0267 in several popular copies",
             marking.refit(*copy, marking.ridge)});
    }
    if (marking.has_intercept) {
        for (const auto& [columns, scaling] : usual_rescalings(data.design)) {
            suspects.push_back(
                {fmt::format("it is the right fit to {}. In the table's own units it is {}",
                             columns, shown(arma::vec(scaling.to_table(typed)), 4)),
                 scaling.from_table(marking.right)});
        }
    }
    std::ranges::copy(marking.suspects(typed), std::back_inserter(suspects));
    suspect_rearrangements(suspects, typed, marking);
    for (const std::optional<Suspect>& found :
         {through_the_origin(typed, marking), hidden_ridge(typed, marking, false),
          hidden_ridge(typed, marking, true)}) {
        if (found) {
            suspects.push_back(*found);
        }
    }
    if (marking.has_intercept && typed.n_elem > 1) {
        arma::vec other = marking.right;
        other.back() = typed.back();
        suspects.push_back({"the weights are right, and only the intercept is not", other});
    }
    return suspects;
}

} // namespace melon
