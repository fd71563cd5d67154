#pragma once

#include <melon/table/formats/document.hpp>

namespace melon::table {

/// The sheet of an .xlsx workbook that the request names, or else the first that holds a table.
Document read_workbook(const Source& source, const DataRequest& request,
                       std::span<const std::string> expected);

} // namespace melon::table
