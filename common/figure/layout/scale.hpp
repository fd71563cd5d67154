#pragma once

#include <melon/figure/scene/scene.hpp>

#include <array>
#include <vector>

namespace melon::drawing {

struct Tick {
    double at;
    Lines label;
};

/// An axis as drawn: `from` is at its left or bottom end.
struct Scale {
    double from = 0;
    double to = 1;
    bool log = false;
    std::vector<Tick> ticks = {};
    bool slanted = false; ///< the ticks' labels

    /// 0 at `from` and 1 at `to`.
    double share(double value) const;
    double value_at(double share) const;
    /// In the data's units, or in decades.
    double span() const;
};

/// Of x and y.
using Scales = std::array<Scale, 2>;

/// The type and the lines of words that stand among the data.
Type type_of_mark(const Trace& trace, const Type& type);
Lines lines_of_mark(const std::string& words, const Type& type);

/// The ranges that show all of a plot, its words included, in a frame of this many pixels.
Scales scales_of(const Plot& plot, const Type& type, std::array<double, 2> pixels);

/// The pixels that ticks have: along their axis, and away from it for their labels.
struct TickRoom {
    bool horizontal;
    double along;
    double across;
};

/// Round numbers, or the axis's own ticks, as many as leave their labels clear of each other.
void add_ticks(Scale& scale, const Dimension& dimension, Language language, const Type& type,
               TickRoom room);

} // namespace melon::drawing
