#include <melon/figure/scene/outlines.hpp>
#include <melon/figure/scene/scene.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace melon::drawing {
namespace {

/// Beyond this, the width of a padded range would overflow.
constexpr double largest_drawn = 1e300;

std::vector<int> series_numbers(const Panel& panel) {
    std::set<int> used;
    for (const Layer& layer : panel.layers) {
        used.insert(layer.style.series.value_or(Style::ink));
    }
    std::vector<int> numbers;
    int next = 0;
    for (const Layer& layer : panel.layers) {
        while (used.contains(next)) {
            ++next;
        }
        numbers.push_back(layer.style.series.value_or(next));
        next += layer.style.series ? 0 : 1;
    }
    return numbers;
}

/// Layers of bars stand side by side only if they share a position.
arma::mat bar_corners(const Panel& panel, const Layer& layer) {
    std::set<double> positions;
    double layers = 0;
    double place = 0;
    bool shared = false;
    for (const Layer& other : panel.layers) {
        if (other.mark == layer.mark) {
            const arma::vec at = other.values.col(0);
            const arma::vec distinct = arma::unique(at(arma::find_finite(at)));
            const std::size_t before = positions.size();
            positions.insert(distinct.begin(), distinct.end());
            shared = shared || positions.size() < before + distinct.n_elem;
            place = &other == &layer ? layers : place;
            ++layers;
        }
    }
    const arma::vec sorted(std::vector<double>(positions.begin(), positions.end()));
    const double group = 0.76 * (sorted.n_elem < 2 ? 1 : arma::vec(arma::diff(sorted)).min());
    const double width = shared ? group / layers : group;
    const arma::vec start = layer.values.col(0) - group / 2 + (shared ? place * width : 0);
    const arma::vec end = start + width;
    const arma::vec foot(start.n_elem);
    const arma::vec top = layer.values.col(1);
    return layer.mark == Mark::bars ? arma::join_rows(start, foot, end, top)
                                    : arma::join_rows(foot, start, top, end);
}

arma::mat cell_centres(const arma::mat& values) {
    arma::mat rows(values.n_elem, 3);
    for (arma::uword k = 0; k < values.n_elem; ++k) {
        const arma::uword i = k / values.n_cols;
        const arma::uword j = k % values.n_cols;
        rows.row(k) = arma::rowvec{static_cast<double>(j), static_cast<double>(i), values(i, j)};
    }
    return rows;
}

arma::mat rows_of(const Panel& panel, const Layer& layer) {
    switch (layer.mark) {
    case Mark::bars:
    case Mark::horizontal_bars:
        return bar_corners(panel, layer);
    case Mark::horizontal:
        return arma::rowvec{arma::datum::nan, layer.values(0)};
    case Mark::vertical:
        return arma::rowvec{layer.values(0), arma::datum::nan};
    case Mark::contours:
        return contour_lines(layer.grid_x, layer.grid_y, layer.values, layer.levels);
    case Mark::regions:
        return arma::mat(0, 2);
    case Mark::cells:
        return cell_centres(layer.values);
    default:
        return layer.values;
    }
}

/// The column that does not hold data: the foot of bars, or the free coordinate of a rule.
bool is_data(const Trace& trace, arma::uword column) {
    const bool along_x = trace.mark == Mark::horizontal || trace.mark == Mark::horizontal_bars;
    const bool along_y = trace.mark == Mark::vertical || trace.mark == Mark::bars;
    return (!along_x || column != 0) && (!along_y || column != 1);
}

/// Turns what the axes cannot show into gaps. Returns how many rows a log axis alone ruled out.
std::size_t leave_gaps(Trace& trace, const Plot& plot) {
    const Dimension any_value{};
    std::size_t not_positive = 0;
    std::vector<arma::uword> kept;
    for (arma::uword i = 0; i < trace.rows.n_rows; ++i) {
        bool finite = true;
        bool shown = true;
        for (arma::uword j = 0; j < trace.rows.n_cols; ++j) {
            if (is_data(trace, j)) {
                finite = finite && any_value.shows(trace.rows(i, j));
                shown = shown && finite && plot.dimensions.at(j % 2).shows(trace.rows(i, j));
            }
        }
        not_positive += finite && !shown ? 1 : 0;
        if (shown ||
            (trace.is_path() && !kept.empty() && !std::isnan(trace.rows(kept.back(), 0)))) {
            kept.push_back(i);
        }
        if (!shown) {
            trace.rows.row(i).fill(arma::datum::nan);
        }
    }
    if (kept.size() < trace.rows.n_rows) {
        keep_rows(trace, arma::uvec(kept));
    }
    return not_positive;
}

void measure_marks(const Trace& trace, Plot& plot) {
    for (arma::uword j = 0; j < trace.rows.n_cols; ++j) {
        Dimension& dimension = plot.dimensions.at(j % 2);
        const bool is_width = trace.is_bars() && (j % 2 == 0) == (trace.mark == Mark::bars);
        for (const double value : trace.rows.unsafe_col(j)) {
            if (dimension.shows(value)) {
                (is_data(trace, j) ? dimension.marks : dimension.edges).include(value);
                dimension.whole_numbers &= is_width || value == std::round(value);
            }
        }
    }
}

void measure_grid(const arma::vec& grid, Dimension& dimension) {
    for (const double value : grid) {
        if (dimension.shows(value)) {
            dimension.edges.include(value);
            dimension.whole_numbers = false;
        }
    }
}

void measure_cells(const Trace& trace, Plot& plot) {
    for (arma::uword i = 0; i < trace.rows.n_rows; ++i) {
        for (const arma::uword j : {0U, 1U}) {
            plot.dimensions.at(j).edges.include(trace.rows(i, j) - 0.5);
            plot.dimensions.at(j).edges.include(trace.rows(i, j) + 0.5);
        }
        plot.shades.include(trace.rows(i, 2));
    }
    plot.shades_label = trace.label;
}

void add_regions(const Layer& layer, Plot& plot) {
    std::vector<Trace> tints;
    for (Region& region : region_outlines(layer.grid_x, layer.grid_y, layer.values)) {
        tints.push_back({Mark::regions, std::move(region.outline), region.series});
    }
    plot.traces.insert(plot.traces.begin(), tints.begin(), tints.end()); // they are opaque
}

void add_to_legend(const Trace& trace, Plot& plot) {
    Trace entry{trace.mark, {}, trace.series, trace.stroke, trace.weight, trace.label};
    if (!entry.label.empty() && entry.mark != Mark::cells &&
        !std::ranges::contains(plot.legend, entry)) {
        plot.legend.push_back(std::move(entry));
    }
}

Plot plot_of(const Panel& panel, Language language, std::size_t& not_positive) {
    Plot plot{words_of(panel.title, language), {{{panel.x}, {panel.y}}}, panel.equal_scale};
    const std::vector<int> series = series_numbers(panel);
    for (std::size_t k = 0; k < panel.layers.size(); ++k) {
        const Layer& layer = panel.layers[k];
        Trace trace{layer.mark,         rows_of(panel, layer), series[k],
                    layer.style.stroke, layer.style.weight,    words_of(layer.label, language)};
        trace.align = layer.align;
        for (const Text& text : layer.texts) {
            trace.texts.push_back(words_of(text, language));
        }
        not_positive += leave_gaps(trace, plot);
        if (layer.mark == Mark::cells) {
            measure_cells(trace, plot);
        } else if (layer.mark != Mark::contours) {
            measure_marks(trace, plot);
        }
        measure_grid(layer.grid_x, plot.dimensions[0]);
        measure_grid(layer.grid_y, plot.dimensions[1]);
        add_to_legend(trace, plot);
        if (layer.mark == Mark::regions) {
            add_regions(layer, plot);
        } else if (!trace.rows.empty()) {
            plot.traces.push_back(std::move(trace));
        }
    }
    return plot;
}

void share_ranges(std::vector<Plot>& plots, std::size_t j) {
    Dimension all{};
    for (const Plot& plot : plots) {
        if (const Dimension& own = plot.dimensions.at(j); own.axis.shared) {
            all.marks.include(own.marks);
            all.edges.include(own.edges);
            all.whole_numbers &= own.whole_numbers;
        }
    }
    for (Plot& plot : plots) {
        if (Dimension& own = plot.dimensions.at(j); own.axis.shared) {
            own = {own.axis, all.marks, all.edges, all.whole_numbers};
        }
    }
}

} // namespace

bool Trace::operator==(const Trace& other) const {
    return std::tie(mark, series, stroke, weight, label) ==
           std::tie(other.mark, other.series, other.stroke, other.weight, other.label);
}

void keep_rows(Trace& trace, const arma::uvec& kept) {
    trace.rows = trace.rows.rows(kept);
    if (!trace.texts.empty()) {
        Lines texts;
        for (const arma::uword i : kept) {
            texts.push_back(trace.texts[i]);
        }
        trace.texts = std::move(texts);
    }
}

bool Dimension::shows(double value) const {
    return std::abs(value) <= largest_drawn && (!axis.log || value >= 1 / largest_drawn);
}

bool Plot::has(Mark mark) const {
    return std::ranges::any_of(traces, [mark](const Trace& trace) { return trace.mark == mark; });
}

Scene scene_of(const Figure& figure, Language language, std::optional<arma::uword> frame) {
    Scene scene{language, words_of(figure.title, language)};
    for (const Text& note : figure.notes) {
        scene.note(note);
    }
    Snapshot snapshot;
    if (const std::optional<Slider>& slider = figure.slider) {
        const double value = slider->values(frame.value_or(slider->still_frame()));
        snapshot = slider->at(value);
        scene.reading = {words_of(slider->quantity, language), fmt::format("{:g}", value),
                         words_of(snapshot.outcome, language)};
    }
    std::size_t not_positive = 0;
    for (const Panel& panel : figure.slider ? snapshot.panels : figure.panels) {
        scene.plots.push_back(plot_of(panel, language, not_positive));
    }
    share_ranges(scene.plots, 0);
    share_ranges(scene.plots, 1);
    scene.plots.resize(std::max<std::size_t>(scene.plots.size(), 1));
    if (not_positive > 0) {
        scene.note({fmt::format("The log scale leaves out {} {} of zero or less.", not_positive,
                                not_positive == 1 ? "value" : "values"),
                    fmt::format("对数坐标下略去了 {} 个非正值。", not_positive)});
    }
    return scene;
}

} // namespace melon::drawing
