#include <melon/figure/layout/scale.hpp>

#include <algorithm>

namespace melon::drawing {
namespace {

/// A range narrower than this share of its values has too few doubles in it to draw.
constexpr double narrowest_range = 1e-13;

double straight(bool log, double value) {
    return log ? std::log10(value) : value;
}

double bent(bool log, double value) {
    return log ? std::pow(10, std::clamp(value, -307.0, 307.0)) : value;
}

bool is_drawable(const Dimension& dimension, double from, double to) {
    return dimension.shows(from) && dimension.shows(to) &&
           std::abs(to - from) > std::max(narrowest_range * std::abs(from), 1e-300);
}

bool is_fixed(const Dimension& dimension) {
    const auto& range = dimension.axis.range;
    return range && is_drawable(dimension, range->first, range->second);
}

Scale padded_scale(const Dimension& dimension) {
    const bool log = dimension.axis.log;
    if (const auto& range = dimension.axis.range; range && is_fixed(dimension)) {
        return {range->first, range->second, log};
    }
    const Interval& marks = dimension.marks;
    const Interval& edges = dimension.edges;
    Interval all = marks;
    all.include(edges);
    if (all.empty()) {
        return {log ? 1.0 : 0.0, log ? 10.0 : 1.0, log};
    }
    const double low = straight(log, all.low);
    const double high = straight(log, all.high);
    if (!is_drawable(dimension, all.low, all.high)) {
        const double half = log || std::abs(low) < 1e-290 ? 1 : 0.1 * std::abs(low);
        return {bent(log, low - half), bent(log, high + half), log};
    }
    const double padding = (dimension.axis.hidden ? 0.03 : 0.05) * (high - low);
    return {edges.low <= marks.low ? all.low : bent(log, low - padding),
            edges.high >= marks.high ? all.high : bent(log, high + padding), log};
}

/// The shares of an axis that the plot's words reach.
Interval reach_of_words(const Plot& plot, const Scale& scale, const Type& type, arma::uword j,
                        double pixels) {
    Interval reach{0, 1};
    for (const Trace& trace : plot.traces) {
        for (arma::uword i = 0; trace.mark == Mark::text && i < trace.rows.n_rows; ++i) {
            const Type lettering = type_of_mark(trace, type);
            const Lines lines = lines_of_mark(trace.texts[i], type);
            const double size = j == 0 ? lettering.width(lines) + type.size : type.height(lines);
            const double length = std::min(size / pixels, 0.45);
            const Align align = j == 0 ? trace.align : Align::centre;
            const double behind = align == Align::right ? length : length / 2;
            const double start =
                scale.share(trace.rows(i, j)) - (align == Align::left ? 0 : behind);
            reach.include(start);
            reach.include(start + length);
        }
    }
    return reach;
}

void stretch_to(Scale& scale, Interval shares) {
    scale = {shares.low == 0 ? scale.from : scale.value_at(shares.low),
             shares.high == 1 ? scale.to : scale.value_at(shares.high), scale.log};
}

} // namespace

double Scale::share(double value) const {
    return (straight(log, value) - straight(log, from)) / (straight(log, to) - straight(log, from));
}

double Scale::value_at(double share) const {
    return bent(log, std::lerp(straight(log, from), straight(log, to), share));
}

double Scale::span() const {
    return std::abs(straight(log, to) - straight(log, from));
}

Type type_of_mark(const Trace& trace, const Type& type) {
    return trace.weight == Weight::light
               ? type.small()
               : Type{type.size, type.terminal, trace.weight == Weight::heavy};
}

Lines lines_of_mark(const std::string& words, const Type& type) {
    return type.wrap(words, 40 * type.size, type.terminal ? 1 : 6);
}

Scales scales_of(const Plot& plot, const Type& type, std::array<double, 2> pixels) {
    std::array scales{padded_scale(plot.dimensions[0]), padded_scale(plot.dimensions[1])};
    if (plot.has(Mark::cells) && !is_fixed(plot.dimensions[1])) {
        std::swap(scales[1].from, scales[1].to);
    }
    for (const arma::uword j : {0U, 1U}) {
        // Making room for words moves them, so it takes a few rounds.
        for (int round = 0; round < 3 && !is_fixed(plot.dimensions.at(j)); ++round) {
            stretch_to(scales.at(j), reach_of_words(plot, scales.at(j), type, j, pixels.at(j)));
        }
    }
    for (const arma::uword j : {0U, 1U}) {
        // Equal scale narrows the frame. Past a point, the range gives way instead.
        const double least = (is_fixed(plot.dimensions.at(j)) ? 0.08 : 0.35) * pixels.at(j);
        const double drawn = scales.at(j).span() / scales.at(1 - j).span() * pixels.at(1 - j);
        if (plot.equal_scale && drawn < least) {
            const double centre = straight(scales.at(j).log, scales.at(j).value_at(0.5));
            const double half =
                std::copysign(scales.at(1 - j).span() * least / pixels.at(1 - j) / 2,
                              scales.at(j).to - scales.at(j).from);
            scales.at(j).from = bent(scales.at(j).log, centre - half);
            scales.at(j).to = bent(scales.at(j).log, centre + half);
        }
    }
    return scales;
}

} // namespace melon::drawing
