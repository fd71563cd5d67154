#pragma once

#include <armadillo>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace melon {

/// Words in English and in Chinese; without the second, the first serves both. They are drawn as
/// typed, so write mathematics in Unicode: "wᵀx + b".
struct Text {
    std::string en = {};
    std::string zh = {};
};

/// One after the other, in each language.
Text operator+(const Text& first, const Text& second);

struct Axis {
    Text label = {};
    std::optional<std::pair<double, double>> range = {}; ///< descending to reverse the axis
    bool log = false;
    std::vector<std::pair<double, Text>> ticks = {}; ///< instead of the automatic ones
    bool hidden = false;                             ///< for diagrams
    bool shared = false; ///< takes in the marks of the other panels that share this axis
};

enum class Stroke { of_series, solid, dashed, dotted };
enum class Weight { normal, light, heavy };
enum class Align { centre, left, right };

/// A series number picks a colour with its own marker and dash, so greyscale tells them apart too.
struct Style {
    static constexpr int ink = -1;   ///< black
    static constexpr int guide = -2; ///< grey, for construction lines

    std::optional<int> series = {}; ///< the panel's next unused one if left out
    Stroke stroke = Stroke::of_series;
    Weight weight = Weight::normal;
};

enum class Mark {
    points,
    rings,
    line,
    line_points,
    segments,
    arrows,
    bars,
    horizontal_bars,
    boxes,
    horizontal,
    vertical,
    text,
    contours,
    regions,
    cells,
};

struct Layer {
    Mark mark;
    arma::mat values; ///< a row per item, or a grid
    Text label = {};  ///< for the legend; empty for no entry
    Style style = {};
    arma::vec grid_x = {};
    arma::vec grid_y = {};
    arma::vec levels = {};
    std::vector<Text> texts = {};
    Align align = Align::centre;
};

/// One pair of axes. Layers are drawn in the order added. Values that are not finite leave a gap.
struct Panel {
    Text title = {}; ///< needed only beside other panels
    Axis x = {};
    Axis y = {};
    bool equal_scale = false; ///< right angles look right
    std::vector<Layer> layers = {};

    void points(const arma::vec& xs, const arma::vec& ys, Text label = {}, Style style = {});
    /// Open circles that single out points already drawn.
    void rings(const arma::vec& xs, const arma::vec& ys, Text label = {}, Style style = {});
    void line(const arma::vec& xs, const arma::vec& ys, Text label = {}, Style style = {});
    void line_points(const arma::vec& xs, const arma::vec& ys, Text label = {}, Style style = {});
    /// Each row is (x, y) of the start and (x, y) of the end.
    void segments(const arma::mat& ends, Text label = {}, Style style = {});
    void arrows(const arma::mat& ends, Text label = {}, Style style = {});
    /// Lightly filled rectangles for diagrams; each row is two opposite corners.
    void boxes(const arma::mat& corners, Text label = {}, Style style = {});
    /// The bars of several layers stand side by side at each position.
    void bars(const arma::vec& xs, const arma::vec& heights, Text label = {}, Style style = {});
    void horizontal_bars(const arma::vec& ys, const arma::vec& lengths, Text label = {},
                         Style style = {});
    /// A line across the whole panel.
    void horizontal(double at, Text label = {}, Style style = {Style::guide});
    void vertical(double at, Text label = {}, Style style = {Style::guide});
    void text(double at_x, double at_y, Text words, Align align = Align::centre,
              Style style = {Style::ink});
    /// Z(i, j) is the value at (xs(j), ys(i)). With no `levels`, a dozen are chosen.
    void contours(const arma::vec& xs, const arma::vec& ys, const arma::mat& Z,
                  const arma::vec& levels = {}, Text label = {}, Style style = {Style::guide});
    /// Tints an evenly spaced grid with the colour of series(i, j), and outlines each region.
    void regions(const arma::vec& xs, const arma::vec& ys, const arma::umat& series);
    /// A matrix as shaded cells: row 0 on top, cell (i, j) centred on x = j, y = i. `texts` is
    /// empty, or has the words in each cell, row by row. `label` names the colour scale, if any.
    void cells(const arma::mat& values, std::vector<Text> texts = {}, Text label = {});
};

/// What a figure shows at one value of its slider.
struct Snapshot {
    std::vector<Panel> panels;
    Text outcome = {}; ///< one short line under the value: "E = 0.21"
};

/// A number that the reader can move. Every frame has the axes and the words of the still one, so
/// only the marks and the outcome may depend on the value.
struct Slider {
    Text quantity; ///< "slope w"
    arma::vec values;
    double still; ///< the frame nearest to this value stands for all, where nothing can move
    std::function<Snapshot(double)> at;

    arma::uword still_frame() const { return arma::abs(values - still).index_min(); }
};

/// A picture that makes one point, which its title states and its caption explains.
struct Figure {
    Text title;
    Text caption;
    std::vector<std::string> equations = {}; ///< those it illustrates: "3.17"
    std::vector<Panel> panels = {};          ///< side by side; four make a square
    /// What the picture would mislead without. They stand under it, and in the caption too.
    std::vector<Text> notes = {};
    std::optional<Slider> slider = {}; ///< its snapshots take the place of `panels`
};

} // namespace melon
