#pragma once

#include <melon/table/table.hpp>

#include <span>

namespace melon::table {

/// A dataset with no rows yet: its source, and what was noticed about the layout.
Dataset begin_dataset(const Source& source, const Layout& layout);

/// Settles which rows there are, and checks the values of `features` and (unless it is null) `target`.
void settle_rows(Table& table, std::span<Column* const> features, const Column* target,
                 bool drop_missing, Dataset& data);

/// Once the rows and the classes are settled.
void record_recipe(Table& table, std::span<Column* const> features, Dataset& data);

} // namespace melon::table
