// What separation leaves finite is held against the reference's fit to the rows that overlap.

#include <melon/harness/harness.hpp>
#include <melon/logistic_regression/fit.hpp>

namespace melon::verify {
namespace {

using namespace logistic_regression;

/// Two numbers, and the text columns soil and crop with the levels a to e. The first 120 rows
/// overlap, and have only the levels in `common`.
struct Fields {
    static constexpr arma::uword overlapping = 120;
    arma::mat raw;
    arma::vec y;

    explicit Fields(std::uint64_t seed, const arma::vec& common = {0, 1, 2}) {
        const Sample sample = planted_logistic(overlapping, 2, seed);
        raw = arma::resize(sample.X, overlapping, 4);
        y = sample.y;
        for (arma::uword i = 0; i < overlapping; ++i) {
            raw(i, 2) = common(i % 3);
            raw(i, 3) = static_cast<double>(i / 3 % 3);
        }
    }

    void add(double soil, double crop, double label) {
        raw = arma::join_cols(raw, arma::rowvec{0.5, -1, soil, crop});
        y = arma::join_cols(y, arma::vec{label});
    }

    Design design() const {
        const auto levels = [&](arma::uword column) {
            std::vector<std::string> names{"a", "b", "c", "d", "e"};
            names.resize(static_cast<std::size_t>(raw.col(column).max()) + 1);
            return names;
        };
        return {raw, {{"x1", 0}, {"x2", 1}, {"soil", 2, levels(2)}, {"crop", 3, levels(3)}}};
    }
};

/// `basis` lists independent features of the overlapping rows.
void expect_finite_part(const Fit& found, const Design& design, const arma::vec& y,
                        const arma::uvec& basis, const arma::uvec& arbitrary) {
    const arma::uword m = Fields::overlapping;
    const arma::mat X = design.with_features(basis).matrix().head_rows(m);
    const auto exact = reference::logistic(X, y.head(m));
    expect_true("quasi", found.separation == Separation::quasi && !found.converged);
    expect_equal("separated rows", found.separated, arma::regspace<arma::uvec>(m, y.n_elem - 1));
    expect_equal("arbitrary", found.arbitrary, arbitrary);
    const arma::vec errors = found.standard_errors.value_or(0 * found.beta());
    expect_equal("without standard errors", arma::find_nonfinite(errors), arbitrary);
    const arma::uvec fitted = arma::join_cols(basis, arma::uvec{design.n_features()});
    const arma::uvec finite = arma::find_finite(errors(fitted));
    expect_near("finite weights", found.beta().elem(fitted(finite)), exact.coefficients(finite),
                tolerance::promised(10));
    expect_each_near("their standard errors", errors(fitted(finite)), exact.standard_errors(finite),
                     tolerance::promised(7));
    const arma::vec scores = found.scores(design);
    expect_near("scores", scores.head(m), with_ones(X) * exact.coefficients,
                tolerance::promised(10));
    expect_above("margins", (scores % (2 * y - 1)).eval().tail_rows(y.n_elem - m), 15);
}

/// Each as attribute, level (or −1), class, rows and round.
arma::mat tabulated_causes(const Fit& found) {
    arma::mat table(0, 5);
    for (const auto& [attribute, level, label, rows, round] : found.causes) {
        table = arma::join_cols(table, arma::rowvec{static_cast<double>(attribute),
                                                    level ? static_cast<double>(*level) : -1,
                                                    static_cast<double>(label), rows,
                                                    static_cast<double>(round)});
    }
    return table;
}

CHECK(agreement, "3.28",
      "Levels of one class, found in any round, leave the other weights finite") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Context with(fmt::format("seed {}", seed));
        Fields table(seed);
        table.add(3, 0, 1);
        table.add(4, 3, 0);
        table.add(4, 1, 0);
        table.add(1, 3, 1); // crop=d has both classes until soil=e is set aside
        const Fit found = fit(table.design(), table.y);
        expect_finite_part(found, table.design(), table.y, {0, 1, 2, 3, 6, 7}, {4, 5, 8});
        expect_equal("causes", tabulated_causes(found),
                     arma::mat{{2, 3, 1, 1, 0}, {2, 4, 0, 2, 0}, {3, 3, 1, 1, 1}});
        expect_true("and no other", !found.by_combination);
    }
}

CHECK(agreement, "3.28",
      "A first level of one class makes its column and the intercept arbitrary") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Context with(fmt::format("seed {}", seed));
        Fields table(seed, {1, 2, 3});
        table.add(0, 1, static_cast<double>(seed % 2));
        expect_finite_part(fit(table.design(), table.y), table.design(), table.y,
                           {0, 1, 3, 4, 5, 6}, {2, 3, 4, 7});
    }
}

CHECK(agreement, "3.28", "A column of 0 and 1, or a combination, leaves the other weights finite") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Context with(fmt::format("seed {}", seed));
        Fields table(seed);
        table.add(3, 0, 1);
        table.add(1, 1, 0);
        arma::vec flag(table.y.n_elem);
        flag.back() = 1;
        const Design flagged = table.design().with_column(flag, "flag");
        const Fit found = fit(flagged, table.y);
        expect_finite_part(found, flagged, table.y, {0, 1, 2, 3, 5, 6}, {4, 7});
        expect_equal("causes", tabulated_causes(found),
                     arma::mat{{2, 3, 1, 1, 0}, {4, -1, 0, 1, 0}});
        expect_true("and no other", !found.by_combination);

        const Design mixed = table.design().with_column(table.raw.col(0) + flag, "nearly x1");
        const Fit both = fit(mixed, table.y);
        expect_finite_part(both, mixed, table.y, {0, 1, 2, 3, 5, 6}, {0, 4, 7});
        expect_true("a level, and a combination", both.causes.size() == 1 && both.by_combination);
    }
}

CHECK(invariant, "3.28", "Levels of one class go with row weights and with dependent columns") {
    Fields table(default_seed);
    table.add(3, 0, 0);
    table.add(3, 0, 1);
    arma::vec counts(table.y.n_elem, arma::fill::value(4));
    counts(Fields::overlapping) = 0;
    const Fit weighted = fit(table.design(), table.y, {.row_weights = counts});
    const arma::uvec kept = arma::find(counts);
    const Design design = table.design().with_rows(kept);
    const Fit plain = fit(design, table.y(kept));
    expect_equal("the row", weighted.separated, arma::uvec{Fields::overlapping + 1});
    expect_equal("its weight", tabulated_causes(weighted), arma::rowvec{2, 3, 1, 4, 0});
    expect_near("standard errors", 2 * weighted.standard_errors.value_or(counts).head(4),
                plain.standard_errors.value_or(counts).head(4), tolerance::promised(7));

    const Fit twice = fit(design.with_column(design.column(0), "copy"), table.y(kept));
    expect_equal("entangled", twice.entangled, {0, 7});
    expect_equal("arbitrary", twice.arbitrary, {0, 4, 7});
    expect_near("shared evenly", {twice.weights(0), twice.weights(7)},
                {plain.weights(0) / 2, plain.weights(0) / 2}, tolerance::promised(10));
    expect_true("no standard errors", !twice.standard_errors);
}

CHECK(program, "", "The warning names the cause of separation, and its advice works") {
    const Fields table(default_seed);
    std::string csv = "x,soil,refund,status,y\n0.5,peat,0,open,0\n";
    for (arma::uword i = 0; i < Fields::overlapping; ++i) {
        csv += fmt::format("{},{},{},{},{}\n", table.raw(i, 0), i % 2 == 0 ? "clay" : "sand",
                           table.y(i) * (9 + table.raw(i, 1)), table.y(i) > 0 ? "shut" : "open",
                           table.y(i));
    }
    const Scratch scratch;
    scratch.write("t.csv", csv);
    const std::string program = "melon-3.3-logistic-regression --data t.csv ";
    const Json leak = scratch.json(program);
    for (const std::string column : {"refund", "status"}) {
        expect_contains("leak", leak["warnings"].dump(),
                        column + " alone tells the class of every");
    }
    expect_equal("no level", leak["separation_cause"]["levels"].size(), 0);

    const std::string rest = program + "--ignore refund,status";
    const Json level = scratch.json(rest + " --cv 5");
    expect_equal(
        "cause", level["separation_cause"].dump(),
        Json(R"({"arbitrary": ["soil=peat"], "columns": [], "combination": false, "rows": 1,
                          "levels": [{"column": "soil", "level": "peat", "class": "0", "rows": 1,
                                      "round": 0}]})")
            .dump());
    expect_contains("warning", level["warnings"].dump(), "standard errors are right");
    expect_contains("a method cut short", scratch.json(rest + " --max-iter 2")["warnings"].dump(),
                    "only those of the last step");
    expect_contains("table", scratch.run(rest).out, "  arbitrary\n");
    expect_contains("figure", scratch.read("figures/3.3-weights.svg"), "left out as arbitrary");
    for (const std::string advice : {" --ridge 1", ",soil"}) {
        const Json cured = scratch.json(rest + advice);
        expect_true(advice, cured["warnings"].size() == 0 && cured["separation_cause"].is_null());
    }
}

} // namespace
} // namespace melon::verify
