#pragma once

#include <melon/design/design.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace melon::table {

std::vector<std::string> attribute_names(const Design& design);

/// The column that the value of `option` means, by name or by number from 1.
std::size_t find_column(const std::vector<std::string>& names, std::string_view typed,
                        std::string_view source, std::string_view option);

std::size_t find_label(const std::vector<std::string>& classes, std::string_view typed,
                       std::string_view source, std::string_view option);

} // namespace melon::table
