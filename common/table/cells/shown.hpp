#pragma once

#include <melon/table/cells/cell.hpp>

namespace melon::table {

/// Reads a number as a spreadsheet shows it: grouped, in brackets, or with a currency or percent sign.
Cell read_shown(std::string_view text, char decimal_mark);

} // namespace melon::table
