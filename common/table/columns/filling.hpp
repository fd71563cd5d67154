#pragma once

#include <melon/table/dataset.hpp>
#include <melon/table/reading/recipe.hpp>

#include <functional>

namespace melon::table {

/// The fill of each attribute, worked out when it is asked for.
using Fills = std::function<Fill(arma::uword attribute)>;

/// The mean or the commonest level of these rows, which have NaN in their gaps.
Fills fills_of(const Design& training);
Fills fills_of(const Dataset& training);

/// The level or the grade that this value stands for.
const std::string& word_at(const Attribute& attribute, double value);

/// `design`, with the values of `unfilled`, the same rows with NaN in their gaps. A gap takes its
/// fill, and so does a level that training lacks.
Design filled(Design design, const Design& unfilled, const Fills& fills);

/// Fills the gaps of a dataset just read, and says with what.
void fill_gaps(Dataset& data, const Fills& fills);

} // namespace melon::table
