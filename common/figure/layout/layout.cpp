#include <melon/figure/layout/layout.hpp>

#include <algorithm>

namespace melon::drawing {
namespace {

std::size_t columns_for(const Scene& scene) {
    return scene.plots.size() == 4 ? 2 : std::min<std::size_t>(scene.plots.size(), 3);
}

bool shares_legend(const Scene& scene) {
    return std::ranges::all_of(
        scene.plots, [&](const Plot& plot) { return plot.legend == scene.plots[0].legend; });
}

/// Lays out a scene for one size of type.
class Arrangement {
public:
    Arrangement(const Scene& scene, Type type, double width, std::optional<double> height)
        : scene_(&scene), type_(type), fixed_height_(height), columns_(columns_for(scene)),
          slot_((width - type.margin()) / static_cast<double>(columns_)) {
        const Frame guess{.box = {0, 0, 0.8 * slot_, 0.6 * slot_}};
        layout_ = {.width = width, .type = type, .frames = std::vector(scene.plots.size(), guess)};
        // Ticks depend on a frame's size and the frame's size on their labels, so go round again.
        for (int round = 0; round < 3; ++round) {
            arrange();
        }
    }

    const Layout& layout() const { return layout_; }
    bool is_roomy() const { return is_roomy_; }

private:
    void arrange() {
        const double margin = type_.margin();
        const double room = layout_.width - 2 * margin;
        const double centre = layout_.width / 2;
        const Type title_type = type_.heading(1.12);
        const Lines title = title_type.wrap(scene_->title, room, 4);
        Lines notes;
        for (const std::string& note : scene_->notes) {
            std::ranges::move(type_.small().wrap(note, room, 3), std::back_inserter(notes));
        }
        const bool shared = shares_legend(*scene_);
        const Legend legend = shared ? legend_for(scene_->plots[0], room) : Legend{};
        const double foot = legend.height + type_.small().height(notes) + margin / 2;

        layout_.reading_top = margin + title_type.block(title);
        const double reading = scene_->reading ? type_.block(Lines(2)) : 0;
        const double end = place_rows(layout_.reading_top + reading, foot);
        layout_.height = fixed_height_.value_or(std::ceil(end + foot));
        layout_.headings = {{title, title_type, centre, margin},
                            {notes, type_.small(), centre, end + legend.height, false, true}};
        if (shared) {
            Frame& first = layout_.frames[0];
            const double under = columns_ == 1 ? first.box.left + first.box.width / 2 : centre;
            first.legend = {legend, centred(under, legend.width, margin, room), end};
        }
    }

    /// The frames of a row line up, and all have one height. Returns where the last row ends.
    double place_rows(double top, double foot) {
        const std::size_t count = scene_->plots.size();
        const bool shared = shares_legend(*scene_);
        std::vector<Framing> framings;
        std::vector<std::array<double, 2>> rows((count + columns_ - 1) / columns_);
        double wanted = 0;
        for (std::size_t k = 0; k < count; ++k) {
            const Plot& plot = scene_->plots[k];
            const Framing& framing =
                framings.emplace_back(plot, scene_->language, type_, slot_, layout_.frames[k].box,
                                      shared ? Legend{} : legend_for(plot, slot_ - type_.margin()));
            auto& [above, below] = rows[k / columns_];
            above = std::max(above, framing.above() + (k < columns_ ? 0 : type_.line()));
            below = std::max(below, framing.below());
            wanted = std::max(wanted, framing.wanted_height());
        }
        double left_over = fixed_height_.value_or(0) - top - foot;
        for (const auto& [above, below] : rows) {
            left_over -= above + below;
        }
        const double each = fixed_height_ ? left_over / static_cast<double>(rows.size()) : wanted;
        const double height =
            type_.terminal ? type_.line() * std::floor(each / type_.line()) : each;
        is_roomy_ = !fixed_height_ || left_over > 0.35 * *fixed_height_;
        for (std::size_t k = 0; k < count; ++k) {
            const auto& [above, below] = rows[k / columns_];
            const double left = type_.margin() / 2 + slot_ * static_cast<double>(k % columns_);
            layout_.frames[k] = framings[k].placed(left, top + above, height);
            is_roomy_ = is_roomy_ && framings[k].frame_width() > 0.35 * slot_;
            top += (k + 1) % columns_ == 0 || k + 1 == count ? above + height + below : 0;
        }
        return top;
    }

    Legend legend_for(const Plot& plot, double room) const {
        return legend_of(plot.legend, scene_->language, type_, room);
    }

    const Scene* scene_;
    Type type_;
    std::optional<double> fixed_height_;
    std::size_t columns_;
    double slot_; ///< the width of a panel with all that surrounds it
    Layout layout_;
    bool is_roomy_ = true;
};

} // namespace

Layout layout_of(const Scene& scene, const Rendering& rendering) {
    const bool terminal = rendering.format == Format::text;
    const double usual_width = std::array{720, 900, 1080}.at(columns_for(scene) - 1);
    double width = terminal ? 100 * Type::column_width : usual_width;
    std::optional<double> height;
    if (rendering.size) {
        width = rendering.size->first * (terminal ? Type::column_width : 1);
        height = rendering.size->second * (terminal ? Type::row_height : 1);
    }
    if (terminal) {
        return Arrangement(scene, {Type::row_height, true}, width, height).layout();
    }
    const double zoom = height ? std::min(width / usual_width, *height / 450) : 1;
    const double in_proportion = Type::usual_size * (zoom < 1 ? std::sqrt(zoom) : zoom);
    for (double size = rendering.font_size.value_or(in_proportion);; size *= 0.9) {
        const Arrangement arrangement(scene, {size}, width, height);
        if (arrangement.is_roomy() || size < 3) {
            return arrangement.layout();
        }
    }
}

std::vector<Lettering> lettering_of(const Reading& reading, const Layout& layout) {
    const auto line = [&](const std::string& words, const Type& type, double top) {
        return Lettering{type.wrap(words, layout.width - 2 * type.margin(), 1), type,
                         layout.width / 2, top};
    };
    return {
        line(reading.quantity + " = " + reading.value, layout.type.heading(1), layout.reading_top),
        line(reading.outcome, layout.type, layout.reading_top + layout.type.line())};
}

} // namespace melon::drawing
