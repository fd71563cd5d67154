#include <melon/design/typical.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/harness/harness.hpp>
#include <melon/linalg/dependences.hpp>

namespace melon::verify {
namespace {

CHECK(known, "", "Typical values, sizes and rows ignore an outlier") {
    const arma::mat X{{1, 0}, {2, 0}, {3, -4}, {5, 2}, {1e9, 8}};
    expect_equal("values", typical_values(X), {3, 0});
    expect_equal("sizes", typical_sizes(X), {3, 4});
    expect_equal("row", typical_row(X), {2, 0});
    expect_equal("tame rows", rows_within(X, 10), {0, 1, 2, 3});
}

CHECK(known, "",
      "A code is wild even where it fills most rows, and they still differ in the rest") {
    arma::mat X = Random().normal(30, 3);
    X.col(2).head(10) = X.col(0).head(10) + X.col(1).head(10);
    X.submat(10, 0, 29, 1).fill(1e20);
    expect_equal("wild pairs", rows_with_wild_pair(X, 1e10), arma::regspace<arma::uvec>(10, 29));
    expect_equal("rank", find_dependences(X).factor.rank(), 3);
    X.submat(10, 0, 29, 1).fill(500);
    expect_equal("wild pairs of an ordinary value", rows_with_wild_pair(X, 1e10).n_elem, 0);
}

CHECK(known, "", "A row of a huge code hides no dependence, and makes none") {
    const arma::mat parts = arma::join_cols(correlated_rows(20, 2), arma::rowvec{1e20, 1e20});
    const arma::mat X = arma::join_rows(parts, arma::sum(parts, 1));
    expect_equal("wild pairs", rows_with_wild_pair(X, 1e10), 20);
    expect_equal("the tame rows stay", tamed(X, 1e10).head_rows(20), X.head_rows(20));
    expect_equal("rank with the total", find_dependences(X).factor.rank(), 2);
    arma::mat coded = X;
    coded(20, 2) = 1e20;
    expect_equal("rank with the code in the total too", find_dependences(coded).factor.rank(), 3);
}

} // namespace
} // namespace melon::verify
