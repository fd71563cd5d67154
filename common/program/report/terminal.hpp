#pragma once

#include <melon/program/report/blocks.hpp>

#include <string>
#include <vector>

namespace melon {

inline constexpr std::size_t terminal_width = 100;

/// The blocks, wrapped to the terminal's width and safe to print whatever a table's words hold.
std::string for_terminal(const std::vector<block::Any>& blocks);

} // namespace melon
