#pragma once

#include <melon/class_imbalance/resampling.hpp>
#include <melon/design/design.hpp>
#include <melon/design/random.hpp>

#include <armadillo>

namespace melon::class_imbalance {

/// These rows as the columns of a matrix, in coordinates in which their distances are measured:
/// numbers in standard deviations of the whole table, and two different levels √2 apart.
arma::mat comparable_points(const Design& design, const arma::uvec& rows);

/// New row i lies the share t(i) of the way from row from(i) of the table to row towards(i).
struct Segments {
    arma::uvec from;
    arma::uvec towards;
    arma::vec t;
};

/// A segment for each row that the rare class lacks, towards one of a rare row's k nearest rare
/// neighbours, or of as many as there are.
Segments smote_segments(const Design& design, const Sides& sides, arma::uword k, Random& random);

/// One attribute's value in each new row, from its values in the table.
arma::vec new_values(const arma::vec& attribute, const Segments& segments, bool in_words);

/// The table, and below it the new rows.
Design with_new_rows(const Design& design, const Segments& segments);

} // namespace melon::class_imbalance
