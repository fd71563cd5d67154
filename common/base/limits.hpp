#pragma once

#include <cstddef>
#include <string_view>

namespace melon::limits {

inline constexpr std::size_t features = 10'000;
inline constexpr std::size_t classes = 1'000;
inline constexpr std::size_t code_columns = 10'000;
inline constexpr std::size_t repeated_rows = 10'000'000;
inline constexpr std::size_t workbook_bytes = 1'000'000'000; ///< once unpacked
inline constexpr unsigned degree = 30;

/// A feature's largest magnitude lies between these (or is zero), so sums of squares stay in range.
inline constexpr double largest_magnitude = 1e100;
inline constexpr double smallest_magnitude = 1e-100;

/// How far two values of one row may lie from their columns' medians, in units of their usual spread. Beyond
/// it, their product leaves the other rows no digit.
inline constexpr double wild_distance = 1e8;

/// Throws InputError unless this process can still allocate `doubles` numbers. Call it before work
/// whose size the input decides. `purpose` completes "not enough memory for ...".
void require_memory(double doubles, std::string_view purpose);

} // namespace melon::limits
