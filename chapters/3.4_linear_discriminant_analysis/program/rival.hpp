#pragma once

#include <melon/program/section.hpp>

namespace melon::lda {

/// Section 3.3's default fit, for --compare on two classes.
Rival logistic_rival();

} // namespace melon::lda
