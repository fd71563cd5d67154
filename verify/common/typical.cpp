#include <melon/base/input_error.hpp>
#include <melon/design/typical.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

bool is_refused(const Design& design) {
    try {
        require_no_wild_rows(design);
        return false;
    } catch (const InputError&) {
        return true;
    }
}

CHECK(known, "", "Typical values and sizes ignore an outlier") {
    const arma::mat X{{1, 0}, {2, 0}, {3, -4}, {5, 2}, {1e9, 8}};
    expect_equal("values", typical_values(X), {3, 0});
    expect_equal("sizes", typical_sizes(X), {3, 4});
}

CHECK(known, "", "A row is refused if two of its values lie beyond 1e8 typical distances") {
    // With the last row, each median is 0 and each typical distance 2.
    const arma::vec x{-3, -2, -1, 0, 1, 2};
    const auto with_row = [&](double a, double b) {
        return Design(arma::join_cols(arma::join_rows(x, x), arma::rowvec{a, b}));
    };
    expect_true("at the limit", !is_refused(with_row(2e8, 2e8)));
    expect_true("one value", !is_refused(with_row(1e30, 2e8)));
    expect_refusal("two values", [&] { require_no_wild_rows(with_row(2.1e8, 1e30)); },
                   {"2.1e+08 for x1", "1e+30 for x2", "limit"});
    expect_true("without the row", !is_refused(with_row(1e30, 1e30).with_rows({0, 1, 2, 3})));
    expect_true("without a column", !is_refused(with_row(1e30, 1e30).with_features({1})));
}

CHECK(known, "", "A code is wild however many rows it fills, and sparse columns are not") {
    for (const arma::uword coded : {1U, 700U, 995U}) {
        const Context in(fmt::format("{} of 1000 rows", coded));
        arma::mat X = Random().normal(1000, 3);
        X.submat(3, 0, arma::size(coded, 2)).fill(1e20);
        expect_true("a huge code", is_refused(X));
        expect_true("an ordinary value", !is_refused(X.replace(1e20, 500)));
    }
    arma::mat sparse(1000, 2);
    sparse.rows(1, 5) = 1e12 * Random().uniform(5, 2);
    expect_true("rare, large amounts", !is_refused(sparse));
}

CHECK(known, "", "Powers make a smaller code wild, but not a long tail or a single column") {
    arma::mat X = correlated_rows(500, 3);
    expect_true("skewed", !is_refused(Design(arma::exp(X)).with_degree(10)));
    X(7, 0) = -9999;
    expect_true("one column", !is_refused(Design(X).with_degree(10)));
    X(7, 1) = -9999;
    expect_true("two columns", !is_refused(X));
    expect_true("their cubes", is_refused(Design(X).with_degree(3)));
}

CHECK(known, "", "New values do not inherit the bounds of the old ones") {
    arma::mat X = Random().uniform(100, 2);
    const Design bounded(X,
                         {{.name = "a", .largest = 1}, {.name = "b", .column = 1, .largest = 1}});
    expect_equal("compacted", bounded.compacted().attributes()[1].largest, 1);
    X.row(1).fill(1e20);
    expect_true("other samples", is_refused(bounded.with_values(X)));
    expect_true("replaced",
                is_refused(bounded.with_replaced(0, X.col(0)).with_replaced(1, X.col(1))));
}

} // namespace
} // namespace melon::verify
