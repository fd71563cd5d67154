#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace melon {

/// The columns that UTF-8 text takes in a terminal: two for a Chinese character, none for an accent.
std::size_t display_width(std::string_view text);

/// The text with control characters and invalid bytes spelled out, so a terminal only shows it.
std::string printable(std::string_view text);

/// The text cut to `width` columns, ending in an ellipsis if anything was cut.
std::string shortened(std::string_view text, std::size_t width);

/// Lines of at most `width` columns, broken at spaces or between Chinese characters.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

bool is_ascii(std::string_view text);

/// With accents joined to their letters (Unicode's NFC), so that the same text has the same bytes.
std::string composed(std::string_view text);

/// For comparing names without regard to letter case.
std::string case_folded(std::string_view text);

/// For comparing them without regard to full-width forms, ligatures or invisible characters.
std::string look_of(std::string_view text);

/// "a", "a and b", "a, b and c"; past `most` names, "a, b and 7 more".
std::string listed(const std::vector<std::string>& names, std::size_t most = 8);

/// "1 row", "20,190 rows"
std::string counted(std::size_t count, std::string_view one, std::string_view many = {});

} // namespace melon
