#pragma once

#include <melon/table/reading/table.hpp>

#include <vector>

// The third stage: each column gets one role. Every guess about what a column is stands here.

namespace melon::table {

/// The last column that is no identifier, date or name, of those that are not `taken`.
std::optional<std::size_t> default_target(const Document& document, const std::vector<bool>& taken);

/// Sets the role of each of the table's columns, and returns the features that the model uses.
std::vector<Column*> decide_roles(Table& table, Dataset& data);

/// A role for each column of the file.
std::vector<ColumnRole> list_roles(Table& table, const Selection& selection,
                                   const std::vector<Attribute>& attributes);

/// Whether a text column has about as many different texts as rows.
bool hardly_repeats(const Column& column);

} // namespace melon::table
