#pragma once

#include <melon/program/section.hpp>

namespace melon {

/// The report's first step: the table's size, its classes, and the role of each column.
void describe_table(Report& report, const Dataset& data, Task task);

/// Prints the notes on a table, and passes on its warnings.
void pass_on_remarks(Report& report, const Dataset& data);

} // namespace melon
