#pragma once

#include <melon/figure/layout/legend.hpp>
#include <melon/figure/layout/scale.hpp>

#include <vector>

namespace melon::drawing {

/// All places are pixels from the top left corner.
struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    double right() const { return left + width; }
    double bottom() const { return top + height; }
};

/// Lines centred on x, from `top` down; or, if turned, centred on `top` and from x rightwards.
struct Lettering {
    Lines lines;
    Type type;
    double x;
    double top;
    bool turned = false;
    bool muted = false;
};

struct PlacedLegend {
    Legend legend = {};
    double x = 0;
    double top = 0;
};

struct Frame {
    Box box = {};
    Scales scales = {};
    std::vector<Lettering> labels = {};
    PlacedLegend legend = {};
    Box shades_box = {}; ///< empty without a colour scale
    Scale shades = {};
};

/// Lays out one plot, with all that surrounds its frame, in a slot of the figure.
class Framing {
public:
    /// Chooses scales and ticks for a frame of about the size of `guess`, and measures their labels.
    Framing(const Plot& plot, Language language, Type type, double slot_width, const Box& guess,
            Legend legend);

    /// The pixels needed above and below the frame.
    double above() const;
    double below() const;
    double frame_width() const { return slot_width_ - left_ - right_; }
    double wanted_height() const;

    /// The frame's own top and height, in a slot that starts at `left`.
    Frame placed(double left, double top, double height) const;

private:
    void add_shades(Language language);
    double y_label_size() const { return type_.block(y_label_); }

    const Plot* plot_;
    Type type_;
    double slot_width_;
    Frame frame_;
    Lines title_;
    Lines x_label_;
    Lines y_label_;
    Lines shades_label_;
    double x_ticks_ = 0; ///< the depth of their labels
    double y_ticks_ = 0;
    double left_ = 0;
    double right_ = 0;
};

/// The centre nearest to the wanted one at which something this wide stays within the room.
double centred(double wanted, double width, double left, double room);

} // namespace melon::drawing
