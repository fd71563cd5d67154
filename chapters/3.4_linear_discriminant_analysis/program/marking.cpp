#include "marking.hpp"

#include "figures.hpp"

#include <melon/base/input_error.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linear_discriminant_analysis/solver/summary.hpp>
#include <melon/linear_discriminant_analysis/two_classes.hpp>

#include <fmt/format.h>

namespace melon::lda {
namespace {

void suspect_solution(std::vector<Suspect>& suspects, std::string cause, const arma::mat& S,
                      const arma::vec& gap) {
    if (arma::vec w; arma::solve(w, S, gap, arma::solve_opts::equilibrate)) {
        suspects.push_back({std::move(cause), w});
    }
}

/// `gap` is μ₀ - μ₁.
void suspect_two_class_slips(std::vector<Suspect>& suspects, const Dataset& data,
                             const arma::mat& S_w, const arma::vec& gap, const arma::vec& w) {
    suspects.push_back({"S_w⁻¹ is missing: this is the difference of the means alone", gap});
    suspects.push_back(
        {"the difference of the means was multiplied by S_w, not by its inverse", S_w * gap});
    const Scatter first = scatter(data.design.with_rows(arma::find(data.labels == 0)));
    const double m1 = data.design.total_weight() - first.weight;
    if (first.weight > 1 && m1 > 1) {
        suspect_solution(suspects,
                         "two covariance matrices were added, where (3.33) adds undivided sums",
                         first.matrix / (first.weight - 1) + (S_w - first.matrix) / (m1 - 1), gap);
    }
    suspect_solution(suspects, "only the diagonal of S_w was used", arma::diagmat(S_w), gap);

    // S_w w = a·gap - L·w. With two features any w solves that, so it would prove nothing.
    if (arma::vec fitted;
        w.n_elem > 2 && arma::solve(fitted, arma::join_rows(gap, -w), S_w * w) && fitted(1) > 0) {
        suspect_solution(
            suspects,
            fmt::format("there is a hidden ridge: {}·I was added to S_w", shown(fitted(1), 2)),
            S_w + fitted(1) * arma::eye(arma::size(S_w)), gap);
    }
}

} // namespace

Marking marking_of_direction(const Dataset& data, const Fit& fit, const FitOptions& options) {
    if (fit.eigenvalues.is_empty() || !fit.eigenvalues.is_finite()) {
        throw InputError(fit.eigenvalues.is_empty()
                             ? "--check: the class means coincide, so J is 0 in every direction"
                             : "--check: S_w is singular and J has no finite maximum. Add --ridge");
    }
    const Summary summary = summarise(data.design, data.labels, data.classes.size());
    arma::mat S_w = summary.matrix.dense();
    S_w.diag() += options.ridge;
    const arma::mat gaps = (summary.anchors.each_col() - fit.origin) + summary.shifts;
    const arma::vec gap = gaps.col(0) - gaps.col(1);
    const bool two = data.classes.size() == 2;
    const arma::mat S_b =
        two ? arma::mat(gap * gap.t()) : arma::mat(gaps * arma::diagmat(summary.sizes) * gaps.t());
    const auto suspects = [=, &data, &fit](const arma::vec& w) {
        std::vector<Suspect> found;
        if (two) {
            suspect_two_class_slips(found, data, S_w, gap, w);
        }
        for (const auto& [columns, scaling] : usual_rescalings(data.design)) {
            found.push_back({"it is the right direction for " + columns,
                             scaling.from_table(fit.directions.col(0))});
        }
        for (arma::uword k = 1; k < fit.directions.n_cols; ++k) {
            found.push_back(
                {fmt::format("the eigenvalues were not sorted: this is direction {}", k + 1),
                 fit.directions.col(k)});
        }
        return found;
    };
    const auto refit = [options](const Dataset& table, double ridge) -> arma::vec {
        FitOptions other = options;
        other.ridge = ridge;
        const arma::mat W = lda::fit(table.design, table.labels, other).directions;
        return W.is_empty() ? arma::vec(table.design.n_features()) : W.col(0);
    };
    const auto figure = [=, &data, &fit](const arma::vec& w) {
        const arma::vec best = fit.directions.col(0);
        return check_figure(data, arma::join_rows(w, best), {J(w, S_b, S_w), J(best, S_b, S_w)});
    };
    return {.equation = "3.35",
            .name = "J",
            .objective = {[=](const arma::vec& v) { return J(v, S_b, S_w); },
                          [=](const arma::vec& v) { return dJ_dw(v, S_b, S_w); }},
            .right = fit.directions.col(0),
            .suspects = suspects,
            .refit = refit,
            .has_intercept = false,
            .direction_only = true,
            .ridge = options.ridge,
            .figure = figure};
}

} // namespace melon::lda
