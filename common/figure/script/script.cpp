#include <melon/figure/script/data_rows.hpp>
#include <melon/figure/script/gnuplot.hpp>
#include <melon/figure/script/marks.hpp>
#include <melon/figure/script/script.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace melon::drawing {
namespace {

std::string set_labels(const std::vector<Lettering>& all, const Pen& pen) {
    std::string commands;
    for (const auto& [lines, type, x, top, turned, muted] : all) {
        double offset = type.line() / 2;
        for (const std::string& line : lines) {
            commands +=
                fmt::format("set label {} at {} center{} {} tc {}\n", gnuplot_string(line),
                            turned ? pen.place(x + offset, top) : pen.place(x, top + offset),
                            turned ? " rotate by 90" : "", Pen::font(type),
                            Pen::colour(muted ? muted_colour : ink_colour));
            offset += type.line();
        }
    }
    return commands;
}

/// A trace's sample in the legend, from (left, y) to (right, y).
std::string set_sample(const Trace& trace, double left, double right, double y, const Type& type,
                       const Pen& pen) {
    Look look = look_of(trace, 0);
    look.radius = std::min(look.radius, 7.0);
    const double middle = (left + right) / 2;
    if (pen.in_terminal()) {
        return fmt::format("set label {} at {} center\n", gnuplot_string(terminal_sample(trace)),
                           pen.place(middle, y));
    }
    std::string marker = fmt::format("set label \"\" at {} point {} {}\n", pen.place(middle, y),
                                     pen.marker(look), pen.line(look.colour, look.marker_line));
    if (trace.mark == Mark::points || trace.mark == Mark::rings) {
        return marker;
    }
    if (trace.is_bars() || trace.mark == Mark::boxes) {
        const double half = 0.4 * type.size;
        return fmt::format("set object rectangle from {} to {} {} {} noclip\n",
                           pen.place(middle - half, y + half), pen.place(middle + half, y - half),
                           pen.outline(look), pen.fill(look));
    }
    // gnuplot 5.4's SVG gives consecutive arrows of one colour and width the first one's dashes.
    const std::string spacer = fmt::format("set arrow from {0} to {0} nohead {1}\n",
                                           pen.place(left, y), pen.line(white, 0.1));
    return spacer + fmt::format("set arrow from {} to {} {} {}\n{}", pen.place(left, y),
                                pen.place(right, y),
                                trace.mark == Mark::arrows ? pen.arrowhead(look) : "nohead",
                                pen.line(look), trace.mark == Mark::line_points ? marker : "");
}

std::string set_legend(const PlacedLegend& placed, const Type& type, const Pen& pen) {
    std::string commands = placed.legend.entries.empty() ? "" : "\n# Legend\n";
    for (const LegendEntry& entry : placed.legend.entries) {
        const double left = placed.x + entry.x;
        const double words_left = left + placed.legend.sample_width;
        double y = placed.top + entry.y + type.line() / 2;
        if (entry.sample) {
            const double space = (type.terminal ? 1 : 0.45) * type.size;
            commands += set_sample(*entry.sample, left, words_left - space, y, type, pen);
        }
        for (const std::string& line : entry.label) {
            commands += fmt::format("set label {} at {} left tc {}\n", gnuplot_string(line),
                                    pen.place(words_left, y), Pen::colour(ink_colour));
            y += type.line();
        }
    }
    return commands;
}

std::string set_axis(std::string_view name, const Scale& scale, const Type& type, const Pen& pen) {
    std::string commands = fmt::format("set {}range [{}:{}]\n", name, on_scale(scale.from, scale),
                                       on_scale(scale.to, scale));
    commands += scale.log ? fmt::format("set logscale {}\n", name) : "";
    if (scale.ticks.empty()) {
        return commands + fmt::format("unset {}tics\n", name);
    }
    std::vector<std::string> ticks;
    for (const auto& [at, label] : scale.ticks) {
        // A tick's label is a format, and gnuplot hangs its lines from the first.
        const std::string format =
            boost::replace_all_copy(fmt::to_string(fmt::join(label, "\n")), "%", "%%");
        ticks.push_back(gnuplot_string(format) + " " + on_scale(at, scale));
    }
    const std::string_view upright = name == "x" && !pen.in_terminal() ? " offset 0,0.25" : "";
    return commands + fmt::format("set {}tics nomirror scale 0{} {} tc {} \\\n    ({})\n", name,
                                  scale.slanted ? " rotate by 45 right" : upright,
                                  Pen::font(type.small()), Pen::colour(muted_colour),
                                  fmt::join(ticks, ", "));
}

std::string set_frame(const Plot& plot, const Pen& pen) {
    const bool has_x = !plot.dimensions[0].axis.hidden;
    const bool has_y = !plot.dimensions[1].axis.hidden;
    const bool has_cells = plot.has(Mark::cells);
    const int sides = has_cells ? 0 : static_cast<int>(has_x) + 2 * static_cast<int>(has_y);
    std::string commands = fmt::format("set border {} back {}\n", sides, pen.line(muted_colour, 1));
    const bool along_x = has_x && !plot.has(Mark::bars);
    const bool along_y = has_y && !plot.has(Mark::horizontal_bars);
    const bool is_map = has_cells || plot.has(Mark::regions) || plot.has(Mark::contours);
    if ((along_x || along_y) && !is_map && !pen.in_terminal()) {
        commands += fmt::format("set grid {}xtics {}ytics back lt 1 {}\n", along_x ? "" : "no",
                                along_y ? "" : "no", pen.line(grid_colour, 1));
    }
    return commands;
}

std::string set_shades(const Plot& plot, const Frame& frame, const Type& type, const Pen& pen) {
    if (plot.shades.empty() || pen.in_terminal()) {
        return "";
    }
    const Shading shading(plot.shades);
    const Box& box = frame.shades_box;
    const std::string palette = fmt::format("set palette defined ({})\n", shading.palette);
    if (box.width == 0) {
        return palette + set_axis("cb", {shading.range.low, shading.range.high}, type, pen) +
               "unset colorbox\n";
    }
    return palette + set_axis("cb", frame.shades, type, pen) +
           fmt::format("set colorbox user origin {} size {} noborder\n",
                       pen.place(box.left, box.bottom()), pen.distance(box.width, box.height));
}

} // namespace

std::string script_of(const Scene& scene, const Layout& layout, const Rendering& rendering) {
    const Pen pen(layout, rendering);
    const bool several = scene.plots.size() > 1;
    std::string script =
        "set encoding utf8\n" + pen.set_terminal() + (several ? "set multiplot\n" : "");
    for (std::size_t k = 0; k < scene.plots.size(); ++k) {
        const Plot& plot = scene.plots[k];
        const Frame& frame = layout.frames[k];
        script += several ? fmt::format("\n# Panel {}\n{}", k + 1, k == 0 ? "" : "reset\n") : "";
        script += "\n# Words\n" + (k == 0 ? set_labels(layout.headings, pen) : "");
        if (k == 0 && scene.reading) {
            script += set_labels(lettering_of(*scene.reading, layout), pen);
        }
        script += set_labels(frame.labels, pen);
        script += "\n# Axes\nunset key\nset clip two\n" + pen.set_margins(frame.box);
        script += set_axis("x", frame.scales[0], layout.type, pen);
        script += set_axis("y", frame.scales[1], layout.type, pen);
        script += set_frame(plot, pen) + set_shades(plot, frame, layout.type, pen);
        script += set_legend(frame.legend, layout.type, pen);
        script += "\n# Data\n" + plot_commands(plot, frame, layout.type, pen);
    }
    return script + (several ? "\nunset multiplot\n" : "");
}

} // namespace melon::drawing
