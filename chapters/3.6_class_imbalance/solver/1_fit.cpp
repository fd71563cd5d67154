#include <melon/base/input_error.hpp>
#include <melon/base/progress.hpp>
#include <melon/class_imbalance/fit.hpp>
#include <melon/class_imbalance/resampling.hpp>
#include <melon/class_imbalance/smote.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/logistic_regression/solver/solve.hpp>
#include <melon/logistic_regression/stable.hpp>

#include <algorithm>
#include <ranges>

namespace melon::class_imbalance {

bool draws_rows(Method method) {
    return method != Method::threshold && method != Method::none && method != Method::cost;
}

/// ## The methods on real data (实际计算)
///
/// Every method is now the same three steps: choose the rows, fit logistic regression to them, and
/// choose the threshold. First the rows.
std::vector<Sample> resample(const Design& design, const arma::vec& y, const FitOptions& options) {
    if (draws_rows(options.method) && !design.row_weights().is_empty()) {
        throw InputError("resampling takes the rows one by one, so they cannot have weights. "
                         "Repeat them instead");
    }
    const Sides sides = sides_of(y);
    if (y.n_elem != design.n_rows()) {
        throw InputError("balancing two classes needs a target for each row");
    }
    require_no_wild_rows(design);
    Random random(options.seed);
    const auto sample = [&](const arma::uvec& rows) {
        return Sample{design.with_rows(rows), y(rows)};
    };
    std::vector<Sample> samples;
    if (options.method == Method::undersample) {
        samples.push_back(sample(undersample(sides, random)));
    } else if (options.method == Method::oversample) {
        samples.push_back(sample(oversample(sides, random)));
    } else if (options.method == Method::smote) {
        const Segments segments = smote_segments(design, sides, options.neighbours, random);
        samples.push_back({with_new_rows(design, segments), arma::join_cols(y, y(segments.from))});
    } else if (options.method == Method::easy_ensemble) {
        const arma::uword members =
            options.members.value_or(std::min<arma::uword>(members_to_cover(sides), 100));
        for (const arma::uvec& rows : easy_ensemble(sides, members, random)) {
            samples.push_back(sample(rows));
        }
    } else {
        samples.push_back({design, y});
    }
    return samples;
}

/// ### When the rows are separated (线性可分)
///
/// With few rare rows, and above all after undersampling, some plane often separates the rows to fit.
/// Then (3.27) has no minimiser, as [section 3.3](3.3.md) showed. The weights grow without bound and
/// every $y$ goes to 0 or 1, so that no threshold between them makes any difference. We then fit again
/// with a ridge of 1 on standardised columns, and say so. In an ensemble one separated member is
/// enough for all to take the ridge: those that only just escaped have huge weights, and would
/// outvote the rest.
namespace {

using Member = logistic_regression::Fit;

bool is_separated(const Member& member) {
    return member.separation != logistic_regression::Separation::none;
}

arma::uvec separating_attributes(const std::vector<Member>& members) {
    const auto attributes = members | std::views::transform(&Member::causes) | std::views::join |
                            std::views::transform(&logistic_regression::Cause::attribute);
    return arma::unique(arma::uvec(std::ranges::to<std::vector>(attributes)));
}

template <class Ridge>
std::vector<Member> fit_members(const std::vector<Sample>& samples, const Ridge& ridge_for) {
    std::vector<Member> members(samples.size());
    Progress progress("fitting", samples.size());
    parallel_for(samples.size(), [&](std::size_t k) {
        // A member's rows are strewn over the table, and the fit reads them many times.
        const Design design =
            samples.size() == 1 ? samples[k].design : samples[k].design.compacted();
        members[k] = logistic_regression::solve(
            {design, 2 * samples[k].y - 1}, {.ridge = ridge_for(design), .standard_errors = false});
        progress.advance();
    });
    return members;
}

} // namespace

/// The mean of the members' scores $w_k^\top x + b_k$ is $\bar w^\top x + \bar b$, so even the
/// ensemble is one linear model. Threshold moving then decides by (3.47), and the costs by their
/// own threshold. The methods that balanced the table keep (3.46).
Fit fit_samples(const std::vector<Sample>& samples, const FitOptions& options) {
    Fit model;
    std::vector<Member> members =
        fit_members(samples, [&](const Design&) -> arma::vec { return options.ridge; });
    model.separated = std::ranges::any_of(members, is_separated);
    if (model.separated) {
        model.separating = separating_attributes(members);
        members = fit_members(samples, [](const Design& design) -> arma::vec {
            return logistic_regression::standardised_ridge(design);
        });
    }

    model.entangled = members.front().entangled;
    arma::vec beta(arma::size(members.front().beta()));
    for (const Member& member : members) {
        beta += member.beta() / static_cast<double>(members.size());
        model.entangled = arma::intersect(model.entangled, member.entangled);
    }
    model.set_coefficients(beta);
    model.converged = std::ranges::all_of(members, &Member::converged);
    if (std::ranges::any_of(
            members, [](const Member& one) { return !one.precise_scores.parts.is_empty(); })) {
        std::vector<PreciseScores> scores;
        for (const Member& member : members) {
            const PreciseScores rounded{arma::join_rows(member.beta(), arma::zeros(beta.n_elem))};
            scores.push_back(member.precise_scores ? member.precise_scores : rounded);
        }
        model.precise_scores = mean_of(scores);
    }

    const auto& [design, y] = samples.front();
    model.positives = weighted_sum(y, design.row_weights());
    model.negatives = weighted_sum(1 - y, design.row_weights());
    if (options.method == Method::threshold) {
        model.threshold = threshold_at_odds(model.positives, model.negatives);
    } else if (options.method == Method::cost) {
        model.threshold = cheapest_threshold(options.costs);
    }
    return model;
}

Fit fit(const Design& design, const arma::vec& y, const FitOptions& options) {
    return fit_samples(resample(design, y, options), options);
}

/// ### Deciding in floating point (浮点数下的决策)
///
/// (3.47) as printed goes through $1 - y$, and
/// [in floating point](primer.md#floating-point) $y$ is exactly 1 once the score passes 37. All
/// such rows have infinite odds, however costly a false alarm may be. The score itself loses nothing,
/// so we compare that with the logarithm of the threshold odds.
arma::mat Fit::scores(const Design& design) const {
    return precise_scores ? precise_scores(design) : product(design, weights) + intercepts(0);
}

/// Ties need care as well. Where the features say nothing, the fitted $y$ is exactly $m^+/m$, the
/// strict inequality in (3.47) fails, and the row is negative. The computed score is a rounding error
/// to one side or the other, which must not decide. So it has to clear the threshold by a margin
/// that is well above rounding, and far below anything that data can tell apart.
Prediction Fit::predict(const Design& design) const {
    return logistic_regression::decide(scores(design), threshold.score + margin);
}

} // namespace melon::class_imbalance
