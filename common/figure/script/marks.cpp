#include <melon/figure/script/data_rows.hpp>
#include <melon/figure/script/gnuplot.hpp>
#include <melon/figure/script/marks.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace melon::drawing {
namespace {

/// The distance between neighbouring cells, which is more than 1 if they were thinned.
double cell_size(const Trace& trace, arma::uword j) {
    const arma::vec centres = arma::unique(trace.rows.col(j));
    return centres.n_elem < 2 ? 1 : arma::vec(arma::diff(centres)).min();
}

std::string cells_style(const Trace& trace, const Pen& pen) {
    if (pen.in_terminal()) {
        return "with dots";
    }
    const double across = cell_size(trace, 0);
    const double down = cell_size(trace, 1);
    const double whole =
        (trace.rows.col(0).max() / across + 1) * (trace.rows.col(1).max() / down + 1);
    if (trace.rows.n_rows > most_drawn_cells && static_cast<double>(trace.rows.n_rows) == whole &&
        trace.rows.col(0).max() > 0 && trace.rows.col(1).max() > 0) {
        return "with image";
    }
    return fmt::format("using 1:2:({}):({}):3 with boxxyerror fc palette fs solid 1 noborder",
                       0.485 * across, 0.485 * down);
}

std::string style_of(const Trace& trace, const Look& look, const Pen& pen) {
    const std::string line = pen.line(look);
    const std::string vectors = "using 1:2:($3-$1):($4-$2) with vectors";
    switch (trace.mark) {
    case Mark::points:
    case Mark::rings:
        return fmt::format("with points {} {}", pen.marker(look),
                           pen.line(look.colour, look.marker_line));
    case Mark::line_points:
        return fmt::format("with linespoints {} {} pointinterval {}", line, pen.marker(look),
                           trace.rows.n_rows > 60 ? trace.rows.n_rows / 25 : 1);
    case Mark::line:
    case Mark::contours:
        return "with lines " + line;
    case Mark::segments:
    case Mark::horizontal:
    case Mark::vertical:
        return fmt::format("{} nohead {}", vectors, line);
    case Mark::arrows:
        return fmt::format("{} {} {}", vectors, pen.arrowhead(look), line);
    case Mark::regions:
        return pen.in_terminal() ? "with lines lt 0"
                                 : "with filledcurves closed lw 1 " + pen.fill(look);
    case Mark::cells:
        return cells_style(trace, pen);
    default:
        return fmt::format("using 1:2:1:3:2:4 with boxxyerror {} {}", pen.outline(look),
                           pen.fill(look));
    }
}

std::string set_label(const Lines& lines, const arma::rowvec& at, const Scales& scales, Type type,
                      Align align, unsigned colour, const Pen& pen) {
    std::string commands;
    const std::array sides{0.0, 0.4 * type.size, -0.4 * type.size};
    const auto side = static_cast<std::size_t>(align);
    double up = (type.height(lines) - type.line()) / 2;
    for (const std::string& line : lines) {
        const bool shifted = up != 0 || align != Align::centre;
        commands += fmt::format("set label {} at {},{} {}{} {} tc {} front\n", gnuplot_string(line),
                                on_scale(at(0), scales[0]), on_scale(at(1), scales[1]),
                                std::array{"center", "left", "right"}.at(side),
                                shifted ? " offset " + pen.distance(sides.at(side), up) : "",
                                Pen::font(type), Pen::colour(colour));
        up -= type.line();
    }
    return commands;
}

std::string text_labels(const Trace& trace, const Frame& frame, Type type, const Pen& pen) {
    std::string commands;
    const Type lettering = type_of_mark(trace, type);
    const unsigned colour = trace.series == Style::guide ? muted_colour : look_of(trace, 0).colour;
    for (arma::uword i = 0; i < trace.rows.n_rows; ++i) {
        if (!is_far(trace.rows.row(i), frame.scales)) {
            commands += set_label(lines_of_mark(trace.texts[i], type), trace.rows.row(i),
                                  frame.scales, lettering, trace.align, colour, pen);
        }
    }
    return commands;
}

/// The words of cells shrink to fit, and are left out if that would make them illegible.
std::string cell_labels(const Trace& trace, const Plot& plot, const Frame& frame, Type type,
                        const Pen& pen) {
    double shrink = 1;
    for (const std::string& text : trace.texts) {
        const Lines lines = lines_of_mark(text, type);
        shrink =
            std::min({shrink, 0.88 * frame.box.width / frame.scales[0].span() / type.width(lines),
                      frame.box.height / frame.scales[1].span() / type.height(lines)});
    }
    std::string commands;
    const Shading shading(plot.shades);
    for (arma::uword i = 0; shrink > 0.45 && i < trace.texts.size(); ++i) {
        commands += set_label(lines_of_mark(trace.texts[i], type), trace.rows.row(i), frame.scales,
                              {shrink * type.size, type.terminal}, Align::centre,
                              shading.is_dark(trace.rows(i, 2)) ? white : ink_colour, pen);
    }
    return commands;
}

} // namespace

std::string plot_commands(const Plot& plot, const Frame& frame, const Type& type, const Pen& pen) {
    arma::uword crowd = 0;
    for (const Trace& trace : plot.traces) {
        crowd += trace.mark == Mark::points ? trace.rows.n_rows : 0;
    }
    std::string labels;
    std::string blocks;
    std::vector<std::string> parts;
    for (const Trace& trace : plot.traces) {
        if (trace.mark == Mark::text) {
            labels += text_labels(trace, frame, type, pen);
            continue;
        }
        if (trace.mark == Mark::cells) {
            labels += cell_labels(trace, plot, frame, type, pen);
        }
        const std::string rows = data_rows(trace, frame.scales);
        if (rows.find_first_not_of('\n') != std::string::npos) {
            const std::string name = fmt::format("$layer{}", parts.size() + 1);
            blocks += trace.label.empty() ? "\n" : "\n# " + gnuplot_string(trace.label) + "\n";
            blocks += fmt::format("{} << END\n{}END\n", name, rows);
            parts.push_back(name + " " + style_of(trace, look_of(trace, crowd), pen) + " notitle");
        }
    }
    if (parts.empty()) {
        parts.emplace_back("NaN notitle");
    }
    return fmt::format("{}{}\nplot {}\n", labels, blocks, fmt::join(parts, ", \\\n     "));
}

} // namespace melon::drawing
