#pragma once

#include <melon/figure/render.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace melon::drawing {

using Lines = std::vector<std::string>;

/// The text in one language, with everything that cannot be drawn spelled out. Line breaks stay.
std::string words_of(const Text& text, Language language);

/// The size of lettering, in pixels, from which every other measure of a figure follows.
struct Type {
    static constexpr double usual_size = 14;
    static constexpr double column_width = 8; ///< of a terminal's character
    static constexpr double row_height = 16;

    double size = usual_size;
    bool terminal = false;
    bool bold = false;

    /// A pixel, for lettering of the usual size.
    double unit() const { return size / usual_size; }
    double line() const { return terminal ? row_height : 1.35 * size; }
    double gap() const { return terminal ? 0 : 0.5 * size; }
    double height(const Lines& lines) const { return line() * static_cast<double>(lines.size()); }

    /// Their height with a gap after them, if there are any.
    double block(const Lines& lines) const { return lines.empty() ? 0 : height(lines) + gap(); }
    /// Around the figure, and between its panels.
    double margin() const { return terminal ? 0 : 0.9 * size; }

    Type small() const { return {0.9 * size, terminal}; }
    Type heading(double factor) const { return {factor * size, terminal, true}; }

    /// An estimate for DejaVu Sans, which is wider than the fonts that may stand in for it.
    double width(const std::string& words) const;
    double width(const Lines& lines) const;

    /// Lines of even length that fit the room; the last loses its middle if there are too many.
    Lines wrap(const std::string& words, double room, std::size_t most_lines) const;
    /// Whether wrap would neither break a word nor leave one over.
    bool wraps_whole(const std::string& words, double room, std::size_t most_lines) const;
};

/// gnuplot sets a wide character of a text picture in one column. This closes up the spaces after
/// it, so that what follows stands where it should. It also drops gnuplot's form feed.
std::string realigned(const std::string& picture);

} // namespace melon::drawing
