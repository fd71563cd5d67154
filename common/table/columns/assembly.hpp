#pragma once

#include <melon/table/reading/table.hpp>

#include <span>

// The steps that a training table and a table to predict have in common.

namespace melon::table {

/// A dataset with no rows yet: its source, and what was noticed about the layout.
Dataset begin_dataset(const Document& document);

/// Counts the days of dates, and refuses whatever else is no number in a column of numbers.
void settle_values(const Table& table, std::span<Column* const> columns);

/// Once the rows and the classes are settled. It also reads the identifier, if the request asks.
void record_recipe(Table& table, std::span<Column* const> features, const DataRequest& request,
                   std::optional<std::size_t> identifier, Dataset& data);

} // namespace melon::table
