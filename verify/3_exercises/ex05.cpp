#include <melon/exercises/ex05_lda_on_melons.hpp>
#include <melon/harness/harness.hpp>
#include <melon/harness/melons.hpp>
#include <melon/table/load.hpp>

namespace melon::verify {
namespace {

CHECK(known, "3.32 3.39", "Exercise 3.5: the melons' direction, threshold and mistakes") {
    const FisherMelons known;
    const auto found = exercises::discriminate_melons(load({.source = "watermelon-3.0a"}));
    expect_near("w", found.w, known.w, tolerance::conditioned(10));
    expect_near("J", found.J, known.J, tolerance::conditioned(10));
    // Worked independently with NumPy, and with scikit-learn at equal priors.
    expect_near("threshold", found.threshold, -0.238294238, tolerance::quoted(9));
    expect_equal("missed", found.missed, {6, 7, 8, 14, 15});
    expect_equal("missed when left out", found.missed_when_left_out, {5, 6, 7, 8, 10, 14, 15});
}

} // namespace
} // namespace melon::verify
