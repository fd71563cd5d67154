#include <melon/figure/layout/legend.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace melon::drawing {
namespace {

constexpr std::size_t most_entries = 24;

std::vector<double> column_widths(const Legend& legend, const Type& type, std::size_t columns) {
    std::vector<double> widths(columns);
    for (std::size_t k = 0; k < legend.entries.size(); ++k) {
        const double entry = legend.sample_width + type.width(legend.entries[k].label);
        widths[k % columns] = std::max(widths[k % columns], entry + 1.3 * type.size);
    }
    return widths;
}

void place_entries(Legend& legend, const Type& type, double room) {
    const std::size_t count = legend.entries.size();
    std::vector<double> widths;
    for (std::size_t rows = 1; rows <= count; ++rows) {
        widths = column_widths(legend, type, (count + rows - 1) / rows);
        legend.width = std::reduce(widths.begin(), widths.end()) - 1.3 * type.size;
        if (legend.width <= room) {
            break;
        }
    }
    double x = 0;
    double y = 0;
    for (std::size_t k = 0; k < count; ++k) {
        if (k % widths.size() == 0) {
            x = -legend.width / 2;
            y = legend.height;
        }
        LegendEntry& entry = legend.entries[k];
        entry.x = x;
        entry.y = y;
        x += widths[k % widths.size()];
        legend.height = std::max(legend.height, y + type.height(entry.label) + type.gap() / 2);
    }
}

} // namespace

Legend legend_of(const std::vector<Trace>& traces, Language language, const Type& type,
                 double room) {
    const bool only_markers = std::ranges::all_of(traces, [&](const Trace& trace) {
        return trace.mark == Mark::points || trace.mark == Mark::rings ||
               (trace.is_bars() && !type.terminal);
    });
    Legend legend{.sample_width = (only_markers ? 1.7 : 3.2) * type.size};
    // Entries in ink or grey explain marks of their own, so those of the series give way to them.
    const auto neutral = static_cast<std::size_t>(
        std::ranges::count_if(traces, [](const Trace& trace) { return trace.series < 0; }));
    const std::size_t shown = traces.size() > most_entries ? most_entries - 1 : traces.size();
    std::size_t places_for_series = shown - std::min(neutral, shown);
    for (const Trace& trace : traces) {
        if (legend.entries.size() < shown && (trace.series < 0 || places_for_series > 0)) {
            legend.entries.push_back(
                {trace, type.wrap(trace.label, room - legend.sample_width, 3)});
            places_for_series -= trace.series < 0 ? 0 : 1;
        }
    }
    if (const std::size_t rest = traces.size() - shown; rest > 0) {
        const Text more{fmt::format("and {} more", rest), fmt::format("另有 {} 项", rest)};
        legend.entries.push_back({std::nullopt, {words_of(more, language)}});
    }
    place_entries(legend, type, room);
    return legend;
}

} // namespace melon::drawing
