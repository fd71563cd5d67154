#pragma once

#include <melon/table/reading/table.hpp>

#include <string>
#include <vector>

namespace melon::table {

/// How many rows have each code of a text column.
std::vector<std::size_t> level_counts(const Column& column);

/// The levels that some row has, each in its commonest spelling, or as a number in its shortest.
/// They are sorted, as numbers if all are numbers.
std::vector<std::string> find_levels(const Column& column);

/// For each code of a text column, its place among `levels`, or NaN. `source` may name a built-in
/// set, whose translations then match.
std::vector<double> places_among(const Column& column, const std::vector<std::string>& levels,
                                 std::string_view source);

/// What to do about a level that is not among the known ones.
struct Unknown {
    std::string_view known;  ///< "the levels that training saw"
    std::string_view remedy; ///< empty if it becomes a gap
    std::string_view source = {};
};

/// Makes a text column's values indices into `levels`, and notes the spellings that it joins.
void recode(const Table& table, Column& column, const std::vector<std::string>& levels,
            const Unknown& unknown, Dataset& data);

/// Spreads the levels of `ordinals` evenly from 0 to 1. Others are refused, or become gaps.
void apply_order(const Table& table, Column& column, std::string_view source, bool refuses_others,
                 Dataset& data);

/// Warns of levels that only letter case keeps apart, such as "m" and "M".
void warn_of_case(const Table& table, const Column& column, const std::vector<std::string>& levels,
                  Dataset& data);

/// Three texts like "12 kg", which were probably meant as numbers; or none.
std::vector<std::string> quantities_among(const Column& column);
void warn_of_quantities(const Table& table, const Column& column, Dataset& data);

} // namespace melon::table
