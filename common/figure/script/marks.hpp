#pragma once

#include <melon/figure/script/pen.hpp>

#include <string>

namespace melon::drawing {

/// A plot's words, its blocks of data, and the command that draws them.
std::string plot_commands(const Plot& plot, const Frame& frame, const Type& type, const Pen& pen);

} // namespace melon::drawing
