#pragma once

#include <melon/table/reading/table.hpp>

#include <span>

namespace melon::table {

/// Refuses the missing values of these columns, or leaves out their rows and says so. The features'
/// gaps stay if they are to be filled. Rows of weight zero go too.
void settle_gaps(Table& table, std::span<Column* const> columns, const DataRequest& request,
                 Dataset& data);

} // namespace melon::table
