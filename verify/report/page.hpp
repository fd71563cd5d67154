#pragma once

#include "evidence.hpp"

#include <string>

namespace melon::verify {

/// index.html: the failures, and counts that lead to the book, which shows the checks themselves.
/// Equation (3.30) has the anchor #eq-3.30.
std::string page_of(const Evidence& evidence);

} // namespace melon::verify
