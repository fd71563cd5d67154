#pragma once

#include <melon/figure/layout/frame.hpp>

#include <vector>

namespace melon::drawing {

/// gnuplot guesses the widths of words badly, and differently for each format. So every part of a
/// figure gets its place here, and legends get theirs outside the frames.
struct Layout {
    double width = 0;
    double height = 0;
    Type type = {};
    std::vector<Lettering> headings = {};
    std::vector<Frame> frames = {};
};

/// Type that leaves the plots no room is made smaller.
Layout layout_of(const Scene& scene, const Rendering& rendering);

} // namespace melon::drawing
