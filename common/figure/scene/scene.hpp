#pragma once

#include <melon/figure/scene/type.hpp>

#include <armadillo>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

/// How a Figure becomes a picture: scene, thinning, layout, script, gnuplot.
namespace melon::drawing {

/// A layer as it is drawn. Its rows hold x and y by turns:
/// - points, rings, text: (x, y);
/// - line, line_points, contours, regions: the (x, y) along a path, which a row of NaN breaks;
/// - segments, arrows, boxes and bars: two ends or two corners;
/// - horizontal, vertical: (x, y), with NaN for the coordinate that is free;
/// - cells: (x, y, value) of each centre, row by row.
struct Trace {
    Mark mark;
    arma::mat rows;
    int series = 0;
    Stroke stroke = Stroke::of_series;
    Weight weight = Weight::normal;
    std::string label = {};
    Lines texts = {}; ///< none, or one a row
    Align align = Align::centre;

    bool is_path() const {
        return mark == Mark::line || mark == Mark::line_points || mark == Mark::contours ||
               mark == Mark::regions;
    }
    bool is_bars() const { return mark == Mark::bars || mark == Mark::horizontal_bars; }

    /// Equal traces have the same entry in a legend.
    bool operator==(const Trace& other) const;
};

void keep_rows(Trace& trace, const arma::uvec& kept);

struct Interval {
    double low = arma::datum::inf;
    double high = -arma::datum::inf;

    bool empty() const { return low > high; }
    void include(double value) {
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }
    void include(Interval other) {
        low = std::fmin(low, other.low);
        high = std::fmax(high, other.high);
    }
};

/// What an axis has to show.
struct Dimension {
    Axis axis;
    Interval marks = {}; ///< these want some space around them
    Interval edges = {}; ///< the axis may end exactly here: a grid's edge or the foot of bars
    bool whole_numbers = true;

    bool shows(double value) const;
};

struct Plot {
    std::string title;
    std::array<Dimension, 2> dimensions;
    bool equal_scale = false;
    std::vector<Trace> traces = {};
    std::vector<Trace> legend = {}; ///< without their rows
    Interval shades = {};           ///< of the cells' colour scale
    std::string shades_label = {};

    bool has(Mark mark) const;
};

/// Where a slider stands.
struct Reading {
    std::string quantity;
    std::string value;
    std::string outcome;
};

/// A figure in one language, with its series numbered and its grids traced.
struct Scene {
    Language language;
    std::string title;
    std::vector<Plot> plots = {};
    Lines notes = {}; ///< what the picture leaves out
    std::optional<Reading> reading = {};

    void note(const Text& text) { notes.push_back(words_of(text, language)); }
};

/// With a slider, that of the frame given, or else of the still one.
Scene scene_of(const Figure& figure, Language language, std::optional<arma::uword> frame = {});

} // namespace melon::drawing
