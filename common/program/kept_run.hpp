#pragma once

#include <melon/program/output.hpp>
#include <melon/program/section.hpp>
#include <melon/program/table_options.hpp>

#include <string>
#include <vector>

namespace melon {

/// The whole run under --model. `given` are the options about a table that the reader gave.
void run_kept_model(const About& about, const TableOptions& options, const OutputOptions& output,
                    const std::vector<std::string>& given);

} // namespace melon
