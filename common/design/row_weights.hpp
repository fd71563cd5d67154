#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

#include <string>

// Rows that count more or less than once. Throughout, `weights` has an entry for each row, or is empty
// if every row counts once, as Design::row_weights() is.

namespace melon {

/// Multiplies each row by its weight. The matrix holds just `rows`, such as those of a block.
void weigh(arma::mat& terms, const arma::vec& weights, arma::span rows = arma::span::all);
/// Likewise by the weight's root, so that a product of two columns counts each row as it should.
void weigh_by_roots(arma::mat& X, const arma::vec& weights, arma::span rows = arma::span::all);
/// All of X, so multiplied: a matrix with the design's Gram matrix.
arma::mat root_weighted(const Design& design);

double weighted_sum(const arma::vec& values, const arma::vec& weights);
double weighted_mean(const arma::vec& values, const arma::vec& weights);
/// Over the total weight, or without weights over m - 1: for a scale, where either will do.
double rough_deviation(const arma::vec& values, const arma::vec& weights);
/// How many rows each label below `count` stands for.
arma::vec label_totals(const arma::uvec& labels, arma::uword count, const arma::vec& weights);

/// With ones written out, if there are none.
arma::vec weight_of_each(const Design& design);
double least_weight(const Design& design);

/// Whether these counts of rows are integers, as they are unless some weight is a fraction.
bool are_whole(const arma::mat& counts);
/// "20190", or grouped "20,190"; a fraction to six digits.
std::string count_text(double count, bool grouped = false);

} // namespace melon
