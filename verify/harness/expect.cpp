#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/harness/expect.hpp>
#include <melon/harness/record.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace melon::verify {
namespace {

struct Gap {
    double size = 0;
    arma::uword at = 0;
};

/// The largest difference in units of unit(expected entry), or the first that is NaN.
Gap widest_gap(const Numbers& got, const Numbers& expected,
               const std::function<double(double)>& unit) {
    if (!got.same_shape(expected)) {
        return {arma::datum::inf};
    }
    Gap widest;
    for (arma::uword i = 0; i < got.values().n_elem && !std::isnan(widest.size); ++i) {
        const double a = got.values()[i];
        const double b = expected.values()[i];
        const double size = a == b ? 0 : std::abs(a - b) / unit(b);
        if (!(size <= widest.size)) {
            widest = {size, i};
        }
    }
    return widest;
}

double magnitude_or_one(double value) {
    return value == 0 ? 1 : std::abs(value);
}

Gap absolute_gap(const Numbers& got, const Numbers& expected, double unit = 1) {
    return widest_gap(got, expected, [unit](double /*entry*/) { return unit; });
}

Gap relative_gap(const Numbers& got, const Numbers& expected) {
    double largest = 0;
    for (const double entry : expected.values()) {
        largest = std::isfinite(entry) ? std::max(largest, std::abs(entry)) : largest;
    }
    return absolute_gap(got, expected, magnitude_or_one(largest));
}

/// Infinite unless both have independent columns, and equally many.
Gap sine_between(const Numbers& got, const Numbers& expected) {
    if (!got.same_shape(expected) || got.values().is_empty() || !got.values().is_finite()) {
        return {arma::datum::inf};
    }
    const arma::mat A = arma::orth(arma::normalise(got.values()));
    const arma::mat B = arma::orth(arma::normalise(expected.values()));
    if (A.n_cols != got.values().n_cols || B.n_cols != A.n_cols) {
        return {arma::datum::inf};
    }
    return {arma::norm(A - B * (B.t() * A))};
}

void submit_gap(std::string_view what, std::string quantity, Gap gap, const Numbers& got,
                const Numbers& expected, const Tolerance& tolerance, Place place) {
    // A tolerance without a bound would let anything pass.
    const double allowed = std::isfinite(tolerance.value) ? tolerance.value : arma::datum::nan;
    submit({std::string(what), std::move(quantity), gap.size, allowed, tolerance.basis,
            got.shown(gap.at), expected.shown(gap.at)},
           place);
}

void submit_truth(std::string_view what, bool holds, std::string got, std::string expected,
                  Place place) {
    submit({std::string(what), "", holds ? 0.0 : 1.0, 0, "", std::move(got), std::move(expected)},
           place);
}

/// `nearest` is the number that comes closest to breaking the bound.
void submit_bound(std::string_view what, const Numbers& got, std::string_view relation,
                  double bound, const std::function<bool(double, double)>& holds, Place place) {
    const arma::mat& values = got.values();
    arma::uword nearest = 0;
    for (arma::uword i = 0; i < values.n_elem; ++i) {
        nearest = std::isnan(values[i]) || holds(values[nearest], values[i]) ? i : nearest;
    }
    submit_truth(what, !values.is_empty() && holds(values[nearest], bound), got.shown(nearest),
                 fmt::format("{} {}", relation, bound), place);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t most_bytes = 600;
    return fmt::format("\"{}\"{}", printable(text.substr(0, most_bytes)),
                       text.size() > most_bytes ? "…" : "");
}

} // namespace

double relative_error(const Numbers& got, const Numbers& expected) {
    return relative_gap(got, expected).size;
}

double worst_relative_error(const Numbers& got, const Numbers& expected) {
    return widest_gap(got, expected, magnitude_or_one).size;
}

void expect_near(std::string_view what, const Numbers& got, const Numbers& expected,
                 const Tolerance& tolerance, Place place) {
    submit_gap(what, "relative error", relative_gap(got, expected), got, expected, tolerance,
               place);
}

void expect_each_near(std::string_view what, const Numbers& got, const Numbers& expected,
                      const Tolerance& tolerance, Place place) {
    submit_gap(what, "relative error of the worst entry",
               widest_gap(got, expected, magnitude_or_one), got, expected, tolerance, place);
}

void expect_within(std::string_view what, const Numbers& got, const Numbers& expected,
                   const Tolerance& tolerance, Place place) {
    submit_gap(what, "absolute error", absolute_gap(got, expected), got, expected, tolerance,
               place);
}

void expect_zero(std::string_view what, const Numbers& got, double scale,
                 const Tolerance& tolerance, Place place) {
    const Numbers zeros = arma::mat(arma::size(got.values()), arma::fill::zeros);
    const double unit = std::isfinite(scale) ? std::abs(scale) : arma::datum::nan;
    submit_gap(what, fmt::format("size relative to {:.3g}", scale), absolute_gap(got, zeros, unit),
               got, zeros, tolerance, place);
}

void expect_parallel(std::string_view what, const Numbers& got, const Numbers& expected,
                     const Tolerance& tolerance, Place place) {
    expect_same_span(what, got, expected, tolerance, place);
}

void expect_same_span(std::string_view what, const Numbers& got, const Numbers& expected,
                      const Tolerance& tolerance, Place place) {
    submit_gap(what, "sine of the angle", sine_between(got, expected), got, expected, tolerance,
               place);
}

void expect_equal(std::string_view what, const Numbers& got, const Numbers& expected, Place place) {
    expect_within(what, got, expected, {0, "exact"}, place);
}

void expect_equal(std::string_view what, std::string_view got, std::string_view expected,
                  Place place) {
    // Long texts are shown from just before they part.
    constexpr std::ptrdiff_t lead = 100;
    const auto agreeing = std::ranges::mismatch(got, expected).in1 - got.begin();
    const auto from =
        static_cast<std::size_t>(got == expected ? 0 : std::max(agreeing, lead) - lead);
    submit_truth(what, got == expected, in_quotes(got.substr(from)),
                 in_quotes(expected.substr(from)), place);
}

void expect_equal(std::string_view what, const std::vector<std::string>& got,
                  const std::vector<std::string>& expected, Place place) {
    submit_truth(what, got == expected, in_quotes(fmt::to_string(fmt::join(got, " | "))),
                 in_quotes(fmt::to_string(fmt::join(expected, " | "))), place);
}

void expect_below(std::string_view what, const Numbers& got, double bound, Place place) {
    submit_bound(what, got, "below", bound, std::less(), place);
}

void expect_above(std::string_view what, const Numbers& got, double bound, Place place) {
    submit_bound(what, got, "above", bound, std::greater(), place);
}

void expect_at_most(std::string_view what, const Numbers& got, double bound, Place place) {
    submit_bound(what, got, "at most", bound, std::less_equal(), place);
}

void expect_at_least(std::string_view what, const Numbers& got, double bound, Place place) {
    submit_bound(what, got, "at least", bound, std::greater_equal(), place);
}

void expect_true(std::string_view what, bool truth, Place place) {
    submit_truth(what, truth, fmt::to_string(truth), "true", place);
}

void expect_contains(std::string_view what, std::string_view text, std::string_view part,
                     Place place) {
    submit_truth(what, text.contains(part), in_quotes(text), "text with " + in_quotes(part), place);
}

void expect_lacks(std::string_view what, std::string_view text, std::string_view part,
                  Place place) {
    const std::size_t found = text.find(part);
    const bool lacks = found == std::string_view::npos;
    submit_truth(what, lacks, in_quotes(text.substr(lacks ? 0 : found)),
                 "text without " + in_quotes(part), place);
}

void expect_refusal(std::string_view what, const std::function<void()>& attempt,
                    const std::vector<std::string>& words, Place place) {
    const std::string expected = fmt::format("an InputError that says {}", words);
    try {
        attempt();
        submit_truth(what, false, "no refusal", expected, place);
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        const bool says_all = std::ranges::all_of(
            words, [&](const std::string& word) { return message.contains(word); });
        submit_truth(what, says_all, in_quotes(message), expected, place);
    }
}

} // namespace melon::verify
