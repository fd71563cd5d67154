#pragma once

#include <melon/base/text.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace melon::table {

/// Text from a table or an option, made short and safe to stand in a message.
std::string cited(std::string_view text);
std::string cited(const std::vector<std::string>& names);

/// "line 12 of wine.csv", and "line 12 of wine.csv, column "ash"".
std::string place(std::string_view source, std::size_t line);
std::string place(std::string_view source, std::size_t line, std::string_view column);

/// The list as it would be typed after an option: a,b or 'net mass,b'.
std::string option_value(const std::vector<std::string>& items);

/// "10,000".
std::string grouped(std::size_t number);

/// Throws InputError: "where: what".
[[noreturn]] void refuse(std::string_view where, std::string_view what);

} // namespace melon::table
