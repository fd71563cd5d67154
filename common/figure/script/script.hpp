#pragma once

#include <melon/figure/layout/layout.hpp>

#include <string>

namespace melon::drawing {

/// The gnuplot script that draws the scene to standard output, with its data inside.
std::string script_of(const Scene& scene, const Layout& layout, const Rendering& rendering);

} // namespace melon::drawing
