#include <melon/design/design.hpp>
#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

/// A number, and a colour with three levels.
Design mixed_design(unsigned degree) {
    return {arma::mat{{2, 0}, {3, 2}, {-1, 1}},
            {{.name = "size", .column = 0},
             {.name = "colour", .column = 1, .levels = {"blue", "green", "red"}}},
            degree};
}

CHECK(known, "", "A design gives the powers of a number and an indicator per further level") {
    const Design design = mixed_design(2);
    expect_equal("names", design.names(), {"size", "size^2", "colour=green", "colour=red"});
    expect_equal("matrix", design.matrix(), {{2, 4, 0, 0}, {3, 9, 0, 1}, {-1, 1, 1, 0}});
    expect_equal("one column", design.column(1), {4, 9, 1});
    expect_equal("raw values", design.values(1, arma::span(1, 2)), {2, 1});
    expect_equal("another degree", design.with_degree(1).matrix(), mixed_design(1).matrix());
    expect_equal("other samples", design.with_values({{5, 2}}).matrix(), {5, 25, 0, 1});
    expect_equal("a bare matrix's names", Design(arma::mat(1, 2)).names(), {"x1", "x2"});
}

CHECK(agreement, "", "A design's views are the same operations on its matrix, in any order") {
    const Design design = mixed_design(2);
    const arma::mat X = design.matrix();
    const arma::uvec rows{2, 0, 2, 1};
    const arma::uvec columns{3, 0};
    const arma::vec centre{1, 2, 0.5, 0.25};
    const arma::vec scale{2, 4, 8, -1};
    const arma::vec y{7, 8, 9};
    const arma::mat Z = (X.each_row() - centre.t()) * arma::diagmat(scale);
    const Design standardised = design.centred(centre).scaled(scale);

    expect_equal("rows of rows", design.with_rows(rows).with_rows({3, 0}).matrix(),
                 X.rows(arma::uvec{1, 2}));
    expect_equal("centred and scaled", standardised.matrix(), Z);
    expect_equal("centred twice", design.centred(scale).centred(centre).scaled(scale).matrix(), Z);
    expect_equal("its scale", standardised.scale(), scale);
    expect_equal("plain again", standardised.plain().matrix(), X);
    expect_equal("features", standardised.with_features(columns).matrix(), Z.cols(columns));

    const Design extended = standardised.with_column(y, "y").with_constant().with_rows(rows);
    const arma::mat expected = with_ones(arma::join_rows(Z, y)).rows(rows);
    expect_equal("added columns", extended.matrix(), expected);
    expect_equal("compacted", extended.compacted().matrix(), expected);

    const arma::mat centres = arma::join_rows(centre, scale).t();
    const arma::uvec group{1, 0, 1};
    expect_equal("centred by group", design.centred(centres, group).with_rows(rows).matrix(),
                 arma::mat(X - centres.rows(group)).rows(rows));
}

} // namespace
} // namespace melon::verify
