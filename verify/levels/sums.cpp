#include "tables.hpp"

#include <melon/harness/harness.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/optimise/newton.hpp>

namespace melon::verify {
namespace {

CHECK(agreement, "",
      "Products with packed indicators are those with the matrix, however it is centred") {
    Random random;
    for (const TextTable& table : text_tables()) {
        const Design& plain = table.design;
        const arma::uword d = plain.n_features();
        expect_at_least("packed", Packed(plain).coded().n_elem, 16);
        const arma::mat W = random.normal(d, 3);
        const arma::mat R = random.normal(plain.n_rows(), 2);
        const Design scaled = plain.scaled(1 + random.uniform(d, 1));
        for (const Design& design : {plain, scaled.centred(random.uniform(d, 1)),
                                     scaled.centred(random.uniform(3, d), table.labels(3))}) {
            const arma::mat X = design.matrix();
            expect_near("X W", product(design, W), X * W, tolerance::rounding(d));
            expect_near("Xᵀ R", transposed_product(design, R), X.t() * R,
                        tolerance::rounding(X.n_rows));
            expect_near("XᵀX", gram(design), gram(Design(X).weighted(design.row_weights())),
                        tolerance::rounding(X.n_rows));
        }
    }
}

CHECK(known, "",
      "A value that is no level has no indicator, and a repeated indicator counts twice") {
    const Design design =
        text_table(50, {20}).design.with_values({{0, 0, 2.5}, {0, 0, -1}, {0, 0, 20}, {0, 0, 3}});
    const Design twice =
        design.with_features(arma::join_cols(arma::regspace<arma::uvec>(0, 20), arma::uvec{4}));
    expect_equal("sums", product(twice, arma::ones(22)), {0, 0, 0, 2});
}

CHECK(agreement, "", "The scatter of packed indicators is that of the matrix, in each class") {
    for (const TextTable& table : text_tables()) {
        const arma::uvec labels = table.labels(3);
        const arma::mat anchors(table.design.n_features(), 3);
        const GroupScatter got = group_scatter(table.design, labels, anchors, true);
        const GroupScatter expected = group_scatter(table.written_out(), labels, anchors, true);
        const Tolerance sums = tolerance::rounding(labels.n_elem);
        expect_near("means", got.anchors + got.shifts, expected.anchors + expected.shifts, sums);
        expect_near("S_w", got.matrix.dense(), expected.matrix.dense(), sums);
        expect_each_near("its diagonal", got.squares, expected.squares, sums);
        expect_each_near("deviations", spread(table.design).sd, spread(table.written_out()).sd,
                         sums);
    }
}

CHECK(agreement, "", "A root with eliminated levels does what a Cholesky factor does") {
    const TextTable table = text_table(500, {30, 6});
    const arma::uvec labels = table.labels(3);
    const arma::uword d = table.design.n_features();
    GroupScatter sums = group_scatter(table.design, labels, arma::mat(d, 3), true);
    const arma::vec scale = 1 / arma::sqrt(sums.squares);
    sums.matrix.scale(scale);
    expect_at_least("eliminated", sums.matrix.inner.n_elem, 26);
    const arma::mat G = sums.matrix.dense();
    const Root root = nudged_cholesky(sums.matrix);
    const arma::mat I = arma::eye(d, d);
    const arma::mat F = root.times(I);
    const Tolerance allowed = tolerance::conditioned(arma::cond(G));
    expect_near("FᵀF", F.t() * F, G, tolerance::rounding(d));
    expect_near("RᵀR", root.triangle().t() * root.triangle(), G, tolerance::rounding(d));
    expect_near("F⁻¹", root.back(F), I, allowed);
    expect_near("F⁻ᵀ", root.forward(F.t()), I, allowed);
    expect_near("scaled", root.scaled(scale).times(I), F * arma::diagmat(scale),
                tolerance::rounding(d));
    expect_each_near("the diagonal of G⁻¹", root.inverse().diag(), arma::diagvec(arma::inv(G)),
                     allowed);

    const Design residuals =
        table.design.centred((sums.anchors + sums.shifts).t(), labels).scaled(scale);
    const arma::mat X = residuals.matrix();
    expect_near("leverages", root.inverse().leverages(residuals),
                arma::sum((X * arma::inv(G)) % X, 1), allowed);
    const arma::vec estimates{root.norm(arma::ones(d)) / arma::norm(F),
                              root.inverse_norm(arma::ones(d)) / arma::norm(arma::inv(F))};
    expect_above("estimated norms", estimates, 0.5);
    expect_below("those, from above", estimates, 1 + allowed.value);
}

} // namespace
} // namespace melon::verify
