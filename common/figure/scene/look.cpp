#include <melon/figure/scene/look.hpp>

#include <algorithm>
#include <array>

namespace melon::drawing {
namespace {

// After the palettes of Okabe and Ito and of Paul Tol, which hold up under colour blindness.
constexpr std::array<unsigned, 10> colours{0x0b62a8, 0xe2730a, 0x00916b, 0xb8508f, 0x4fb0e6,
                                           0x332288, 0xcfa400, 0x882255, 0x6b7d1f, 0x666666};
constexpr std::array markers{7, 9, 5, 13, 11, 15, 2, 1, 8, 4, 3};
constexpr std::array<std::string_view, 7> dash_patterns{
    "", "4,2", "1,1.5", "6,1.5,1,1.5", "9,2.5", "4,1.5,1,1.5,1,1.5", "2,3"};
constexpr std::string_view terminal_markers = "ox+v^nsz%&";
constexpr std::string_view terminal_lines = ".*#$%@&="; // of gnuplot's line types 0 to 7
// Neighbouring bars and boxes differ in lightness, which is what greyscale keeps.
constexpr std::array bar_strengths{0.9, 0.6, 0.25};
constexpr std::array box_strengths{0.27, 0.12, 0.45};
constexpr unsigned guide_colour = 0x8a8a8a;
constexpr int open_circle = 6;

static_assert(colours.size() * markers.size() == distinct_looks);

template <class Choices>
auto in_turn(const Choices& choices, int series) {
    return choices[static_cast<std::size_t>(std::max(series, 0)) % choices.size()];
}

unsigned tint(unsigned colour, double strength) {
    unsigned mixed = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const double channel =
            std::lerp(255.0, static_cast<double>((colour >> shift) & 255U), strength);
        mixed |= static_cast<unsigned>(channel) << shift;
    }
    return mixed;
}

std::string_view dashes_of(const Trace& trace) {
    const bool is_rule = trace.mark == Mark::horizontal || trace.mark == Mark::vertical;
    switch (trace.stroke) {
    case Stroke::solid:
        return "";
    case Stroke::dashed:
        return dash_patterns[1];
    case Stroke::dotted:
        return dash_patterns[2];
    default:
        return trace.is_path() || is_rule ? in_turn(dash_patterns, trace.series) : "";
    }
}

double fill_strength_of(const Trace& trace) {
    if (trace.is_bars()) {
        return trace.weight == Weight::light ? 0.25 : in_turn(bar_strengths, trace.series);
    }
    return trace.mark == Mark::boxes && trace.series >= 0 ? in_turn(box_strengths, trace.series)
                                                          : 0.15;
}

double line_width_of(const Trace& trace) {
    const bool is_curve = trace.mark == Mark::line || trace.mark == Mark::line_points ||
                          trace.mark == Mark::arrows ||
                          (trace.mark == Mark::contours && trace.series != Style::guide);
    if (is_curve) {
        return trace.series == Style::guide ? 1.4 : 2;
    }
    return trace.series == Style::guide || trace.is_bars() ? 1 : 1.4;
}

} // namespace

Look look_of(const Trace& trace, arma::uword crowd) {
    const unsigned neutral = trace.series == Style::ink ? ink_colour : guide_colour;
    const unsigned colour = trace.series < 0 ? neutral : in_turn(colours, trace.series);
    const bool is_open = in_turn(markers, trace.series) <= 4 || in_turn(markers, trace.series) == 8;
    Look look{.colour = colour,
              .fill = tint(colour, fill_strength_of(trace)),
              .line_width = line_width_of(trace),
              .dashes = dashes_of(trace),
              .marker = in_turn(markers, trace.series),
              .radius = std::clamp(8.2 / std::pow(static_cast<double>(crowd) + 1, 0.17), 2.0, 4.6),
              .marker_line = is_open || trace.mark == Mark::rings ? 1.3 : 0.6,
              .character = trace.series < 0 ? '@' : in_turn(terminal_markers, trace.series),
              .terminal_line = trace.series < 0 ? 0 : trace.series % 7 + 1};
    if (trace.mark == Mark::rings) {
        look.marker = open_circle;
        look.radius *= 1.95;
        look.character = 'O';
    } else if (trace.mark == Mark::line_points) {
        look.radius = 3.5;
    } else if (trace.mark == Mark::regions) {
        look.colour = guide_colour;
    } else if (is_open) { // SVG draws these with strokes in proportion, which must not grow faint
        look.radius = std::max(look.radius, 3.6);
    } else if (trace.mark == Mark::points && crowd > 120 && trace.weight == Weight::normal) {
        look.colour |= 0x38000000U;
    }
    if (trace.weight == Weight::heavy) {
        look.line_width *= 1.6;
        look.radius = std::max(1.5 * look.radius, 6.0);
    } else if (trace.weight == Weight::light) {
        look.line_width *= 0.6;
        look.radius *= 0.8;
        look.colour |= trace.mark == Mark::points ? 0x80000000U : 0;
    }
    return look;
}

std::string terminal_sample(const Trace& trace) {
    const Look look = look_of(trace, 0);
    const char stroke = terminal_lines.at(static_cast<std::size_t>(look.terminal_line));
    switch (trace.mark) {
    case Mark::points:
    case Mark::rings:
        return {look.character};
    case Mark::line_points:
        return {stroke, look.character, stroke};
    case Mark::vertical:
        return "|";
    case Mark::arrows:
        return "-->";
    case Mark::segments:
    case Mark::horizontal:
        return "---";
    default:
        return {stroke, stroke, stroke};
    }
}

Shading::Shading(Interval values)
    : range(values), palette(R"(0 "#f7fafd", 1 "#7fb2dc", 2 "#0a4a82")") {
    if (values.low < 0) {
        range.high = std::max(-values.low, values.high);
        range.low = -range.high;
        palette = R"(-1 "#ee9a45", 0 "#fafafa", 0.5 "#7fb2dc", 1 "#0a4a82")";
    } else {
        range = {0, values.high > 0 ? values.high : 1};
    }
}

bool Shading::is_dark(double value) const {
    return value > 0.66 * range.high;
}

} // namespace melon::drawing
