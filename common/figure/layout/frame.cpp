#include <melon/figure/layout/frame.hpp>
#include <melon/figure/scene/look.hpp>

#include <algorithm>

namespace melon::drawing {
namespace {

constexpr double slant = 0.71; // the sine and cosine of 45°

double widest_tick(const Scale& scale, const Type& type) {
    double widest = 0;
    for (const Tick& tick : scale.ticks) {
        widest = std::max(widest, type.width(tick.label));
    }
    return widest;
}

double depth_of_x_ticks(const Scale& scale, const Type& type) {
    double depth = 0;
    for (const Tick& tick : scale.ticks) {
        const double slanted = slant * type.width(tick.label) + type.line();
        const double upright = type.height(tick.label) * (type.terminal ? 1 : 1.1);
        depth = std::max(depth, (scale.slanted ? slanted : upright) + type.gap());
    }
    return depth;
}

/// How far the labels of the x ticks stick out at the left and at the right.
std::array<double, 2> overhang(const Frame& frame, const Type& type) {
    const Scale& scale = frame.scales[0];
    std::array<double, 2> out{};
    for (const Tick& tick : scale.ticks) {
        const double at = scale.share(tick.at) * frame.box.width;
        const double width = type.width(tick.label);
        out[0] = std::max(out[0], (scale.slanted ? slant * width : width / 2) - at);
        out[1] = std::max(out[1], scale.slanted ? 0 : at + width / 2 - frame.box.width);
    }
    return out;
}

} // namespace

double centred(double wanted, double width, double left, double room) {
    return std::max(left + width / 2, std::min(wanted, left + room - width / 2));
}

Framing::Framing(const Plot& plot, Language language, Type type, double slot_width,
                 const Box& guess, Legend legend)
    : plot_(&plot), type_(type), slot_width_(slot_width),
      frame_{.box = guess,
             .scales = scales_of(plot, type, {guess.width, guess.height}),
             .legend = {std::move(legend)}} {
    const Type small = type.small();
    auto& [x, y] = frame_.scales;
    add_ticks(x, plot.dimensions[0], language, small, {true, guess.width, 10 * type.size});
    add_ticks(y, plot.dimensions[1], language, small, {false, guess.height, 0.36 * slot_width});
    x_ticks_ = depth_of_x_ticks(x, small);
    y_ticks_ = y.ticks.empty() ? 0 : widest_tick(y, small) + type.size;

    // A terminal cannot turn words, so there the y axis has its label above it.
    const double room = slot_width - type.margin();
    title_ = type.wrap(plot.title, room, 3);
    x_label_ = type.wrap(words_of(plot.dimensions[0].axis.label, language), room, 3);
    y_label_ = type.wrap(words_of(plot.dimensions[1].axis.label, language),
                         type.terminal ? room : guess.height + 2 * type.line(), 3);

    const std::array out = overhang(frame_, small);
    const double side = type.terminal ? Type::column_width : type.margin() / 2;
    left_ = side + std::max(out[0], y_ticks_ + (type.terminal ? 0 : y_label_size()));
    right_ = side + std::max(out[1], type.gap());
    if (!plot.shades_label.empty() && !plot.shades.empty() && !type.terminal) {
        add_shades(language);
    }
}

void Framing::add_shades(Language language) {
    const Interval range = Shading(plot_->shades).range;
    const double height = frame_.box.height;
    frame_.shades = {range.low, range.high};
    add_ticks(frame_.shades, {.axis = {}, .whole_numbers = range.high == std::round(range.high)},
              language, type_.small(), {false, height, 0});
    shades_label_ = type_.wrap(plot_->shades_label, height, 2);
    right_ =
        3.5 * type_.size + widest_tick(frame_.shades, type_.small()) + type_.height(shades_label_);
}

double Framing::above() const {
    return type_.block(title_) + (type_.terminal ? y_label_size() : type_.gap());
}

double Framing::below() const {
    return x_ticks_ + type_.block(x_label_) + type_.gap() + frame_.legend.legend.height;
}

double Framing::wanted_height() const {
    const auto names = static_cast<double>(plot_->dimensions[1].axis.ticks.size());
    if (type_.terminal) {
        return type_.line() * std::clamp(names + 3, 18.0, 42.0);
    }
    const auto& [x, y] = frame_.scales;
    const double shaped = plot_->equal_scale
                              ? std::min(frame_width() * std::min(y.span() / x.span(), 0.95), 460.0)
                              : std::min(0.82 * frame_width(), 370.0);
    return std::max(shaped, type_.line() * std::clamp(names, 7.0, 40.0));
}

Frame Framing::placed(double left, double top, double height) const {
    Frame frame = frame_;
    Box& box = frame.box;
    box = {left + left_, top, std::max(frame_width(), 16.0), std::max(height, 32.0)};
    if (plot_->equal_scale) {
        const double aspect = frame.scales[1].span() / frame.scales[0].span();
        const double width = std::min(box.width, box.height / aspect);
        box = {box.left + (box.width - width) / 2, box.top + (box.height - width * aspect) / 2,
               width, width * aspect};
    }
    const auto centre = [&](double width) {
        return centred(box.left + box.width / 2, width, left + type_.margin() / 2,
                       slot_width_ - type_.margin());
    };
    const double middle = box.top + box.height / 2;
    const Lettering beside{y_label_, type_, box.left - y_ticks_ - y_label_size(), middle, true};
    const Lettering over{y_label_, type_, left + Type::column_width + type_.width(y_label_) / 2,
                         box.top - y_label_size()};
    frame.labels = {
        {title_, type_, centre(type_.width(title_)), top - above() + type_.gap()},
        {x_label_, type_, centre(type_.width(x_label_)), box.bottom() + x_ticks_ + type_.gap() / 2},
        type_.terminal ? over : beside};
    if (!shades_label_.empty()) {
        frame.shades_box = {box.right() + type_.size, box.top, type_.size, box.height};
        const double x =
            frame.shades_box.right() + type_.size + widest_tick(frame.shades, type_.small());
        frame.labels.push_back({shades_label_, type_, x, middle, true});
    }
    frame.legend.x = centre(frame.legend.legend.width);
    frame.legend.top = top + height + below() - frame.legend.legend.height;
    return frame;
}

} // namespace melon::drawing
