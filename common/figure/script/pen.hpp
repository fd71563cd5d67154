#pragma once

#include <melon/figure/layout/layout.hpp>
#include <melon/figure/scene/look.hpp>

#include <string>

namespace melon::drawing {

/// Says sizes, places and words in gnuplot's terms. Each of its terminals has units of its own.
class Pen {
public:
    Pen(const Layout& layout, const Rendering& rendering);

    bool in_terminal() const { return format_ == Format::text; }

    std::string set_terminal() const;
    std::string set_margins(const Box& box) const;
    std::string place(double x, double y) const;
    std::string distance(double x, double y) const;
    static std::string font(const Type& type);
    static std::string colour(unsigned value);

    std::string line(const Look& look) const;
    std::string line(unsigned colour, double width) const;
    std::string outline(const Look& look) const;
    std::string marker(const Look& look) const;
    std::string fill(const Look& look) const;
    std::string arrowhead(const Look& look) const;

private:
    std::array<double, 2> shares(double x, double y) const;

    Format format_;
    double width_;
    double height_;
    Type type_;
    double zoom_; ///< a PNG of no given size has twice the pixels, to be sharp on a fine screen
};

} // namespace melon::drawing
