#pragma once

#include <melon/figure/scene/scene.hpp>

#include <string>
#include <string_view>

namespace melon::drawing {

/// After this many series, colour and marker repeat together.
inline constexpr int distinct_looks = 110;

/// More cells than this become one image, without words.
inline constexpr arma::uword most_drawn_cells = 1600;

inline constexpr unsigned ink_colour = 0x1c1c1c;
inline constexpr unsigned muted_colour = 0x595959;
inline constexpr unsigned grid_colour = 0xe8e8e8;
inline constexpr unsigned white = 0xffffff;

/// How a trace is drawn. Sizes are pixels at the usual size of type, and colours 0xTTRRGGBB,
/// with T the transparency.
struct Look {
    unsigned colour;
    unsigned fill;
    double line_width;
    std::string_view dashes; ///< lengths in line widths; empty for a solid line
    int marker;              ///< gnuplot's point type
    double radius;
    double marker_line;
    char character;    ///< the marker in a terminal
    int terminal_line; ///< gnuplot's line type there
};

/// `crowd` is the number of points in the panel: many are drawn smaller and translucent.
Look look_of(const Trace& trace, arma::uword crowd);

/// The characters that gnuplot draws the trace with in a terminal.
std::string terminal_sample(const Trace& trace);

/// A colour scale from light to dark, or from orange through white to blue if it has both signs.
struct Shading {
    explicit Shading(Interval values);

    Interval range;
    std::string_view palette;

    bool is_dark(double value) const;
};

} // namespace melon::drawing
