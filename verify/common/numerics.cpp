// Each fast path of common/design and common/linalg against its slow definition.

#include <melon/design/blocks.hpp>
#include <melon/design/elementwise.hpp>
#include <melon/harness/harness.hpp>
#include <melon/linalg/gram.hpp>

#include <cmath>

namespace melon::verify {
namespace {

/// Empty, tiny, just over a block, and several lanes of many blocks.
std::vector<arma::mat> tables_of_every_shape() {
    std::vector<arma::mat> tables;
    for (const auto& [m, d] : std::vector<std::pair<arma::uword, arma::uword>>{
             {0, 2}, {1, 1}, {2, 0}, {3, 3}, {1017, 1}, {300, 40}, {17'001, 3}}) {
        tables.push_back(correlated_rows(m, d));
    }
    return tables;
}

std::string shape_of(const arma::mat& X) {
    return fmt::format("{} × {}", X.n_rows, X.n_cols);
}

CHECK(agreement, "", "The blocks visit every row once, and their product is the matrix's") {
    for (const arma::mat& X : tables_of_every_shape()) {
        const Context on(shape_of(X));
        arma::mat seen(arma::size(X));
        arma::vec visits(X.n_rows);
        for_each_block(X, [&](const Block& block) {
            seen.rows(block.rows) += block.X;
            visits(block.rows) += 1;
        });
        expect_equal("values", seen, X);
        expect_equal("visits", visits, arma::ones(X.n_rows));
        const arma::mat W = Random().normal(X.n_cols, 2);
        expect_near("product", product(X, W), X * W, tolerance::rounding(X.n_cols));
    }
}

CHECK(agreement, "", "The blocked Gram and scatter matrices are their definitions") {
    for (const arma::mat& X : tables_of_every_shape()) {
        const Context on(shape_of(X));
        const Tolerance allowed = tolerance::rounding(X.n_rows);
        const arma::vec weights = Random().uniform(X.n_rows, 1);
        const Design weighted = Design(X).weighted(weights);
        expect_near("XᵀX", gram(X), X.t() * X, allowed);
        expect_near("XᵀWX", gram(weighted), X.t() * (X.each_col() % weights), allowed);

        const Scatter found = scatter(weighted);
        const double weight = arma::accu(weights);
        const arma::vec mean = X.t() * weights / (X.n_rows == 0 ? 1 : weight);
        const arma::mat D = X.each_row() - mean.t();
        expect_near("weight", found.weight, weight, allowed);
        expect_within("mean", found.mean, mean, allowed);
        expect_zero("scatter", found.matrix - D.t() * (D.each_col() % weights), weight, allowed);
    }
}

CHECK(known, "", "A large offset costs the scatter no digits, and a constant column has none") {
    // The whole numbers 1 to m have variance (m² − 1)/12.
    constexpr double m = 9001;
    const arma::mat X = arma::join_rows(1e14 + arma::regspace(1, m), 0.1 * arma::ones(9001));
    const Tolerance allowed = tolerance::rounding();
    const Scatter found = scatter(X);
    const Spread columns = spread(X);
    expect_each_near("mean", found.mean, {1e14 + ((m + 1) / 2), 0.1}, allowed);
    expect_near("scatter", found.matrix(0, 0), m * (m * m - 1) / 12, allowed);
    expect_equal("scatter of the constant", found.matrix.col(1), {0, 0});
    expect_each_near("mean by spread()", columns.mean, found.mean, allowed);
    expect_near("deviation", columns.sd(0), std::sqrt((m * m - 1) / 12), allowed);
    expect_equal("deviation of the constant", columns.sd(1), 0);
}

CHECK(agreement, "",
      "The scatter stays accurate when nearly all the weight is far from the median") {
    arma::vec x = correlated_rows(200, 1);
    arma::vec weights(200, arma::fill::value(1e-30));
    x.tail(2) = arma::vec{1e8 - 1, 1e8 + 1};
    weights.tail(2).ones();
    const double light_rows = 1e-30 * arma::accu(arma::square(x.head(198) - 1e8));
    const Design weighted = Design(x).weighted(weights);
    expect_near("scatter", scatter(weighted).matrix, 2 + light_rows, tolerance::rounding());
    expect_near("deviation", spread(weighted).sd, std::sqrt(1 + (light_rows / 2)),
                tolerance::rounding());
}

CHECK(invariant, "", "Sums over the rows have the same bits on any number of threads") {
    const arma::mat X = correlated_rows(40'000, 6);
    const Design weighted = Design(X).weighted(Random().uniform(X.n_rows, 1));
    const auto sums_on = [&](unsigned threads) {
        arma::mat sums;
        with_threads(threads, [&] {
            sums = arma::join_rows(gram(weighted), scatter(weighted).matrix, spread(X).sd);
        });
        return sums;
    };
    expect_above("lanes to share", lanes(X).size(), 4);
    for (const unsigned threads : {2U, 3U, 7U}) {
        expect_equal("sums", sums_on(threads), sums_on(1));
    }
}

CHECK(agreement, "", "The vectorised exp and log1p match the C library's, to their extremes") {
    const double inf = arma::datum::inf;
    // Odd lengths leave a remainder after the last full vector.
    const arma::vec z =
        arma::join_cols(arma::linspace(-700, 700, 1001), arma::vec{-inf, -800, inf, 800});
    const arma::vec x =
        arma::join_cols(arma::logspace(-300, 300, 1001), arma::vec{0, -0.5, -1, inf});
    expect_each_near("exp", vector_exp(z), arma::exp(z), tolerance::rounding());
    expect_each_near("log1p", vector_log1p(x), arma::log1p(x), tolerance::rounding());
    expect_equal("of nothing", vector_exp({}), arma::mat());
}

} // namespace
} // namespace melon::verify
