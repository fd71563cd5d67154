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
    double reading_top = 0;
};

/// Type that leaves the plots no room is made smaller.
Layout layout_of(const Scene& scene, const Rendering& rendering);

/// A slider's value and its outcome. Each keeps to one line, so that all frames fit one layout.
std::vector<Lettering> lettering_of(const Reading& reading, const Layout& layout);

} // namespace melon::drawing
