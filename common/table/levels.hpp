#pragma once

#include <melon/table/table.hpp>

#include <string>
#include <vector>

namespace melon::table {

/// How many rows have each code of a text column.
std::vector<std::size_t> level_counts(const Column& column);

/// How many levels some row has.
std::size_t count_levels(const Column& column);

/// The levels that some row has, in code-point order.
std::vector<std::string> present_levels(const Column& column);

/// Makes a text column's values indices into `levels`, which `what` describes for the refusal of a
/// level that is not among them. `source` may name a built-in set, whose translations then match.
void recode(const Table& table, Column& column, const std::vector<std::string>& levels,
            std::string_view what, std::string_view source);

/// Spreads the levels of --ordinal evenly from 0 to 1.
void apply_order(const Table& table, Column& column, std::string_view source);

/// Warns of levels that were probably meant to be one, such as "low", "Low" and "low.".
void warn_of_lookalikes(const Table& table, const Column& column,
                        const std::vector<std::string>& levels, Dataset& data);

/// Warns of levels like "12 kg", which were probably meant as numbers.
void warn_of_quantities(const Table& table, const Column& column,
                        const std::vector<std::string>& levels, Dataset& data);

} // namespace melon::table
