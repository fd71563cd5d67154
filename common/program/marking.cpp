#include <melon/base/input_error.hpp>
#include <melon/program/experiments.hpp>
#include <melon/program/marking/causes.hpp>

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

std::optional<std::string> likely_cause(const arma::vec& typed, const Answer& answer,
                                        const Dataset& data, const Marking& marking) {
    for (const auto& [cause, candidate] : suspects_for(typed, data, marking)) {
        // A suspect that is itself all but right explains nothing.
        if (answer.is(candidate, roughly) &&
            agreeing_digits(answer.comparable(candidate), answer.comparable(marking.right)) < 2.5) {
            return cause;
        }
    }
    if (answer.could_round_from(marking.right)) {
        return "it is rounded too far: give each number to three significant digits or more";
    }
    return marking.direction_only ? std::nullopt : fault_of_iteration(typed, marking);
}

} // namespace

void mark(Report& report, const Dataset& data, arma::vec answer, const Marking& marking) {
    const Design& design = data.design;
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
        right ? std::nullopt : likely_cause(answer, typed, data, marking);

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
        report.say(
            cause ? fmt::format("Your answer differs. Most likely, {}.", *cause)
                  : "Your answer differs, and none of the usual mistakes gives it. Check that you "
                    "used the same rows and columns. If it comes from an iteration, see whether "
                    "more steps still change it.");
    }
    if (has_spare) {
        report.say(
            fmt::format("Your last value was taken as an intercept, on which {} does not depend.",
                        marking.name));
    }
    if (marking.figure) {
        report.figure("check", [draw = marking.figure, answer] { return draw(answer); });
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
