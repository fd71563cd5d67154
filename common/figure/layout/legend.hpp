#pragma once

#include <melon/figure/scene/scene.hpp>

#include <optional>
#include <vector>

namespace melon::drawing {

struct LegendEntry {
    std::optional<Trace> sample; ///< none for the entry that counts those left out
    Lines label;
    double x = 0; ///< of the sample's left end, from the legend's centre
    double y = 0; ///< of its top, from the legend's top
};

struct Legend {
    std::vector<LegendEntry> entries = {};
    double height = 0;
    double sample_width = 0;
    double width = 0;
};

/// One row if that fits the room, and otherwise as many columns as do.
Legend legend_of(const std::vector<Trace>& traces, Language language, const Type& type,
                 double room);

} // namespace melon::drawing
