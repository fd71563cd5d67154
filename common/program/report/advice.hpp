#pragma once

#include <string>

namespace melon {

/// The library's advice names a setting as its structs do, between backticks. This puts the
/// programs' option in its place: `fill_missing` becomes --fill-missing.
std::string with_options(std::string message);

} // namespace melon
