#include <melon/base/input_error.hpp>
#include <melon/program/experiments.hpp>
#include <melon/program/marking.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

constexpr double exact = 1e-6;
constexpr double roughly = 5e-3;

/// What each coefficient is measured against: itself, or the largest where it is zero.
arma::vec yardsticks(const arma::vec& right) {
    arma::vec sizes = arma::abs(right);
    return sizes.replace(0, sizes.max() > 0 ? sizes.max() : 1);
}

double agreeing_digits(const arma::vec& answer, const arma::vec& right) {
    const double error = arma::max(arma::abs(answer - right) / yardsticks(right));
    return error < 1 ? std::min(-std::log10(error), 16.0) : 0;
}

/// Half a unit in the last decimal place that the number needs: 0.005 for 3.16.
double rounding_of(double typed) {
    constexpr int most_decimals = 120;
    int decimals = 0;
    while (decimals < most_decimals &&
           std::stod(fmt::format("{:.{}f}", typed, decimals)) != typed) {
        ++decimals;
    }
    return 0.5 * std::pow(10.0, -decimals);
}

/// The reader's numbers, and how closely they were typed.
class Answer {
public:
    Answer(const arma::vec& typed, bool direction_only)
        : typed_(typed), rounding_(typed), direction_only_(direction_only) {
        rounding_.transform(rounding_of);
        if (direction_only) { // the length that it is compared at is rounded too
            const arma::vec unit = arma::abs(arma::normalise(typed));
            rounding_ += unit * arma::dot(unit, rounding_);
        }
    }

    /// The candidate, or where only the direction counts, its multiple as long as the answer.
    arma::vec comparable(const arma::vec& candidate) const {
        if (!direction_only_) {
            return candidate;
        }
        const arma::vec unit = arma::normalise(candidate);
        return unit * std::copysign(arma::norm(typed_), arma::dot(unit, typed_));
    }

    /// Whether the answer is the candidate to within a relative `slack`, or rounded as typed. Rounding
    /// excuses a twentieth of a coefficient at most, or a typed 0 would match everything small.
    bool is(const arma::vec& candidate, double slack) const {
        const arma::vec target = comparable(candidate);
        const arma::vec excused = arma::min(rounding_, arma::abs(target) / 20);
        return arma::all(arma::abs(typed_ - target) <=
                         arma::max(excused, slack * yardsticks(target)));
    }

    bool could_round_from(const arma::vec& candidate) const {
        return !direction_only_ && arma::all(arma::abs(typed_ - candidate) <= rounding_);
    }

private:
    arma::vec typed_;
    arma::vec rounding_;
    bool direction_only_;
};

std::vector<Suspect> usual_suspects(const arma::vec& typed, const Marking& marking, double m) {
    const arma::vec& right = marking.right;
    std::vector<Suspect> suspects;
    if (marking.ridge > 0) {
        suspects.push_back({"the ridge was left out", marking.with_ridge(0)});
        suspects.push_back(
            {fmt::format("the ridge was added to the mean over the rows, and ({}) is a sum",
                         marking.equation),
             marking.with_ridge(m * marking.ridge)});
    }
    std::ranges::copy(marking.suspects(typed), std::back_inserter(suspects));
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
    return suspects;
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
    return Suspect{fmt::format("there is a hidden ridge: it minimises {} + {}‖w‖²{}", marking.name,
                               shown(L, 2),
                               on_intercept ? ", with the intercept counted in w" : ""),
                   typed - step};
}

std::optional<std::string> likely_cause(const arma::vec& typed, const Answer& answer,
                                        const Marking& marking, double m) {
    std::vector<Suspect> suspects = usual_suspects(typed, marking, m);
    for (const bool on_intercept : {false, true}) {
        if (const std::optional<Suspect> ridge = hidden_ridge(typed, marking, on_intercept)) {
            suspects.push_back(*ridge);
        }
    }
    for (const auto& [cause, candidate] : suspects) {
        // A suspect that is itself all but right explains nothing.
        if (answer.is(candidate, roughly) &&
            agreeing_digits(answer.comparable(candidate), answer.comparable(marking.right)) < 2.5) {
            return cause;
        }
    }
    if (answer.could_round_from(marking.right)) {
        return "it is rounded too far: give each number to three significant digits or more";
    }
    if (marking.direction_only) {
        return std::nullopt;
    }
    const auto& f = marking.objective.value;
    const double best = f(marking.right);
    if (f(typed) < best) {
        return fmt::format("it took more steps: where {} has no minimiser, it falls for ever",
                           marking.name);
    }
    if (f(typed) - best < (f(arma::vec(typed.n_elem)) - best) / 2) {
        return fmt::format("it took too few steps: {} has come most of the way down from its value "
                           "at zero, but the gradient has not vanished",
                           marking.name);
    }
    return std::nullopt;
}

} // namespace

void mark(Report& report, const Design& design, arma::vec answer, const Marking& marking) {
    const bool has_spare = marking.direction_only && answer.n_elem == design.n_features() + 1;
    answer.resize(answer.n_elem - (has_spare ? 1 : 0));
    require_one_each(answer, coefficient_names(design, marking.has_intercept), "--check");
    if (marking.direction_only && !arma::any(answer)) {
        throw InputError("--check: a vector of zeros has no direction. Give your w");
    }
    const Answer typed(answer, marking.direction_only);
    const double value = marking.objective.value(answer);
    if (marking.direction_only && !std::isfinite(value)) {
        throw InputError(
            fmt::format("--check: the rows have no scatter along your w, so {} is 0/0. "
                        "Give a direction in which they vary",
                        marking.name));
    }
    const double best = marking.objective.value(marking.right);
    const arma::vec gradient = marking.objective.gradient(answer);
    const double digits = agreeing_digits(answer, typed.comparable(marking.right));
    const bool same = typed.is(marking.right, exact);
    const bool right = same || std::abs(value - best) <= 1e-10 * std::abs(best);
    const std::optional<std::string> cause =
        right ? std::nullopt : likely_cause(answer, typed, marking, design.total_weight());

    report.step("check", "Your answer");
    report.value("", "yours", answer);
    report.value("", marking.direction_only ? "melon's, at the same length" : "melon's",
                 typed.comparable(marking.right));
    report.value(marking.equation, marking.name + " at yours", shown(value, 12));
    report.value(marking.equation, marking.name + " at melon's", shown(best, 12));
    report.value("", "gradient at yours", gradient);
    report.value("", "digits that agree", fmt::format("{:.1f} in the worst coefficient", digits));
    if (right) {
        report.say(same ? "Your answer is right, to the digits typed or to six."
                        : "Your answer is as good as melon's: the data cannot tell them apart.");
    } else {
        report.say(cause ? fmt::format("Your answer differs. Most likely, {}.", *cause)
                         : "Your answer differs, and not in one of the usual ways. Check that you "
                           "used the same rows and columns.");
    }
    if (has_spare) {
        report.say(
            fmt::format("Your last value was taken as an intercept, on which {} does not depend.",
                        marking.name));
    }
    if (!marking.caveat.empty()) {
        report.warn(marking.caveat);
    }
    report.record("check", Value::object({{"right", right},
                                          {"objective", value},
                                          {"best_objective", best},
                                          {"gradient", gradient},
                                          {"digits", digits},
                                          {"cause", cause}}));
}

} // namespace melon
