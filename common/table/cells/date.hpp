#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace melon::table {

/// A date as days since 1 January 1970. 01/02/03 can be read with the day, the month or the year
/// first, so there are three readings; one that is no date is NaN. A time alone is a part of a day.
using DateReadings = std::array<double, 3>;

/// None unless the text is a date or a time in one of the usual spellings.
std::optional<DateReadings> read_date(std::string_view text);

} // namespace melon::table
