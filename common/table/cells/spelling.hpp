#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace melon::table {

/// What all spellings of one level share. Letter case, width, spaces and a last full stop make no
/// difference, and 1.0 is 1. But b is not B, and AA is not Aa.
std::string spelling_key(std::string_view level);

/// Where `typed` stands among `names`: as it is, or else in another spelling, or as a built-in
/// set's translation. None unless one name fits.
std::optional<std::size_t> match(const std::vector<std::string>& names, std::string_view typed,
                                 std::string_view source);

/// Likewise, or else by its number from 1.
std::optional<std::size_t> find_name_or_number(const std::vector<std::string>& names,
                                               std::string_view typed, std::string_view source);

} // namespace melon::table
