#include <melon/figure/script/pen.hpp>

#include <fmt/format.h>

namespace melon::drawing {
namespace {

constexpr std::string_view font_family = "sans-serif";
constexpr double pixels_per_inch = 96;

} // namespace

Pen::Pen(const Layout& layout, const Rendering& rendering)
    : format_(rendering.format), width_(layout.width), height_(layout.height), type_(layout.type),
      zoom_(rendering.format == Format::png && !rendering.size ? 2 : 1) {}

// The factors make a line of width 1, a dash of length 1 and type of size 1 the same in each format.
std::string Pen::set_terminal() const {
    const std::string common = fmt::format("{} noenhanced background \"white\"", font(type_));
    const double unit = zoom_ * type_.unit();
    switch (format_) {
    case Format::svg:
        return fmt::format("set terminal svg size {:.0f},{:.0f} {} linewidth {:.3g} dashlength 2\n",
                           width_, height_, common, unit);
    case Format::png:
        return fmt::format("set terminal pngcairo size {:.0f},{:.0f} {} fontscale {:g} linewidth "
                           "{:.3g} dashlength 4\n",
                           zoom_ * width_, zoom_ * height_, common, 0.75 * zoom_, unit);
    case Format::pdf:
        return fmt::format("set terminal pdfcairo size {:.4f}in,{:.4f}in {} fontscale 0.5625 "
                           "linewidth {:.3g} dashlength 4\n",
                           width_ / pixels_per_inch, height_ / pixels_per_inch, common, 1.5 * unit);
    default:
        return fmt::format("set terminal dumb size {:.0f},{:.0f} noenhanced nofeed\n",
                           width_ / Type::column_width, height_ / Type::row_height);
    }
}

std::string Pen::set_margins(const Box& box) const {
    // In a terminal the frame is the outermost characters of the box, not a line around it.
    const double inset = in_terminal() ? Type::row_height / 2 : 0;
    const auto [left, top] = shares(box.left, box.top + inset);
    const auto [right, bottom] = shares(box.right(), box.bottom() - inset);
    return fmt::format("set margins screen {:.4f}, screen {:.4f}, screen {:.4f}, screen {:.4f}\n",
                       left, right, bottom, top);
}

std::array<double, 2> Pen::shares(double x, double y) const {
    if (!in_terminal()) {
        return {x / width_, 1 - y / height_};
    }
    const auto share = [](double cell, double cells) { return (cell + 0.1) / (cells - 1); };
    const double rows = std::round(height_ / Type::row_height);
    return {share(std::floor(x / Type::column_width), width_ / Type::column_width),
            share(rows - 1 - std::floor(y / Type::row_height), rows)};
}

std::string Pen::place(double x, double y) const {
    const auto [across, up] = shares(x, y);
    return fmt::format("screen {:.4f},{:.4f}", across, up);
}

std::string Pen::distance(double x, double y) const {
    return fmt::format("screen {:.4f},{:.4f}", x / width_, y / height_);
}

std::string Pen::font(const Type& type) {
    return fmt::format("font \"{}{},{:.3g}\"", font_family, type.bold ? " Bold" : "", type.size);
}

std::string Pen::colour(unsigned value) {
    return fmt::format("rgb \"#{:06x}\"", value);
}

std::string Pen::line(const Look& look) const {
    return (in_terminal() ? "" : "lc " + colour(look.colour) + " ") + outline(look);
}

std::string Pen::line(unsigned colour, double width) const {
    return in_terminal() ? "lt -1" : fmt::format("lc {} lw {:.2g}", Pen::colour(colour), width);
}

std::string Pen::outline(const Look& look) const {
    const std::string dashes =
        look.dashes.empty() ? " dt solid" : fmt::format(" dt ({})", look.dashes);
    return in_terminal() ? fmt::format("lt {}", look.terminal_line)
                         : fmt::format("lw {:.2g}{}", look.line_width, dashes);
}

std::string Pen::marker(const Look& look) const {
    if (in_terminal()) {
        return fmt::format("pt \"{}\"", look.character);
    }
    // The pixels in the radius of a marker of size 1. Cairo draws the pointed ones smaller.
    const bool pointed = look.marker >= 8;
    const double cairo_radius = (format_ == Format::png ? 3 / zoom_ : 4) * (pointed ? 0.86 : 1.07);
    const double radius = format_ == Format::svg ? 0.375 * type_.size : cairo_radius;
    const double square = look.marker == 4 || look.marker == 5 ? 0.88 : 1;
    return fmt::format("pt {} ps {:.2f}", look.marker,
                       square * look.radius * type_.unit() / radius);
}

std::string Pen::fill(const Look& look) const {
    return in_terminal() ? "fs empty"
                         : fmt::format("fc {} fs solid 1 border lc {}", colour(look.fill),
                                       colour(look.colour));
}

std::string Pen::arrowhead(const Look& look) const {
    const double length = (6 + 2 * look.line_width) * type_.unit();
    return fmt::format("head filled size screen {:.4f},20 fixed", length / width_);
}

} // namespace melon::drawing
