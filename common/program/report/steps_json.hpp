#pragma once

#include <melon/program/report/blocks.hpp>
#include <melon/program/report/value.hpp>

#include <vector>

namespace melon {

/// A list of the steps, each with its name, title and blocks.
Value steps_as_json(const std::vector<block::Any>& blocks);

} // namespace melon
